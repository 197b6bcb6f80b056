"""Tells a run's story line by line, and keeps its score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dialogue_manager.errors import printable
from dialogue_manager.messages import USER_ACT, UTTERANCE, Action, Observation
from dialogue_manager.turn import Act, Distribution
from nao_bridge.table import Table, WorldState
from nao_bridge.terminal.table_map import draw

TABLE_TASK = "Steer Nao round the walls, pick up an object, and release it on the landmark."


@dataclass
class RunResult:
    """What `--json` prints."""

    completed: bool = False
    wall_hits: int = 0
    user_turns: int = 0
    system_turns: int = 0
    actions: list[str] = field(default_factory=list)
    recording: str | None = None

    def __str__(self) -> str:
        verdict = "completed" if self.completed else "not completed"
        return f"Task {verdict}. {self.turns()}, wall hits: {self.wall_hits}."

    def turns(self) -> str:
        return f"User turns: {self.user_turns}, system turns: {self.system_turns}"


class Transcript:
    """Follows a run. `goal` is the object that counts, or None if any does.

    With a `final_action`, the task is completed by that action, and the table plays no part.
    """

    def __init__(
        self,
        table: Table,
        write: Callable[[str], object],
        *,
        show_map: bool,
        final_action: str | None = None,
    ) -> None:
        self.result = RunResult()
        self.goal: str | None = None
        self.moving = False
        self._table = table
        self._write = write
        self._show_map = show_map and not final_action
        self._final = final_action and Act(final_action, None).gist
        self._map_due = True
        self._unanswered = False
        self._delivered: tuple[str, ...] = ()

    def greet(self, task: str, examples: Sequence[str]) -> None:
        self._line(task)
        self._write(f"Type one command a line{', such as:' if examples else '.'}")
        self._write("".join(f"  {example}\n" for example in examples) + "Ctrl-D ends the run.")

    def note_observation(self, observation: Observation) -> None:
        variables = observation.variables
        if (said := variables.get(UTTERANCE, variables.get(USER_ACT))) is not None:
            self.result.user_turns += 1
            self._unanswered = True
            self._line(f"user: {_as_typed(said)}")
        if "motion" in variables:
            self.moving = variables["motion"] == "true"
        if "outcome" in variables:
            self._map_due = True
            if variables["outcome"] != "Done":
                self._line(f"      (movement ended: {_as_typed(variables['outcome'])})")

    def note_action(self, action: Action) -> None:
        self._unanswered = False
        self.result.system_turns += 1
        if action.action:
            self.result.actions.append(action.action)
            self.result.completed |= Act(action.action, None).gist == self._final
        self._line(f"nao:  {Act(action.action, action.wording).text}")

    def note_idle(self) -> None:
        if self._unanswered:
            self._unanswered = False
            self._line("      (no reaction)")

    def note_world(self, world: WorldState) -> None:
        if self._map_due and self._show_map:
            self._write(draw(self._table, world))
        self._map_due = False
        if world.wall_hits > self.result.wall_hits:
            self._line("      (Nao has walked into a wall)")
        for name in world.delivered:
            if name not in self._delivered:
                self._line(f"      ({name} is on the landmark)")
        self._delivered = world.delivered
        self.result.wall_hits = world.wall_hits
        if not self._final:
            self.result.completed = any(self.goal in (None, name) for name in world.delivered)

    def _line(self, text: str) -> None:
        self._write(printable(text))


def _as_typed(value: str | Distribution) -> str:
    if isinstance(value, str):
        return value
    entries = (text if chance == 1 else f"{text} ({chance:.2f})" for text, chance in value.items())
    return "; ".join(entries)
