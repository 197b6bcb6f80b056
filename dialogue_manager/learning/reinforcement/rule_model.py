"""The transition model that a domain's rules give, with a belief over their parameters."""

from collections.abc import Sequence

import numpy as np

from dialogue_manager.learning.probes import STEP, Probes
from dialogue_manager.learning.reinforcement.compiled import CompiledRules, Formula
from dialogue_manager.learning.reinforcement.sweep import Learnable
from dialogue_manager.learning.reinforcement.tracker import Names, Slopes
from dialogue_manager.learning.space import Space
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Array

# Curvature from the first steps, far from the truth, fades: step n of N counts (n/N) ** FADING.
FADING = 6


class RuleModel:
    """Its belief is a Gaussian over `space`, with this `mean` and `covariance`."""

    def __init__(self, domain: Domain, compiled: CompiledRules) -> None:
        self._domain, self._compiled = domain, compiled
        self.space = Space.of(domain)
        self.mean, self.covariance = self.space.mean, self.space.covariance
        self._axes = self.space.indices(parameters_of(domain, utilities=False))
        self._prior_precision = np.linalg.inv(self.covariance)
        self._gained, self._steps = np.zeros_like(self.covariance), 0
        self._scales = self.covariance.diagonal() ** 0.5  # no step is longer than these
        self._forget_tables()

    def initial(self) -> Names:
        return self._compiled.initial()

    def round(self, updated: tuple[str, ...], names: Names) -> Names:
        return self._compiled.round(updated, names)

    def fill(self, table: Learnable) -> Array:
        if table not in self._filled:
            assert isinstance(table, Formula)
            products = self._shares()[0, table.factors].prod(axis=1)
            self._filled[table] = table.table.at(products), products
        return self._filled[table][0]

    def learn(self, turns: Sequence[Slopes]) -> None:
        """Take a Newton step, with the curvature that the spread of the turns' slopes gives."""
        if not (self._axes and turns):
            return
        shares = self._shares()
        counts = np.zeros((len(turns), shares.shape[1]))
        for row, slopes in zip(counts, turns, strict=True):
            for table, cells in slopes:
                assert isinstance(table, Formula)
                uses = table.table.slopes(cells) * self._filled[table][1]
                uses = uses.repeat(table.factors.shape[1])
                row[:] += np.bincount(table.factors.ravel(), uses, len(row))
        logs = np.log(shares.clip(min=1e-300))
        scores = np.zeros((len(turns), len(self.mean)))
        scores[:, self._axes] = counts @ (logs[1:] - logs[0]).T / STEP
        # What all turns agree on shows that the mean is far off, and is no reason to be sure.
        spread = scores - scores.mean(axis=0)
        self._steps += 1
        self._gained = self._gained * (1 - 1 / self._steps) ** FADING + spread.T @ spread
        self.covariance = np.linalg.inv(self._prior_precision + self._gained)
        step = self.covariance @ scores.sum(axis=0)
        longest = np.abs(step / self._scales)[self._axes].max()
        self.mean = self.mean + step / max(longest, 1)
        self._forget_tables()

    def _forget_tables(self) -> None:
        self._probes = Probes(self._domain, self.space, self.mean, self._axes)
        self._known = np.ones((self._probes.count, 1))
        self._filled: dict[Learnable, tuple[Array, Array]] = {}

    def _shares(self) -> Array:
        """Return each share, in a column, at the mean and a step from it along each axis."""
        if fresh := list(self._compiled.shares)[self._known.shape[1] - 1 :]:
            columns = [self._probes.probabilities(case)[index] for case, index in fresh]
            self._known = np.column_stack([self._known, *columns])
        return self._known


def parameters_of(domain: Domain, *, utilities: bool) -> list[str]:
    """Return the parameters of the probability rules, or those that only utility rules have."""

    def used(rules_are_utilities: bool) -> set[str]:
        rules = (rule for rule in domain.rules() if rule.is_utility == rules_are_utilities)
        return {name for rule in rules for each in rule.expressions for name in each.names}

    names = used(True) - used(False) if utilities else used(False)
    return [name for name in domain.parameters if name in names]
