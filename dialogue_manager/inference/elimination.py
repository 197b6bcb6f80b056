"""Exact inference: sums variables out of a product of tables."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import prod
from string import ascii_letters

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.rules.priors import Array

MAX_CELLS = 20_000_000
_ONE_STEP_CELLS = 2000
_ONE_STEP_OPERANDS = 8

Axes = tuple[int, ...]
Factor = tuple[Axes, Array]
_Step = tuple[str, tuple[int, ...]]


def contract(factors: Sequence[Factor], keep: Axes, *, rescale: bool = False) -> Array:
    """Multiply the factors, and sum out every variable but those of `keep`.

    With `rescale` the result is right only up to a constant, and long products do not underflow.
    """
    # Numbering the variables afresh lets each turn reuse the plans of earlier ones.
    labels = {variable: index for index, variable in enumerate(keep)}
    layout = tuple(
        [
            (tuple([labels.setdefault(variable, len(labels)) for variable in axes]), table.shape)
            for axes, table in factors
        ]
    )
    tables = {index: table for index, (_, table) in enumerate(factors)}
    for index, (subscripts, operands) in enumerate(_plan(layout, len(keep)), start=len(factors)):
        tables[index] = np.einsum(subscripts, *[tables.pop(operand) for operand in operands])
        if rescale:
            tables[index] = tables[index] / (tables[index].max() or 1)
    return tables.popitem()[1]


def check_size(cells: int, limit: int = MAX_CELLS) -> None:
    """Refuse a table that would be too large to hold."""
    if cells > limit:
        raise LimitError(f"exact inference needs a table of over {limit:,} cells")


@lru_cache(1024)
def _plan(layout: tuple[tuple[Axes, tuple[int, ...]], ...], kept: int) -> list[_Step]:
    planner = _Planner(layout)
    if prod(planner.sizes.values()) > _ONE_STEP_CELLS or len(layout) > _ONE_STEP_OPERANDS:
        planner.eliminate([variable for variable in planner.sizes if variable >= kept])
    planner.multiply(list(planner.axes), tuple(range(kept)))
    return planner.steps


class _Planner:
    """Orders the work greedily: the variable whose table would be smallest goes first."""

    def __init__(self, layout: tuple[tuple[Axes, tuple[int, ...]], ...]) -> None:
        self.axes = {index: axes for index, (axes, _) in enumerate(layout)}
        self.sizes = {
            v: size for axes, shape in layout for v, size in zip(axes, shape, strict=True)
        }
        self.steps: list[_Step] = []
        self._first_result = len(layout)
        self._holders: dict[int, set[int]] = {variable: set() for variable in self.sizes}
        self._neighbours: dict[int, set[int]] = {variable: set() for variable in self.sizes}
        for index, axes in self.axes.items():
            self._register(index, axes)

    def eliminate(self, variables: list[int]) -> None:
        costs = {variable: self._cost(variable) for variable in variables}
        queue = [(cost, variable) for variable, cost in costs.items()]
        heapify(queue)
        while queue:
            cost, variable = heappop(queue)
            if costs.get(variable) != cost:
                continue
            del costs[variable]
            others = tuple(sorted(self._neighbours[variable] - {variable}))
            self.multiply(sorted(self._holders[variable]), others)
            for other in others:
                self._neighbours[other].discard(variable)
                if other in costs:
                    costs[other] = self._cost(other)
                    heappush(queue, (costs[other], other))

    def multiply(self, operands: list[int], result: Axes) -> None:
        while len(operands) > _ONE_STEP_OPERANDS:
            pair, operands = operands[:2], operands[2:]
            self.multiply(pair, tuple({*self.axes[pair[0]], *self.axes[pair[1]]}))
            operands.append(self._first_result + len(self.steps) - 1)
        inputs = [self.axes.pop(operand) for operand in operands]
        variables = {variable for axes in inputs for variable in axes}
        check_size(prod(self.sizes[variable] for variable in variables))
        letters = dict(zip(variables, ascii_letters, strict=False))
        words = ["".join(letters[variable] for variable in axes) for axes in (*inputs, result)]
        for variable in variables:
            self._holders[variable].difference_update(operands)
        index = self._first_result + len(self.steps)
        self.axes[index] = result
        self._register(index, result)
        self.steps.append((f"{','.join(words[:-1])}->{words[-1]}", tuple(operands)))

    def _register(self, index: int, axes: Axes) -> None:
        for variable in axes:
            self._holders[variable].add(index)
            self._neighbours[variable].update(axes)

    def _cost(self, variable: int) -> int:
        neighbours = self._neighbours[variable]
        if len(neighbours) > len(ascii_letters):
            return MAX_CELLS**2
        return prod([self.sizes[other] for other in neighbours])
