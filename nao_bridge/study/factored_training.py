"""Trains the factored model on a wizard's dialogues."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from nao_bridge.study.acts import ACTIONS, INSTRUCTIONS, NONE, SCENES, USER_ACTS, Scene, response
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
from nao_bridge.study.hindsight import WizardTurn, choices, wishes
from nao_bridge.study.stored import VERSION
from nao_bridge.vision.sighting import Array

FOLDS = 8
LEANING = 6.0
"""How much, before any data, an action gains by fitting the instruction."""
SPREAD = 2.0
"""The standard deviation of each weight's Gaussian prior."""

Tally = Counter[tuple[str, str, str]]  # by table, row and outcome


def train_factored(dialogues: Sequence[Sequence[WizardTurn]], source: str = "") -> FactoredModel:
    """Count the tables' cells, and then find the utilities that best explain the wizard."""
    folds = [dialogues[first::FOLDS] for first in range(min(FOLDS, len(dialogues)))]
    tallies = [Counter(cell for turns in fold for cell in _cells(turns)) for fold in folds]
    total = sum(tallies, Tally())
    prior, features, chosen = _prior_weights(), [], []
    for fold, tally in zip(folds, tallies, strict=True):
        # Tables that have seen a dialogue would be surer of it than they can be of a new one.
        tables = Tables(_counts(total - tally))
        for turns in fold:
            policy = Factored(tables, prior)
            for turn, _ in zip(turns, choices(policy, turns), strict=True):
                if turn.is_chosen and turn.acts and turn.action in ACTIONS:
                    features.append(policy.features)
                    chosen.append(ACTIONS.index(turn.action))
    weights = _likeliest_weights(np.array(features), chosen, prior) if chosen else prior
    return FactoredModel(
        version=VERSION,
        source=source,
        turns=len(chosen),
        counts=_counts(total),
        utilities=dict(zip(ACTIONS, (weights.round(2) + 0).tolist(), strict=True)),
    )


def _cells(turns: Sequence[WizardTurn]) -> Iterator[tuple[str, str, str]]:
    """Yield the cells that a dialogue meets, with instructions inferred from the wizard's acts."""
    known = [
        (turn, wish)
        for turn, wish in zip(turns, wishes(turns), strict=True)
        if wish and wish in INSTRUCTIONS
    ]
    for number, (turn, wish) in enumerate(known):
        if turn.heard in USER_ACTS:
            yield "user_act", f"{wish}/{context(wish, turn.asked, turn.last_move)}", turn.heard
        for later, next_wish in known[number + 1 : number + 2]:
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


def _prior_weights() -> Array:
    """Lean towards the response to each instruction, so that one never seen can be obeyed."""
    weights = np.zeros((len(ACTIONS), len(FEATURES)))

    def lean(action: str, feature: str, share: float) -> None:
        weights[ACTIONS.index(action), FEATURES.index(feature)] = share * LEANING

    for action in set(ACTIONS) - {NONE}:
        lean(action, "always", -0.5)
    for instruction in INSTRUCTIONS:
        for scene in (Scene(view, carrying) for view in SCENES for carrying in (False, True)):
            lean(action := response(instruction, scene), f"i_u={instruction}", 1.0)
            if action == f"Do({instruction})":
                lean(f"Confirm({instruction})", f"i_u={instruction}", 0.8)
    for view in SCENES:
        for other in set(SCENES) - {view}:
            lean(f"Describe({view})", f"perceived={other}", -1.0)
    return weights


def _likeliest_weights(features: Array, chosen: list[int], prior: Array) -> Array:
    """Return the posterior's mode, for a wizard who chooses by a softmax of the utilities."""
    taken = np.eye(len(ACTIONS))[chosen]

    def loss(flat: Array) -> tuple[float, Array]:
        offsets = flat.reshape(prior.shape)
        logs = log_softmax(features @ (prior + offsets).T, axis=1)
        slope = (np.exp(logs) - taken).T @ features + offsets / SPREAD**2
        return float(flat @ flat / 2 / SPREAD**2 - (logs * taken).sum()), slope.ravel()

    found = minimize(loss, np.zeros(prior.size), jac=True, method="L-BFGS-B")
    weights: Array = prior + found.x.reshape(prior.shape)
    return weights
