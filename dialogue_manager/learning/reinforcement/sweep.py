"""Inference over one turn: a pass forward for a joint distribution, and one back for the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from dialogue_manager.inference.elimination import Axes, check_size
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import Value

MAX_CELLS = 2_000_000


class Learnable:
    """A table that a model fills from what it has learned."""


@dataclass(eq=False, slots=True)
class Variable:
    """`table` has an axis for each parent, then its own. Evidence has no values, and no axis."""

    values: tuple[Value, ...]
    table: Array | Learnable
    parents: tuple["Variable", ...] = ()


class _Step(NamedTuple):
    """The subscripts that multiply in one table, and those that go back over it."""

    forward: str
    backward: str
    marginal: str
    slope: str


class Sweep:
    """Multiplies tables in order, and sums out each variable once nothing later needs it."""

    def __init__(
        self,
        targets: Iterable[Variable],
        query: Sequence[Variable],
        fill: Callable[[Learnable], Array],
    ) -> None:
        """Find `joint`, over `query`, given the evidence among `targets`. It is not normalised."""
        numbers: dict[Variable, int] = {}
        for variable in (*targets, *query):
            _number(variable, numbers)
        self._order = list(numbers)
        layout = [(tuple([numbers[p] for p in v.parents]), len(v.values)) for v in numbers]
        self._steps, self._closing = _plan(tuple(layout), tuple([numbers[v] for v in query]))
        self._tables = [
            fill(each.table) if isinstance(each.table, Learnable) else each.table
            for each in numbers
        ]
        self._messages = [np.ones(())]
        for step, table in zip(self._steps, self._tables, strict=True):
            self._messages.append(np.einsum(step.forward, self._messages[-1], table))
        self.joint: Array = np.einsum(self._closing[0], self._messages[-1])

    def marginals(self, likelihood: Array) -> dict[Variable, Array]:
        """Return each variable's posterior, given more evidence about the query."""
        weights = likelihood / (self.joint * likelihood).sum()
        return {
            self._order[index]: np.einsum(self._steps[index].marginal, product)
            for index, product, _ in self._back(weights)
        }

    def slopes(self, weights: Array) -> list[tuple[Learnable, Array]]:
        """Return the slope of the sum of `weights * joint` along each learnable table's cells."""
        found = []
        for index, _, ratio in self._back(weights):
            if isinstance(table := self._order[index].table, Learnable):
                before = self._messages[index]
                found.append((table, np.einsum(self._steps[index].slope, before, ratio)))
        return found

    def _back(self, weights: Array) -> Iterator[tuple[int, Array, Array]]:
        """Yield each step, last first, with its message times what follows it, and that alone."""
        product = np.einsum(self._closing[1], self._messages[-1], weights)
        for index in reversed(range(len(self._order))):
            ratio = product / np.maximum(self._messages[index + 1], 1e-300)
            if self._order[index].values:
                yield index, product, ratio
            before, table = self._messages[index], self._tables[index]
            product = np.einsum(self._steps[index].backward, before, table, ratio)


def distinct(variables: Iterable[Variable]) -> tuple[Variable, ...]:
    """Return the variables, with a copy for any that comes again, so that each has its own axis."""
    found: list[Variable] = []
    for each in variables:
        is_again = each in found
        found.append(Variable(each.values, np.eye(len(each.values)), (each,)) if is_again else each)
    return tuple(found)


def _number(variable: Variable, numbers: dict[Variable, int]) -> None:
    if variable not in numbers:
        for parent in variable.parents:
            _number(parent, numbers)
        numbers[variable] = len(numbers)


@lru_cache(4096)
def _plan(layout: tuple[tuple[Axes, int], ...], query: Axes) -> tuple[list[_Step], tuple[str, str]]:
    last_use = {parent: index for index, (parents, _) in enumerate(layout) for parent in parents}
    last_use |= dict.fromkeys(query, len(layout))

    def spelled(*groups: Axes) -> list[str]:
        axes = sorted({axis for group in groups for axis in group})
        check_size(prod(layout[axis][1] for axis in axes), MAX_CELLS)
        return ["".join(ascii_letters[axes.index(axis)] for axis in group) for group in groups]

    steps = []
    held: Axes = ()
    for index, (parents, size) in enumerate(layout):
        own = (index,) if size else ()
        kept = tuple(axis for axis in held if last_use.get(axis, 0) > index) + own
        old, table, new, axis = spelled(held, parents + own, kept, own)
        forward, backward = f"{old},{table}->{new}", f"{old},{table},{new}->{old}"
        steps.append(_Step(forward, backward, f"{new}->{axis}", f"{old},{new}->{table}"))
        held = kept
    old, asked = spelled(held, query)
    return steps, (f"{old}->{asked}", f"{old},{asked}->{old}")
