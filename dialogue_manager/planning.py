"""Chooses the action with the highest expected utility, looking ahead if the domain asks."""

from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.actions import Actions
from dialogue_manager.inference.elimination import check_size
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import Value
from dialogue_manager.state import DialogueState

LEAST_UTILITY = 0.001
TIE = 0.0001
MAX_IMAGINED_STATES = 20_000
_OBSERVATIONS = 3
_LEAST_OBSERVATION = 0.1


class Choice(NamedTuple):
    """A decision. `totals` includes look-ahead; both it and `chosen` follow `actions.action`."""

    actions: Actions
    totals: Array
    chosen: int


# Given the planner's choice, returns the choice that stands and the values that it sets.
Overrule = Callable[[Choice], tuple[Choice, dict[str, Value]]]


def decide(state: DialogueState, overrule: Overrule | None = None) -> Choice | None:
    """Choose among the actions on offer, and put the choice in the state."""
    actions = state.take_actions()
    if actions is None:
        return None
    settings = state.domain.settings
    floor = state.network.likeliest(settings.floor)
    if floor is not None and floor.key == "user":
        return None
    totals = _LookAhead().totals(state, actions, settings.horizon)
    scores = totals.tolist()
    best = max(scores)
    ties = [index for index, score in enumerate(scores) if best - score < TIE]
    index = ties[0] if len(ties) == 1 else ties[int(state.random() * len(ties))]
    if scores[index] < LEAST_UTILITY:
        index = 0
    choice = Choice(actions, totals, index)
    choice, values = overrule(choice) if overrule else (choice, actions.action(index))
    state.assign(values)
    return choice


class _LookAhead:
    def __init__(self) -> None:
        self._imagined = 0

    def totals(self, state: DialogueState, actions: Actions, horizon: int) -> Array:
        totals = actions.utilities.ravel()
        if horizon == 1 or not state.domain.triggered_by(tuple(actions.action(0))):
            return totals
        futures = [0.0]
        for index in range(1, len(totals)):
            after = self._imagine(state, actions.action(index))
            futures.append(
                sum(
                    probability * self._best(self._imagine(after, observation), horizon - 1)
                    for observation, probability in _likely_observations(after)
                )
            )
        return np.asarray(totals + state.domain.settings.discount * np.array(futures))

    def _best(self, state: DialogueState, horizon: int) -> float:
        actions = state.take_actions()
        return float(self.totals(state, actions, horizon).max()) if actions else 0.0

    def _imagine(self, state: DialogueState, values: dict[str, Value]) -> DialogueState:
        self._imagined += 1
        if self._imagined > MAX_IMAGINED_STATES:
            raise LimitError(f"planning passed {MAX_IMAGINED_STATES:,} states; lower <horizon>")
        state = state.copy()
        state.assign(values)
        for _ in state.rounds():
            pass
        return state


def _likely_observations(state: DialogueState) -> Iterator[tuple[dict[str, Value], float]]:
    network = state.network
    predictions = {number: name for name, number in network.names.items() if SUFFIX in name}
    above = network.ancestors(p for number in predictions for p in network.nodes[number].parents)
    last = {
        name.replace(SUFFIX, ""): number
        for number, name in predictions.items()
        if number not in above
    }
    ranges = {name: network.nodes[number].values for name, number in last.items()}
    uncertain = [name for name, values in ranges.items() if len(values) > 1]
    check_size(prod(len(ranges[name]) for name in uncertain))
    joint = network.joint(tuple(last[name] for name in uncertain))
    for index in np.argsort(-joint.ravel().round(12), kind="stable")[:_OBSERVATIONS]:
        if (probability := float(joint.flat[index])) > _LEAST_OBSERVATION + 1e-9:
            positions = dict(zip(uncertain, np.unravel_index(index, joint.shape), strict=True))
            yield {name: ranges[name][positions.get(name, 0)] for name in ranges}, probability
