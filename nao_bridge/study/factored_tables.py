"""The factored model's three probability tables, as counts on top of weak Dirichlet priors."""

from collections.abc import Iterator
from operator import contains, indexOf
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from nao_bridge.study.acts import INSTRUCTIONS, NONE, SCENES, USER_ACTS, Scene, parts, response
from nao_bridge.vision.sighting import Array

REACTIONS = ("fulfils", "asks", "other", "none")
"""What an action is to an instruction."""
CONTEXTS = ("asked", "asked_other", "last_move", "plain")
"""What an instruction is to the open question or, with none, to the last movement."""
CARRYING = ("empty", "carrying")
COMPLETED = ("false", "true")

Cells = dict[str, dict[str, Annotated[int, Meta(ge=0, le=10**9)]]]
"""For the values of a table's parents, with slashes between them, a count of each outcome."""

AXES = {
    "completion": (INSTRUCTIONS, REACTIONS, COMPLETED),
    "goal": (INSTRUCTIONS, SCENES, CARRYING, INSTRUCTIONS),
    "user_act": (INSTRUCTIONS, CONTEXTS, USER_ACTS),
}
# Pseudo-counts: for any act, for an act that expresses the instruction, and for a row of goals.
ANY_ACT, FITTING_ACT, USUAL_GOALS = 0.02, 3.0, 5.0


class Counts(Struct, frozen=True, forbid_unknown_fields=True):
    """How often each cell of each table was met. `AXES` has the tables' variables."""

    completion: Cells
    goal: Cells
    user_act: Cells

    def __post_init__(self) -> None:
        for name in AXES:
            self.array(name)

    def array(self, name: str) -> Array:
        axes = AXES[name]
        counts = np.zeros(tuple(map(len, axes)))
        for row, outcomes in getattr(self, name).items():
            for outcome, count in outcomes.items():
                cell = (*row.split("/"), outcome)
                if len(cell) != len(axes) or not all(map(contains, axes, cell)):
                    raise InputError(f"{name} has no cell {row}: {outcome}")
                counts[tuple(map(indexOf, axes, cell))] = count
        return counts


class Tables:
    """The posterior means of the task completion, user goal and user action models."""

    def __init__(self, counts: Counts) -> None:
        leaning = [(0.1, 2.0) if each in ("fulfils", "other") else (2.0, 0.5) for each in REACTIONS]
        self.completion = _normalised(counts.array("completion") + leaning)[..., 1]
        goals = counts.array("goal")
        self.first_goal = _normalised(goals.sum(axis=(0, 1, 2)) + 1)
        self.goal = _normalised(goals + USUAL_GOALS * self.first_goal)
        self.user_act = _normalised(counts.array("user_act") + ANY_ACT + FITTING_ACT * FITS)


def reaction(instruction: str, action: str, scene: Scene) -> str:
    """Return which of `REACTIONS` an action is."""
    if action in (response(instruction, scene), f"Do({instruction})"):
        return "fulfils"
    if action == NONE:
        return "none"
    return "asks" if parts(action)[0] in ("Confirm", "AskRepeat") else "other"


def context(instruction: str, asked: str | None, last_move: str) -> str:
    """Return which of `CONTEXTS` an instruction is in."""
    if asked:
        return "asked" if asked == instruction else "asked_other"
    return "last_move" if instruction == last_move else "plain"


def _fitting(instruction: str, where: str) -> Iterator[str]:
    yield instruction
    if instruction.endswith("Obj)"):
        yield f"{parts(instruction)[0]}(Other)"
    yield {"asked": "Confirm", "asked_other": "Disconfirm", "last_move": "RepeatLast"}.get(
        where, ""
    )


def _normalised(weights: Array) -> Array:
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares


FITS = np.array(
    [[np.isin(USER_ACTS, [*_fitting(each, where)]) for where in CONTEXTS] for each in INSTRUCTIONS]
)
"""By instruction, context and act: whether a user who wants the one might well say the other."""
