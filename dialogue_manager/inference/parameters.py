"""Continuous parameters: their expected values, and what evidence teaches about them.

The network holds no continuous node. Its tables are expectations over the parameters, and each
parameter is a set of weighted particles beside it.
"""

import logging
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from dialogue_manager.rules.effects import Quantity, Unknown
from dialogue_manager.rules.expressions import Amount, amount
from dialogue_manager.rules.priors import Array, Dirichlet, Gaussian, Prior, Uniform, particles

_REMEMBERED_MEANS = 4096
_REMEMBERED_ARRAYS = 128
_MAX_WEIGHT_SPREAD = 2  # all particles over the effective number
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Split:
    """The probabilities of a case's effects, some of them unknown. Void takes what is left."""

    quantities: tuple[Quantity, ...]

    @cached_property
    def names(self) -> frozenset[str]:
        unknowns = (each for each in self.quantities if isinstance(each, Unknown))
        return frozenset(name for unknown in unknowns for name in unknown.expression.names)


split = lru_cache(4096)(Split)

# The probability of one effect of a split, and a product of such probabilities.
Share = tuple[Split, int]
Shares = tuple[Share, ...]


class Lesson(NamedTuple):
    """How a node's distribution depends on parameters: P(value) is `matrix` times the products."""

    keys: tuple[Hashable, ...]
    matrix: Array
    products: tuple[Shares, ...]


