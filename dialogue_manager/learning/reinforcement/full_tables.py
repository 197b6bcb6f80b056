"""The unstructured model: full tables in place of rules, with a parameter for each cell."""

from collections.abc import Hashable, Mapping, Sequence
from math import prod

import numpy as np

from dialogue_manager.inference.elimination import check_size
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.learning.reinforcement.rewards import Range
from dialogue_manager.learning.reinforcement.sweep import MAX_CELLS, Learnable, Variable
from dialogue_manager.learning.reinforcement.tracker import Names, Slopes, root
from dialogue_manager.rules.priors import Array

PRIOR_VARIANCE = 4.0  # of a cell's log
_NEXT = "next "
_LAST_ACT = "last act"  # what the next act depends on if nothing else is hidden


class _Table(Learnable):
    """A Gaussian belief over the log of each cell."""

    def __init__(self, means: Array) -> None:
        self.means, self.precisions = means, np.full(means.shape, 1 / PRIOR_VARIANCE)


class FullTables:
    """Learns P(next x | x, context) for each hidden x, and P(act | every next x, context).

    With flat priors an act would say nothing of what is hidden, and nothing could be learned. So
    a row's prior is half on the values that its parents have, and half on all values. Acts that
    are `idle`, which means best ignored, are as likely as all that together.
    """

    def __init__(
        self,
        start: Names,
        hidden: Mapping[str, Range],
        act: str,
        idle: Range,
        context: Sequence[str],
    ) -> None:
        """`hidden` has the values of each variable, `act` among them."""
        self._start, self._act, self._context = start, act, tuple(context)
        self._acts = hidden[act]
        self._idle = idle
        others = {name: values for name, values in hidden.items() if name != act}
        self._hidden = others or {_LAST_ACT: self._acts}
        self._tables: dict[Hashable, _Table] = {}

    def initial(self) -> Names:
        return {name: root(()) for name in self._context} | dict(self._start)

    def round(self, updated: tuple[str, ...], names: Names) -> Names:
        if self._act in updated:
            return {name: names[_NEXT + name] for name in self._hidden}
        if set(updated).isdisjoint(self._context):
            return {}
        context = tuple(_likeliest(names.get(name)) for name in self._context)
        fresh = {
            _NEXT + name: self._drawn((name, context), values, [names.get(name)])
            for name, values in self._hidden.items()
        }
        act = fresh.get(_NEXT + _LAST_ACT)
        act = act or self._drawn((self._act, context), self._acts, list(fresh.values()))
        return fresh | {self._act + SUFFIX: act}

    def fill(self, table: Learnable) -> Array:
        assert isinstance(table, _Table)
        return table.means

    def learn(self, turns: Sequence[Slopes]) -> None:
        """Take the same Newton step as the rules do, but with the cells independent."""
        totals: dict[_Table, Array] = {}
        for slopes in turns:
            for table, cells in slopes:
                assert isinstance(table, _Table)
                uses = table.means * cells
                score = uses - table.means * uses.sum(axis=-1, keepdims=True)
                table.precisions += score**2
                totals[table] = totals.get(table, 0) + score
        for table, total in totals.items():
            means = table.means * np.exp(total / table.precisions)
            table.means = means / means.sum(axis=-1, keepdims=True)

    def _drawn(self, key: Hashable, values: Range, causes: Sequence[Variable | None]) -> Variable:
        parents = tuple(each for each in causes if each and len(each.values) > 1)
        ranges = tuple(each.values for each in parents)
        if (key, ranges) not in self._tables:
            idle = self._idle if values is self._acts else ()
            self._tables[key, ranges] = _Table(_prior(ranges, values, idle))
        return Variable(values, self._tables[key, ranges], parents)


def _likeliest(variable: Variable | None) -> Hashable:
    if variable is None or isinstance(variable.table, Learnable):
        return None
    return variable.values[int(variable.table.argmax())].key


def _prior(ranges: Sequence[Range], values: Range, idle: Range) -> Array:
    shape = (*map(len, ranges), len(values))
    check_size(prod(shape), MAX_CELLS)
    same = np.zeros(shape)
    for axis, parent in enumerate(ranges):
        pairs = np.array([[one.key == other.key for other in values] for one in parent])
        same += np.expand_dims(pairs, [each for each in range(len(ranges)) if each != axis])
    prior = same / same.sum(axis=-1, keepdims=True).clip(min=1) + 1 / len(values)
    prior /= prior.sum(axis=-1, keepdims=True)
    if idle:
        prior += np.array([value in idle for value in values]) / len(idle)
    return np.asarray(prior / prior.sum(axis=-1, keepdims=True))
