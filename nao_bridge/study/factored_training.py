"""Trains the factored model on a wizard's dialogues."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from nao_bridge.study.acts import (
    ACTIONS,
    INSTRUCTIONS,
    SCENES,
    UNNAMED,
    USER_ACTS,
    Scene,
    resolved,
    response,
)
from nao_bridge.study.factored import FEATURES, Factored, FactoredModel
from nao_bridge.study.factored_tables import (
    AXES,
    CARRYING,
    COMPLETED,
    Cells,
    Counts,
    Tables,
    context,
    reaction,
)
from nao_bridge.study.hindsight import WizardTurn, choices, findings, wishes
from nao_bridge.study.stored import VERSION
from nao_bridge.vision.sighting import Array

FOLDS = 8
PRIOR_WEIGHT = 0.5
"""The share of a wizard's turn that each of the prior's plain examples counts for."""
SPREAD = 2.0
"""The standard deviation of each weight's Gaussian prior."""

Tally = Counter[tuple[str, str, str]]  # by table, row and outcome
_UNTRAINED = np.zeros((len(ACTIONS), len(FEATURES)))


class _Lesson(NamedTuple):
    features: Array
    action: str
    weight: float = 1.0


def train_factored(dialogues: Sequence[Sequence[WizardTurn]], source: str = "") -> FactoredModel:
    """Count the tables' cells, and then find the utilities that best explain the wizard."""
    folds = [dialogues[first::FOLDS] for first in range(min(FOLDS, len(dialogues)))]
    tallies = [Counter(cell for turns in fold for cell in _cells(turns)) for fold in folds]
    total = sum(tallies, Tally())
    # Tables that have seen a dialogue would be surer of it than they can be of a new one.
    seen = [
        lesson
        for fold, tally in zip(folds, tallies, strict=True)
        for lesson in _lessons(fold, Tables(_counts(total - tally)))
    ]
    weights = _likeliest_weights([*seen, *_plain_lessons(Tables(_counts(total)))])
    return FactoredModel(
        version=VERSION,
        source=source,
        turns=len(seen),
        counts=_counts(total),
        features=FEATURES,
        utilities=dict(zip(ACTIONS, (weights.round(2) + 0).tolist(), strict=True)),
    )


def _cells(turns: Sequence[WizardTurn]) -> Iterator[tuple[str, str, str]]:
    """Yield the cells that a dialogue meets, with instructions inferred from the wizard's acts."""
    known = [
        (found.turn, wish, found.verdict)
        for found, wish in zip(findings(turns), wishes(turns), strict=True)
        if wish and wish in INSTRUCTIONS
    ]
    for number, (turn, wish, verdict) in enumerate(known):
        if verdict == "right" and turn.heard in USER_ACTS:
            yield "user_act", f"{wish}/{context(wish, turn.asked, turn.last_move)}", turn.heard
        for later, next_wish, _ in known[number + 1 : number + 2]:
            kind = reaction(wish, turn.action, turn.scene)
            is_over = kind == "fulfils" or next_wish != wish
            yield "completion", f"{wish}/{kind}", COMPLETED[is_over]
            if is_over:
                scene = later.scene
                yield "goal", f"{wish}/{scene.perceived}/{CARRYING[scene.carrying]}", next_wish


def _counts(tally: Tally) -> Counts:
    tables: dict[str, Cells] = {name: {} for name in AXES}
    for (name, row, outcome), count in sorted(tally.items()):
        tables[name].setdefault(row, {})[outcome] = count
    return Counts(**tables)


def _lessons(dialogues: Sequence[Sequence[WizardTurn]], tables: Tables) -> Iterator[_Lesson]:
    for turns in dialogues:
        policy = Factored(tables, _UNTRAINED)
        for turn, _ in zip(turns, choices(policy, turns), strict=True):
            if turn.is_chosen and turn.acts and turn.action in ACTIONS:
                yield _Lesson(policy.features, turn.action)


def _plain_lessons(tables: Tables) -> Iterator[_Lesson]:
    """Yield the prior: a certain instruction gets its response, even if no wizard ever met it."""
    for act, view, carrying in product((*INSTRUCTIONS, *UNNAMED), SCENES, (False, True)):
        policy, scene = Factored(tables, _UNTRAINED), Scene(view, carrying)
        policy.choose({act: 1.0}, scene)
        yield _Lesson(policy.features, response(resolved(act, scene), scene), PRIOR_WEIGHT)


def _likeliest_weights(lessons: Sequence[_Lesson]) -> Array:
    """Return the posterior's mode, for a wizard who chooses by a softmax of the utilities."""
    features = np.array([each.features for each in lessons])
    taken = np.array([[each.weight * (a == each.action) for a in ACTIONS] for each in lessons])
    weight = taken.sum(axis=1, keepdims=True)

    def loss(flat: Array) -> tuple[float, Array]:
        logs = log_softmax(features @ flat.reshape(_UNTRAINED.shape).T, axis=1)
        slope = ((weight * np.exp(logs) - taken).T @ features).ravel() + flat / SPREAD**2
        return float(flat @ flat / 2 / SPREAD**2 - (logs * taken).sum()), slope

    weights: Array = minimize(loss, _UNTRAINED.ravel(), jac=True, method="L-BFGS-B").x
    return weights.reshape(_UNTRAINED.shape)
