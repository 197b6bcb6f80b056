"""Puts the state and the last decisions into words and numbers."""

from collections.abc import Hashable, Iterable
from operator import itemgetter

import numpy as np

from dialogue_manager.planning import Choice
from dialogue_manager.rules.values import NONE, Value
from dialogue_manager.state import DialogueState
from dialogue_manager.turn import Candidate, Decision, Distribution, Explanation, Reason

MAX_CANDIDATES = 500


def beliefs(state: DialogueState) -> dict[str, Distribution]:
    """Return the marginal of each discrete variable that is no parameter, likeliest value first."""
    return {
        name: marginal(state, name)
        for name in sorted(state.network.names)
        if name not in state.domain.hidden_names and not name.endswith("'")
    }


def marginal(state: DialogueState, name: str) -> Distribution:
    """Return the distribution of one variable."""
    if (number := state.network.names.get(name)) is None:
        return {NONE.text: 1.0}
    found: Distribution = {}
    probabilities = state.network.joint((number,)).tolist()
    for value, probability in zip(state.network.nodes[number].values, probabilities, strict=True):
        if probability > 1e-12:
            found[value.text] = round(found.get(value.text, 0.0) + probability, 12)
    return dict(sorted(found.items(), key=itemgetter(1), reverse=True))


def explain(state: DialogueState, choices: Iterable[Choice]) -> Explanation:
    """Return beliefs and decisions, each with the cases behind it."""
    believed = beliefs(state)
    reasons = {
        name: _reasons(state, name, believed[name]) for name in believed if name in state.origins
    }
    return Explanation(believed, reasons, tuple(map(_decision, choices)), _edges(state, believed))


def _edges(state: DialogueState, shown: Iterable[str]) -> tuple[tuple[str, str], ...]:
    names = {state.network.names[name]: name for name in shown}
    return tuple(
        (names[parent], name)
        for number, name in names.items()
        for parent in state.network.nodes[number].parents
        if parent in names
    )


def _reasons(
    state: DialogueState, name: str, believed: Distribution
) -> dict[str, tuple[Reason, ...]]:
    by_key: dict[Hashable, list[Reason]] = {}
    for firing in state.origins[name]:
        for key, reason in firing.reasons(name):
            by_key.setdefault(key, []).append(reason)
    found = {
        value.text: tuple(
            dict.fromkeys(r for part in (value, *value.items) for r in by_key.get(part.key, ()))
        )
        for value in state.network.nodes[state.network.names[name]].values
    }
    return {text: found[text] for text in believed if found[text]}


def _decision(choice: Choice) -> Decision:
    actions, totals, chosen = choice
    order = np.argsort(-totals, kind="stable")[:MAX_CANDIDATES].tolist()
    futures = totals - actions.utilities.ravel()
    candidates = tuple(
        Candidate(_texts(actions.action(index)), float(totals[index]), float(futures[index]), parts)
        for index, parts in zip(order, actions.contributions(order), strict=True)
    )
    taken = {name: value for name, value in actions.action(chosen).items() if value is not NONE}
    return Decision(_texts(taken), candidates)


def _texts(action: dict[str, Value]) -> dict[str, str]:
    return {name: value.text for name, value in action.items()}
