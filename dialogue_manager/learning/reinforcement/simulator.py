"""Simulated users written as a domain, in the style of OpenDial's simulators."""

from dataclasses import dataclass
from random import Random

import numpy as np

from dialogue_manager.inference.parameters import Parameters
from dialogue_manager.learning.reinforcement.agents import Agent
from dialogue_manager.learning.reinforcement.rewards import Rewards
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Array, Prior, particles
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.values import NONE, Value, parse
from dialogue_manager.state import DialogueState
from dialogue_manager.turn import Distribution

SENT = "^o"
TURNS = 20
_TRIES = 6


@dataclass(frozen=True)
class SimulatorFile:
    """Makes a task's users from a simulator's file."""

    path: str
    turns: int = TURNS

    def __call__(self, domain: Domain, _: Rewards, /) -> "Simulator":
        return Simulator(read_domain(self.path), domain.settings.action, self.turns)


class Simulator:
    """Its state is hidden and certain. A variable `x^o` reaches the system as `x`, uncertain."""

    def __init__(self, domain: Domain, action: str, turns: int = TURNS) -> None:
        self._domain = domain.with_learning(on=False)
        self._action, self._turns = action, turns
        self.rewards = Rewards(domain, action)

    def talk_to(self, agent: Agent, seed: int, /) -> None:
        """Hold a dialogue. It ends early if the user has nothing more to say."""
        random = Random(seed)
        state, action = DialogueState.initial(self._domain, seed), NONE
        user = self._domain.settings.user
        sent = self._run(state, random)
        for _ in range(self._turns):
            for _ in range(_TRIES):
                if user not in sent:
                    state.assign({self._action: action})
                    sent |= self._run(state, random)
            if not (heard := sent.pop(user, None)):
                return
            if sent:
                agent.observe(sent)
            action = parse(agent.respond({user: heard}).action or NONE.text)
            truth = {name: state.network.likeliest(name) or NONE for name in self.rewards.inputs}
            agent.rewarded(self.rewards.given(truth, action))
            sent = {}

    def _run(self, state: DialogueState, random: Random) -> dict[str, Distribution]:
        state.parameters = _Drawn(self._domain, random)
        sent = _settle(state, random)
        for _ in state.rounds():
            state.take_actions()
            sent |= _settle(state, random)
        return sent


def _settle(state: DialogueState, random: Random) -> dict[str, Distribution]:
    """Return what the new variables send, and draw one value for each."""
    network, sent = state.network.copy(), {}
    for name, number in network.primed.items():
        values = network.nodes[number].values
        if name.endswith(SENT) and values != (NONE,):
            chances = network.joint((number,)).tolist()
            sent[name.removesuffix(SENT)] = {
                v.text: p for v, p in zip(values, chances, strict=True)
            }
    drawn: dict[str, Value] = {}
    for name, number in network.primed.items():
        values, index = network.nodes[number].values, 0
        if len(values) > 1:
            index = random.choices(range(len(values)), network.joint((number,)).tolist())[0]
            network.observe(((number,), 1.0 * (np.arange(len(values)) == index)))
        drawn[name] = values[index]
    state.assign(drawn)
    return sent


class _Drawn(Parameters):
    """One draw of each parameter, so that confidences differ from turn to turn."""

    def __init__(self, domain: Domain, random: Random) -> None:
        contents = {name: each.content for name, each in domain.declarations.items()}
        priors = {name: each for name, each in contents.items() if isinstance(each, Prior)}
        super().__init__(priors, 1)
        count = domain.settings.samples
        self._rows = {
            n: particles(n, p, count)[[random.randrange(count)]] for n, p in priors.items()
        }

    def _particles(self, name: str) -> Array:
        return self._rows[name]
