"""The simulated participants as a source of rewards, for reinforcement learning."""

from collections.abc import Mapping

from dialogue_manager.learning.reinforcement.agents import Agent
from dialogue_manager.learning.reinforcement.rewards import Rewards
from dialogue_manager.messages import USER_ACT, Variables
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.values import parse
from dialogue_manager.turn import Turn
from nao_bridge.study.acts import NONE
from nao_bridge.study.interpreter import Interpreter
from nao_bridge.study.simulation import Simulation
from nao_bridge.table import read_table

# What the unstructured model's tables depend on, besides the last action.
CONTEXT = ("motion",)


class RewardingUsers:
    """Each response is rewarded by what is true, which the agent is never shown."""

    def __init__(self, domain: Domain, rewards: Rewards) -> None:
        self._interpreter, self._rewards = Interpreter(domain), rewards
        self._table = read_table()

    def talk_to(self, agent: Agent, seed: int) -> None:
        manager = _Manager(agent, self._interpreter)
        simulation = Simulation(manager, self._table, seed)
        while heard := simulation.listen():
            turn, robot = manager.hear(heard.hypotheses), simulation.robot
            truth = {
                USER_ACT: heard.act or NONE,
                "i_u": heard.wish or NONE,
                "perceived": f"[{', '.join(robot.in_view())}]",
                "carried": f"[{robot.held or ''}]",
                "motion": str(robot.moving),
            }
            values = {name: parse(text) for name, text in truth.items()}
            agent.rewarded(self._rewards.given(values, parse(turn.action or NONE)))
            simulation.respond(heard, turn)


class _Manager:
    def __init__(self, agent: Agent, interpreter: Interpreter) -> None:
        self._agent, self._interpreter = agent, interpreter

    def hear(self, utterance: Mapping[str, float]) -> Turn:
        return self._agent.respond({USER_ACT: self._interpreter.acts(utterance)})

    def observe(self, observation: Variables) -> Turn:
        return self._agent.observe(observation)
