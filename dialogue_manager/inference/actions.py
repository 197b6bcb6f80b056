"""Adds up the expected utility of every joint action that the utility rules offer."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.parameters import Parameters
from dialogue_manager.inference.tables import MAX_CACHED_RULES
from dialogue_manager.inference.utilities import Offer, Scores, scores
from dialogue_manager.rules.effects import Quantity
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE, Value
from dialogue_manager.turn import Contribution, Reason

MAX_JOINT_ACTIONS = 100_000


class _Part(NamedTuple):
    axes: tuple[int, ...]
    scores: Scores
    chances: Array
    gains: Array


class Actions:
    """The candidates of a round. `utilities` has an axis for each action variable."""

    def __init__(self, offers: Iterable[tuple[Offer, Array]], parameters: Parameters) -> None:
        """Take each offer with the joint distribution of its inputs."""
        weighed = list(offers)
        arrange = _layout if len(weighed) <= MAX_CACHED_RULES else _layout.__wrapped__
        self.names, self.ranges, layout = arrange(tuple([offered for offered, _ in weighed]))
        self._unset = {name: NONE for offered, _ in weighed for name in offered.candidates}
        self.utilities = np.zeros([len(values) for values in self.ranges])
        self._parts = []
        for (_, rows), (axes, shape, table) in zip(weighed, layout, strict=True):
            amounts = np.array([parameters.expected(quantity) for _, quantity in table.terms])
            chances = rows.ravel()[table.rows]
            gains = chances * amounts[table.term_of]
            self.utilities += np.bincount(table.actions, gains, prod(shape)).reshape(shape)
            self._parts.append(_Part(axes, table, chances, gains))

    def action(self, index: int) -> dict[str, Value]:
        """Return the joint action at a flat index of `utilities`. Index 0 is to do nothing."""
        action = dict(self._unset)
        for name, values in zip(reversed(self.names), reversed(self.ranges), strict=True):
            index, position = divmod(index, len(values))
            action[name] = values[position]
        return action

    def tables(self) -> Iterator[tuple[Scores, NDArray[np.intp]]]:
        """Yield each offer's table, with the column in it of each joint action."""
        sizes = self.utilities.shape
        for part in self._parts:
            shape = [size if axis in part.axes else 1 for axis, size in enumerate(sizes)]
            columns = np.arange(prod(shape)).reshape(shape)
            yield part.scores, np.broadcast_to(columns, sizes).ravel()

    def terms(self) -> Iterator[tuple[Quantity, Array]]:
        """Yield each utility, with the probability that each joint action gains it."""
        for part, (table, columns) in zip(self._parts, self.tables(), strict=True):
            chances = np.zeros((len(table.terms), columns.max() + 1))
            np.add.at(chances, (table.term_of, table.actions), part.chances)
            yield from zip((term for _, term in table.terms), chances[:, columns], strict=True)

    def contributions(self, indices: Iterable[int]) -> Iterator[tuple[Contribution, ...]]:
        """Yield, for each joint action, what each case adds to its expected utility."""
        by_part = [_by_action(part) for part in self._parts]
        for index in indices:
            position = np.unravel_index(index, self.utilities.shape)
            totals: dict[Reason, float] = {}
            for part, gains in zip(self._parts, by_part, strict=True):
                column = 0
                for axis in part.axes:
                    column = column * len(self.ranges[axis]) + int(position[axis])
                for reason, gain in gains.get(column, ()):
                    totals[reason] = totals.get(reason, 0.0) + gain
            in_file_order = sorted(totals, key=attrgetter("file", "line"))
            yield tuple(Contribution(each, totals[each]) for each in in_file_order if totals[each])


def _by_action(part: _Part) -> dict[int, list[tuple[Reason, float]]]:
    terms = part.scores.terms
    totals = np.bincount(part.scores.actions * len(terms) + part.scores.term_of, part.gains)
    found: dict[int, list[tuple[Reason, float]]] = {}
    for cell in totals.nonzero()[0].tolist():
        column, term = divmod(cell, len(terms))
        found.setdefault(column, []).append((terms[term][0], float(totals[cell])))
    return found


@lru_cache(256)
def _layout(
    offers: tuple[Offer, ...],
) -> tuple[
    tuple[str, ...],
    tuple[tuple[Value, ...], ...],
    list[tuple[tuple[int, ...], tuple[int, ...], Scores]],
]:
    candidates: dict[str, dict[Hashable, Value]] = {}
    for offered in offers:
        for name, values in offered.candidates.items():
            known = candidates.setdefault(name, {None: NONE})
            for key, value in values.items():
                known.setdefault(key, value)
    # A variable with no candidate takes no axis, so that any number of them fit.
    names = tuple(name for name, values in candidates.items() if len(values) > 1)
    ranges = tuple(tuple(candidates[name].values()) for name in names)
    if prod(map(len, ranges)) > MAX_JOINT_ACTIONS:
        raise LimitError(f"{', '.join(names)} have over {MAX_JOINT_ACTIONS:,} joint actions")
    layout = []
    for offered in offers:
        axes = tuple(
            axis
            for axis, name in enumerate(names)
            if name in offered.candidates or f"{name}'" in offered.rule.primed_names
        )
        shape = tuple(len(values) if axis in axes else 1 for axis, values in enumerate(ranges))
        table = scores(offered, tuple(names[a] for a in axes), tuple(ranges[a] for a in axes))
        layout.append((axes, shape, table))
    return names, ranges, layout