class Parameters:
    """A belief over the parameters. Learning gives a new one."""

    # Nodes that choose among several beliefs. `expected_each` then has an axis for each.
    given: tuple[int, ...] = ()

    def __init__(
        self, priors: Mapping[str, Prior], count: int, weights: Mapping[str, Array] | None = None
    ) -> None:
        self._priors = priors
        self._count = count
        self._weights = weights or {}
        self._means: dict[Unknown | Shares, float] = {}
        self._splits: dict[Split, Array] = {}
        self._vectors: dict[tuple[Shares, ...], Array] = {}

    def means(self) -> dict[str, float | list[float]]:
        """Return the mean of each parameter."""
        found = {}
        for name, prior in self._priors.items():
            points = particles(name, prior, self._count)
            mean = np.average(points, axis=0, weights=self._weights.get(name)).round(12)
            found[name] = mean.tolist() if prior.is_vector else float(mean[0])
        return found

    def since(self, priors: Mapping[str, Prior]) -> dict[str, Dirichlet | Gaussian]:
        """Return each of some parameters that evidence has changed, fitted to its moments."""
        found: dict[str, Dirichlet | Gaussian] = {}
        for name, before in priors.items():
            now = self._priors[name]
            if name in self._weights:
                shape = Gaussian((0,), (1,), is_vector=False) if isinstance(now, Uniform) else now
                means, variances = self._moments(name, self._weights[name])
                found[name] = shape.fitted(means, variances.clip(min=1e-12))
            elif now != before and not isinstance(now, Uniform):
                found[name] = now
        return found

    def expected(self, term: Quantity | Shares) -> float:
        """Return the expected value of a utility, or of a product of probabilities."""
        if isinstance(term, float):
            return term
        mean = self._means.get(term)
        if mean is None:
            if isinstance(term, Unknown):
                mean = self._average(self._evaluate(term), term.expression.names)
            elif len(groups := _dependent(term)) == 1:
                mean = self._expected_together(groups[0])
            else:
                mean = prod(map(self.expected, groups))  # many products share each group
            if len(self._means) > _REMEMBERED_MEANS:
                self._means = {}
            self._means[term] = mean
        return mean

    def expected_each(self, products: tuple[Shares, ...]) -> Array:
        vector = self._vectors.get(products)
        if vector is None:
            if len(self._vectors) > _REMEMBERED_ARRAYS:
                self._vectors = {}
            vector = self._vectors[products] = np.array(list(map(self.expected, products)))
        return vector

    def taught(self, products: Iterable[Shares], likelihoods: Array) -> "Parameters":
        """Return the posterior, given evidence of probability `likelihoods` times `products`."""
        terms = [pair for pair in zip(products, likelihoods.tolist(), strict=True) if pair[1]]
        names = {name for shares, _ in terms for each, _ in shares for name in each.names}
        priors, weights = dict(self._priors), dict(self._weights)
        for name in names & self._priors.keys():
            posterior = np.zeros(self._count)
            for shares, likelihood in terms:
                own = tuple(share for share in shares if name in share[0].names)
                others = tuple(share for share in shares if name not in share[0].names)
                posterior += likelihood * self.expected(others) * self._product(own)
            posterior *= weights.get(name, 1.0)
            if posterior.any():
                weights[name] = posterior / posterior.sum()
                if fitted := self._refitted(name, weights[name]):
                    priors[name] = fitted
                    del weights[name]
        return Parameters(priors, self._count, weights)

    def _refitted(self, name: str, weights: Array) -> Prior | None:
        """Return a prior with the posterior's moments, once too few particles carry its weight."""
        prior = self._priors[name]
        if isinstance(prior, Uniform) or weights @ weights * self._count < _MAX_WEIGHT_SPREAD:
            return None
        means, variances = self._moments(name, weights)
        return prior.fitted(means, variances) if variances.all() else None

    def _moments(self, name: str, weights: Array) -> tuple[Array, Array]:
        points = self._particles(name)
        means = weights @ points
        return means, weights @ (points - means) ** 2

    def _expected_together(self, shares: Shares) -> float:
        return self._average(self._product(shares), {n for each, _ in shares for n in each.names})

    def _product(self, shares: Shares) -> Amount:
        return prod(self.probabilities(each)[index] for each, index in shares)

    def probabilities(self, case: Split) -> Array:
        """Return a row for each effect and then for void, and a column for each particle."""
        if case not in self._splits:
            if len(self._splits) > _REMEMBERED_ARRAYS:
                self._splits = {}
            table = np.zeros((len(case.quantities) + 1, self._count))
            for row, quantity in enumerate(case.quantities):
                table[row] = quantity if isinstance(quantity, float) else self._evaluate(quantity)
            table = table.clip(min=0)
            table[-1] = (1 - table.sum(axis=0)).round(9).clip(min=0)
            self._splits[case] = table / table.sum(axis=0)
        return self._splits[case]

    def _particles(self, name: str) -> Array:
        return particles(name, self._priors[name], self._count)

    def _evaluate(self, unknown: Unknown) -> Amount:
        scope = {}
        for name in self._priors.keys() & unknown.expression.names:
            columns = self._particles(name).T
            scope[name] = dict(enumerate(columns)) if self._priors[name].is_vector else columns[0]
        scope.update((name, amount(value)) for name, value in unknown.known)
        result = unknown.expression.evaluate(scope)
        if result is None:
            _warn_once(unknown)
            return 0.0
        return result

    def _average(self, result: Amount, names: Iterable[str]) -> float:
        if np.ndim(result) == 0:
            return float(result)
        learned = [self._weights[name] for name in sorted(names) if name in self._weights]
        weights = np.prod(learned, axis=0) if learned else None
        if weights is None or not weights.any():
            return round(float(result.mean()), 12)
        return float(result @ weights / weights.sum())


@lru_cache(32)
def initial_parameters(priors: tuple[tuple[str, Prior], ...], count: int) -> Parameters:
    """Return the belief before any evidence, shared by every system with these priors."""
    return Parameters(dict(priors), count)


def _dependent(shares: Shares) -> list[Shares]:
    """Group the shares that have a parameter in common; the groups are independent."""
    groups: list[tuple[frozenset[str], Shares]] = []
    for share in shares:
        touching = [group for group in groups if group[0] & share[0].names]
        groups = [group for group in groups if group not in touching]
        names = share[0].names.union(*(names for names, _ in touching))
        groups.append((names, sum((members for _, members in touching), (share,))))
    return [members for _, members in groups]


@lru_cache(256)
def _warn_once(unknown: Unknown) -> None:
    given = "".join(f", with {name}={value}" for name, value in unknown.known)
    _log.warning(
        "%s: '%s' has no numeric value%s; it counts as 0",
        *(unknown.location, unknown.expression.text, given),
    )
