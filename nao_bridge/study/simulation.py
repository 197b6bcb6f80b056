"""A whole dialogue between a manager and a simulated participant, in simulated time."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from dialogue_manager.messages import UTTERANCE, Variables
from dialogue_manager.turn import Turn
from nao_bridge.study.acts import parts
from nao_bridge.study.errand_robot import ErrandRobot
from nao_bridge.study.metrics import Event
from nao_bridge.study.participant import Heard, Participant
from nao_bridge.study.quick_robot import QuickRobot
from nao_bridge.study.recogniser import RecogniserModel
from nao_bridge.study.user import MAX_TURNS
from nao_bridge.table import Table
from nao_bridge.vision.belief import MOST_CERTAIN

MAX_SECONDS = 3600.0  # ends a dialogue in which the robot never falls idle


class Manager(Protocol):
    """What a simulation needs of a dialogue manager. A `DialogueSystem` is one."""

    def hear(self, utterance: Mapping[str, float], /) -> Turn: ...

    def observe(self, observation: Variables, /) -> Turn: ...


class Simulation:
    """Call `run`. To see the truth behind each result, alternate `listen` and `respond` instead."""

    def __init__(  # noqa: PLR0913
        self,
        manager: Manager,
        table: Table,
        seed: int,
        *,
        goal: str | None = None,
        max_turns: int = MAX_TURNS,
        fumbles: float = 0.0,
        recogniser: RecogniserModel | None = None,
        goals: bool = False,
    ) -> None:
        """With `goals`, the user gives goal-level commands, and the robot takes them."""
        self.manager = manager
        self.robot = (ErrandRobot if goals else QuickRobot)(table, Random(f"robot {seed}"), fumbles)
        self.participant = Participant(table, seed, goal, max_turns, recogniser, goals=goals)
        self.user = self.participant.user
        self.events: list[Event] = []
        self._view: list[str] = []

    @property
    def completed(self) -> bool:
        return self.user.goal in self.robot.world().delivered

    @property
    def actions(self) -> list[str]:
        return [action for event in self.events for action in event.actions]

    def run(self) -> "Simulation":
        """Go on until the user has finished or given up."""
        while heard := self.listen():
            self.respond(heard, self.manager.hear(heard.hypotheses))
        return self

    def listen(self) -> Heard | None:
        """Let time pass until the next recognition result, or return None at the dialogue's end.

        The manager observes what the robot senses meanwhile, but is not given the result.
        """
        while not self.user.finished and self.robot.time < MAX_SECONDS:
            self._sense()
            world = self.robot.world()
            heard = self.participant.watch(world)
            if not (heard or world.moving or world.speaking):
                heard = self.participant.take_turn(world)
            if heard:
                return heard._replace(wish=self.user.wish(world))
        return None

    def respond(self, heard: Heard, turn: Turn) -> None:
        """Have the robot do and say what the manager chose for a result."""
        self._carry_out({UTTERANCE: heard.hypotheses}, turn)

    def _sense(self) -> None:
        was_moving = self.robot.moving
        outcome = self.robot.tick()
        while self.robot.progress:
            self._observe({"progress": self.robot.progress.pop(0)})
        if outcome:
            carried = f"[{self.robot.held or ''}]"
            self._observe({"motion": "false", "carried": carried, "outcome": outcome})
        if was_moving and (view := self.robot.in_view()) != self._view:
            self._view = view
            scene = {f"[{', '.join(view)}]": MOST_CERTAIN, "[]": 1 - MOST_CERTAIN}
            self._observe({"perceived": scene if view else "[]"})

    def _observe(self, variables: Variables) -> None:
        self._carry_out(variables, self.manager.observe(variables))

    def _carry_out(self, variables: Variables, turn: Turn) -> None:
        actions = tuple(act.action for act in turn.acts if act.action)
        self.events.append(Event(self.robot.time, variables, actions))
        was_moving = self.robot.moving
        if turn.wording:
            self.robot.say(turn.wording)
        for action in actions:
            self.user.hear(action)
            kind, instruction = parts(action)
            if kind == "Do":
                self.robot.begin(instruction)
        if self.robot.moving and not was_moving:
            self._observe({"motion": "true"})
