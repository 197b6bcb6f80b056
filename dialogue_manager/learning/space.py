"""All of a domain's parameters as one vector of unbounded numbers, with a Gaussian belief.

A Gaussian parameter is itself. A uniform one is its normal score. A Dirichlet is the logs of its
items over its last, where its density peaks exactly at its mean.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from scipy.special import ndtr, softmax

from dialogue_manager.learning.posterior import Posterior, free_axes
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Array, Dirichlet, Gaussian, Prior, Uniform

_LEAST_EIGENVALUE = 1e-3  # a stored correlation is rounded


class Space:
    """The vector's layout, with the `mean` and `covariance` of the present belief."""

    def __init__(self, priors: Mapping[str, Prior], learned: Posterior | None = None) -> None:
        """Take each parameter's distribution, and the posterior that says how they correlate."""
        self.priors = dict(priors)
        self.slices = _slices(priors)
        size = sum(map(free_axes, priors.values()))
        self.mean, self.covariance = np.zeros(size), np.zeros((size, size))
        for name, axes in self.slices.items():
            self.mean[axes], self.covariance[axes, axes] = _moments(priors[name])
        if learned and learned.correlation is not None:
            theirs = _slices(learned.marginals)
            shared = [name for name in priors if name in theirs]
            here, there = _indices(self.slices, shared), _indices(theirs, shared)
            scales, vectors = np.linalg.eigh(learned.correlation[np.ix_(there, there)])
            correlation = (vectors * scales.clip(min=_LEAST_EIGENVALUE)) @ vectors.T
            spreads = self.covariance.diagonal()[here] ** 0.5
            self.covariance[np.ix_(here, here)] = correlation * np.outer(spreads, spreads)

    @staticmethod
    def of(domain: Domain) -> "Space":
        """Return the belief that a domain runs with: learned, or else as declared."""
        return Space(domain.parameters, domain.posterior)

    def indices(self, names: Sequence[str]) -> list[int]:
        """Return the positions of some parameters in the vector."""
        return _indices(self.slices, names)

    def values(self, points: Array) -> dict[str, Array]:
        """Return each parameter's value at each point: a row a point, a column an item."""
        return {name: _value(self.priors[name], points[:, at]) for name, at in self.slices.items()}

    def posterior(self, mean: Array, covariance: Array, history: Sequence[str] = ()) -> Posterior:
        """Return a Gaussian belief over the vector as a distribution for each parameter."""
        variances = covariance.diagonal()
        marginals = {
            name: _marginal(self.priors[name], mean[axes], variances[axes])
            for name, axes in self.slices.items()
        }
        correlation = covariance / np.sqrt(np.outer(variances, variances))
        return Posterior(marginals, correlation.clip(-1, 1), tuple(history))


def _slices(priors: Mapping[str, Prior]) -> dict[str, slice]:
    ends = accumulate(map(free_axes, priors.values()))
    pairs = zip(priors.items(), ends, strict=True)
    return {name: slice(end - free_axes(prior), end) for (name, prior), end in pairs}


def _indices(slices: Mapping[str, slice], names: Sequence[str]) -> list[int]:
    return [index for name in names for index in range(slices[name].start, slices[name].stop)]


def _moments(prior: Prior) -> tuple[Array, Array]:
    if isinstance(prior, Gaussian):
        return np.array(prior.means), np.diag(prior.variances)
    if isinstance(prior, Uniform):
        return np.zeros(1), np.ones((1, 1))
    alphas = np.array(prior.alphas)
    return np.log(alphas[:-1] / alphas[-1]), np.diag(1 / alphas[:-1]) + 1 / alphas[-1]


def _value(prior: Prior, points: Array) -> Array:
    if isinstance(prior, Gaussian):
        return points
    if isinstance(prior, Uniform):
        return np.asarray(prior.low + (prior.high - prior.low) * ndtr(points))
    return np.asarray(softmax(np.pad(points, ((0, 0), (0, 1))), axis=1))


def _marginal(prior: Prior, mean: Array, variances: Array) -> Gaussian | Dirichlet:
    centre = _value(prior, mean[None])[0]
    if isinstance(prior, Gaussian):
        return prior.fitted(centre, variances)
    if isinstance(prior, Uniform):
        low, high = _value(prior, mean + np.sqrt(variances) * [[-1], [1]])
        return Gaussian(tuple(centre.tolist()), (max((high - low).item() ** 2 / 4, 1e-12),), False)
    centre = centre.clip(min=1e-9)
    concentration = np.exp(np.log((1 / centre[:-1] + 1 / centre[-1]) / variances).mean())
    return Dirichlet(tuple((centre * concentration).tolist()))
