"""Evaluates the utilities that decisions name, at any values of the parameters."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dialogue_manager.errors import Location
from dialogue_manager.learning.probes import STEP, Probes, Term
from dialogue_manager.learning.source import Source
from dialogue_manager.learning.space import Space
from dialogue_manager.rules.effects import Quantity, Unknown
from dialogue_manager.rules.expressions import parse_expression
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import parse


class Terms:
    """Each result has a row for each term."""

    def __init__(self, source: Source, space: Space) -> None:
        self._source, self._space = source, space
        self._quantity = lru_cache(None)(self._read)

    def values(self, terms: Sequence[Term], points: Array) -> Array:
        """Return a column of values for each point."""
        return self._at(terms, points, [])

    def with_gradients(self, terms: Sequence[Term], point: Array) -> tuple[Array, Array]:
        values = self._at(terms, point, list(range(len(point))))
        return values[:, 0], (values[:, 1:] - values[:, :1]) / STEP

    def _at(self, terms: Sequence[Term], points: Array, axes: list[int]) -> Array:
        probes = Probes(self._source.read(), self._space, points, axes)
        return np.array([probes.at_each(self._quantity(term)) for term in terms])

    def _read(self, term: Term) -> Quantity:
        if isinstance(term, float):
            return term
        known = tuple((name, parse(text)) for name, text in term[1])
        place = Location(str(self._source.domain), 0)
        return Unknown(parse_expression(term[0], self._source.functions), known, place)
