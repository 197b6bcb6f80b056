"""Turns the draws of rules into the conditional table of a variable."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.inference.draws import Branch, Draw, Firing
from dialogue_manager.inference.elimination import Axes, check_size
from dialogue_manager.inference.network import Network, Node
from dialogue_manager.inference.parameters import Lesson, Parameters, Shares
from dialogue_manager.inference.tally import Tally
from dialogue_manager.rules.effects import Assignment
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import Value, parse

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Past these, the variable is built from a chain of small tables instead.
_MAX_SHARED_ROWS = 1024
_MAX_TALLIES = 512
# A cache keeps its keys alive, so the work of more rule instances than this is not cached whole.
MAX_CACHED_RULES = 64

_Entry = tuple[Value, float, Shares]
_Effect = tuple[Assignment, ...]


class Source(NamedTuple):
    """A firing, with the nodes that index its rows."""

    firing: Firing
    parents: Axes


class Choice(NamedTuple):
    """A latent node whose values are effects. It has no node if there is only one."""

    effects: tuple[_Effect, ...]
    node: Axes

    def as_source(self) -> Source:
        return Source(_certain_firing(self.effects), self.node)


@dataclass(frozen=True, eq=False)
class SparseTable:
    """A conditional table whose cells are sums of coefficients times products of parameters."""

    values: tuple[Value, ...]
    shape: tuple[int, ...]
    cells: NDArray[np.intp]
    coefficients: Array
    terms: NDArray[np.intp]
    products: tuple[Shares, ...]

    @staticmethod
    def of(rows: Iterable[Iterable[_Entry]], shape: tuple[int, ...]) -> "SparseTable":
        columns: dict[Hashable, tuple[int, Value]] = {}
        products: dict[Shares, int] = {}
        entries = [
            (
                index,
                columns.setdefault(value.key, (len(columns), value))[0],
                products.setdefault(shares, len(products)),
                coefficient,
            )
            for index, row in enumerate(rows)
            for value, coefficient, shares in row
        ]
        check_size(prod(shape) * len(columns))
        row_of, column_of, terms, coefficients = map(np.array, zip(*entries, strict=True))
        values = tuple(value for _, value in columns.values())
        cells = row_of * len(values) + column_of
        return SparseTable(values, (*shape, len(values)), cells, coefficients, terms, (*products,))

    def sorted(self) -> "SparseTable":
        """Put the values in a fixed order, so that the rules that read them hit their caches."""
        order = sorted(range(len(self.values)), key=lambda column: self.values[column].text)
        columns = self.cells % len(order)
        cells = self.cells - columns + np.array(order).argsort()[columns]
        return replace(self, values=tuple([self.values[column] for column in order]), cells=cells)

    def node(self, parents: Axes, parameters: Parameters, learner: Network | None) -> Node:
        """Return the node. Given the network that it joins, it can later teach its parameters."""
        if self.products == ((),):
            return Node(self.values, self._filled(self.coefficients), parents)
        expected = parameters.expected_each(self.products)
        if parameters.given:
            table = (expected @ self._by_product).reshape(*expected.shape[:-1], *self.shape)
            return Node(self.values, table, parameters.given + parents)
        lessons = (self._lesson(learner.prior(parents)),) if learner else ()
        table = self.at(expected)
        return Node(self.values, table, parents, lessons=lessons, formula=self)

    def at(self, products: Array) -> Array:
        """Return the table, given the value of each product."""
        return self._filled(self.coefficients * products[self.terms])

    def slopes(self, cells: Array) -> Array:
        """Return a quantity's slope along each product, given its slope along each cell."""
        return np.asarray(self._by_product @ cells.ravel())

    def _filled(self, weights: Array) -> Array:
        table = np.bincount(self.cells, weights, prod(self.shape)).reshape(self.shape)
        return np.asarray(table, dtype=float)

    @cached_property
    def _by_product(self) -> "csr_array":
        from scipy.sparse import csr_array

        shape = (len(self.products), prod(self.shape))
        return csr_array((self.coefficients, (self.terms, self.cells)), shape)

    def _lesson(self, rows: Array) -> Lesson:
        row_of, column_of = np.divmod(self.cells, len(self.values))
        matrix = np.zeros((len(self.values), len(self.products)))
        np.add.at(matrix, (column_of, self.terms), self.coefficients * rows.ravel()[row_of])
        return Lesson(tuple(value.key for value in self.values), matrix, self.products)


