"""The objective metrics O1 to O9 of Lison (2015), from the events of one dialogue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogue_manager.messages import USER_ACT, UTTERANCE, Variables
from dialogue_manager.recording.transcript import completed
from nao_bridge.study.acts import ASK_REPEAT, INSTRUCTIONS, UNNAMED, best, movement, parts, spelled

Scores = dict[str, float]
"""One dialogue's metrics. One that it cannot give is left out."""

LABELS = {
    "O1": "repeat requests",
    "O2": "confirmation requests",
    "O3": "repeated instructions",
    "O4": "user rejections",
    "O5": "movements",
    "O6": "user turns a movement",
    "O7": "user turns",
    "O8": "system turns",
    "O9": "duration (s)",
    "completed": "(share)",
    "wrong_moves": "",
    "wall_hits": "",
}
GOAL_KINDS = ("Bring", "GoTo", "Move")
GOALS = "goals"
"""The condition in which the user gives goal-level commands."""
UTTERANCES = "utterances"
"""What a simulated user said, heard or not. Unlike O7, it leaves stray results out."""


class Event(NamedTuple):
    """What a manager observed at some time, in seconds, and the actions that it took."""

    time: float
    variables: Variables
    actions: tuple[str, ...]

    @property
    def is_user_turn(self) -> bool:
        return UTTERANCE in self.variables or USER_ACT in self.variables

    @property
    def act(self) -> str:
        """The likeliest act of the user's that is not None, as it was recognised."""
        return spelled(best(completed(self.variables.get(USER_ACT, {})))[0])


def measure(events: Sequence[Event]) -> Scores:
    """Return O1 to O9. Only what a manager's log holds is used, so stray results are turns too."""
    actions = [spelled(action) for event in events for action in event.actions]
    turns = [event for event in events if event.is_user_turn]
    movements = sum(bool(movement(action)) for action in actions)
    ends = [e.time for e in events if e.is_user_turn or e.actions or "outcome" in e.variables]
    return {
        "O1": actions.count(ASK_REPEAT),
        "O2": sum(parts(action)[0] == "Confirm" for action in actions),
        "O3": sum(_repeats(events)),
        "O4": sum(event.act == "Disconfirm" for event in turns),
        "O5": movements,
        **({"O6": len(turns) / movements} if movements else {}),
        "O7": len(turns),
        "O8": len(actions),
        "O9": ends[-1] - turns[0].time if turns else 0.0,
    }


def _repeats(events: Sequence[Event]) -> Iterator[bool]:
    """Tell of each instruction whether it is the last one again, which got at most a question."""
    standing = None
    for event in events:
        if (act := event.act) in (*INSTRUCTIONS, *UNNAMED) or parts(act)[0] in GOAL_KINDS:
            yield act == standing
            standing = act
        if any(parts(spelled(each))[0] not in (ASK_REPEAT, "Confirm") for each in event.actions):
            standing = None
