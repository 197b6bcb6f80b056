"""The second baseline of Lison (2015): full probability tables and a linear utility model."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from dialogue_manager.errors import InputError
from dialogue_manager.turn import Distribution
from nao_bridge.study.acts import (
    ACTIONS,
    INSTRUCTIONS,
    NONE,
    PHYSICAL,
    SCENES,
    USER_ACTS,
    Scene,
    likeliest,
    parts,
)
from nao_bridge.study.factored_tables import (
    CONTEXTS,
    FITS,
    REACTIONS,
    Counts,
    Tables,
    context,
    reaction,
)
from nao_bridge.study.policy import Policy
from nao_bridge.study.stored import Stored
from nao_bridge.vision.sighting import Array

FEATURES = (
    *(f"i_u={each}" for each in INSTRUCTIONS),
    *(f"a_u={each}" for each in (*USER_ACTS, NONE)),
    *(f"perceived={each}" for each in SCENES),
    *("carrying", "moving", "always"),
)
"""The probabilities in which an action's expected utility is linear."""

_EACH = np.arange(len(INSTRUCTIONS))
_MAY_ASK = np.array([act != "Disconfirm" for act in USER_ACTS])
_ACT_NUMBERS = {act: number for number, act in enumerate(USER_ACTS)}


class FactoredModel(Stored, frozen=True):
    """The content of `config/factored.yaml`. Each action has a weight for each feature."""

    turns: int
    counts: Counts
    features: tuple[str, ...]
    utilities: dict[str, list[Annotated[float, Meta(ge=-1000, le=1000)]]]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.features != FEATURES:
            raise InputError("its features are not this release's; train it again")
        for action in (*ACTIONS, *self.utilities):
            if action not in ACTIONS:
                raise InputError(f"the model has no action {action}")
            if len(self.utilities.get(action, ())) != len(FEATURES):
                raise InputError(f"utilities needs {len(FEATURES)} weights for {action}")


class Factored(Policy):
    """Tracks the belief in the user's instruction, and takes the action of highest utility."""

    VARIABLES = ("i_u", "completed")

    def __init__(self, tables: Tables, weights: Array) -> None:
        self._tables, self._weights = tables, weights
        self.features = np.zeros(len(FEATURES))
        self._intention = tables.first_goal
        # The belief, parted into where the instruction still stands and where it is over.
        self._stands, self._over = tables.first_goal, np.zeros(len(INSTRUCTIONS))
        self._asked: str | None = None
        self._scene = Scene()
        self._unasked: set[str] = set()

    @classmethod
    def of(cls, model: FactoredModel) -> "Factored":
        return cls(Tables(model.counts), np.array([model.utilities[each] for each in ACTIONS]))

    def beliefs(self) -> dict[str, Distribution]:
        over = float(self._over.sum())
        return {
            "i_u": _ranked(INSTRUCTIONS, self._intention.tolist()),
            "completed": _ranked(("true", "false"), [over, 1 - over]),
        }

    def utilities(self) -> dict[str, float]:
        totals = self._weights @ self.features
        gains = zip(ACTIONS, (totals - totals[ACTIONS.index(NONE)]).tolist(), strict=True)
        return {action: gain for action, gain in gains if action not in self._unasked}

    def _choose(self, acts: Distribution, scene: Scene) -> str:
        tables, view = self._tables, SCENES.index(scene.perceived)
        prior = self._stands + self._over @ tables.goal[:, view, int(scene.carrying)]
        where = [CONTEXTS.index(context(i, self._asked, self.last_move)) for i in INSTRUCTIONS]
        heard = np.zeros(len(USER_ACTS))
        for act, chance in acts.items():
            heard[_ACT_NUMBERS.get(act, _ACT_NUMBERS["Other"])] += chance * (act != NONE)
        # What the recogniser left over is any act, alike under each instruction.
        unheard = np.full((len(INSTRUCTIONS), 1), max(0.0, 1 - heard.sum()) / len(USER_ACTS))
        joint = prior[:, None] * np.hstack([tables.user_act[_EACH, where] * heard, unheard])
        joint /= joint.sum()
        self._intention, self._scene = joint.sum(axis=1), scene
        self._stands, self._over = self._intention, np.zeros(len(INSTRUCTIONS))
        senses = [*(np.arange(len(SCENES)) == view), scene.carrying, scene.moving, 1.0]
        self.features = np.concatenate([self._intention, joint.sum(axis=0), senses])
        # Whatever the weights, the robot makes no movement that nothing in the words asks for.
        support = FITS[_EACH, where] @ (heard * _MAY_ASK)
        self._unasked = {f"Do({x})" for x, n in zip(PHYSICAL, support, strict=False) if not n}
        return likeliest(self.utilities())

    def _follow(self, action: str) -> None:
        kinds = [REACTIONS.index(reaction(each, action, self._scene)) for each in INSTRUCTIONS]
        ends = self._stands * self._tables.completion[_EACH, kinds]
        self._stands, self._over = self._stands - ends, self._over + ends
        if action != NONE:
            kind, content = parts(action)
            self._asked = content if kind == "Confirm" else None


def _ranked(values: tuple[str, ...], chances: list[float]) -> Distribution:
    pairs = sorted(zip(values, chances, strict=True), key=lambda pair: -pair[1])
    return {value: round(chance, 12) for value, chance in pairs if chance > 1e-9}