def variable_table(
    name: str, sources: list[Source], network: Network
) -> tuple[SparseTable, Axes] | None:
    """Return a variable's table over all its sources' parents, or None if that is too large."""
    positions: dict[int, int] = {}
    layout = tuple(
        [
            (firing, tuple([positions.setdefault(parent, len(positions)) for parent in parents]))
            for firing, parents in sources
        ]
    )
    shape = tuple([len(network.nodes[parent].values) for parent in positions])
    build = _variable_table if len(layout) <= MAX_CACHED_RULES else _variable_table.__wrapped__
    table = build(name, layout, shape)
    return None if table is None else (table, tuple(positions))


@lru_cache(1024)
def choice_table(firing: Firing, shape: tuple[int, ...]) -> tuple[SparseTable, tuple[_Effect, ...]]:
    """Return the table of a latent node over the effects of a firing with one draw a row."""
    effects: dict[_Effect, int] = {}
    rows = [
        [
            (parse(str(effects.setdefault(effect, len(effects)))), probability, shares)
            for effect, probability, shares in (row[0].branches if row else (Branch(()),))
        ]
        for row in firing.rows
    ]
    return SparseTable.of(rows, shape), tuple(effects)


@lru_cache(1024)
def _certain_firing(effects: tuple[_Effect, ...]) -> Firing:
    return Firing(tuple((Draw((Branch(effect),)),) if effect else () for effect in effects))


@lru_cache(512)
def _variable_table(
    name: str, layout: tuple[tuple[Firing, Axes], ...], shape: tuple[int, ...]
) -> SparseTable | None:
    if prod(shape) > max(_MAX_SHARED_ROWS, *(len(firing.rows) for firing, _ in layout)):
        return None
    spread = [_spread(firing, axes, shape) for firing, axes in layout]
    rows = []
    for parts in zip(*spread, strict=True):
        entries = _entries(name, tuple([d for part in parts for d in part if name in d.chances]))
        if entries is None:
            return None
        rows.append(entries)
    return SparseTable.of(rows, shape).sorted()


def _spread(firing: Firing, axes: Axes, shape: tuple[int, ...]) -> Iterable[tuple[Draw, ...]]:
    """Return a firing's row for each row of a table over more parents."""
    if axes == tuple(range(len(shape))):
        return firing.rows
    index = np.zeros(shape, dtype=np.intp)
    coordinates = np.indices(shape, sparse=True)
    for axis in axes:
        index = index * shape[axis] + coordinates[axis]
    return map(firing.rows.__getitem__, index.ravel().tolist())


@lru_cache(1024)
def _entries(name: str, draws: tuple[Draw, ...]) -> tuple[_Entry, ...] | None:
    certain = [draw.branches[0] for draw in draws if len(draw.branches) == 1]
    start = Tally().plus(a for branch in certain for a in branch.assignments if a.variable == name)
    tallies: dict[tuple[Tally, Shares], float] = {(start, ()): 1.0}
    for count, draw in enumerate(draw for draw in draws if len(draw.branches) > 1):
        if count and len(tallies) * len(draw.branches) > _MAX_TALLIES:
            return None
        earlier, tallies = tallies, {}
        for assignments, probability, shares in draw.branches:
            own = [assignment for assignment in assignments if assignment.variable == name]
            for (tally, product), weight in earlier.items():
                key = (tally.plus(own) if own else tally, product + shares)
                tallies[key] = tallies.get(key, 0.0) + weight * probability
    return tuple(
        (value, weight * part, product)
        for (tally, product), weight in tallies.items()
        for value, part in tally.outcomes()
    )
