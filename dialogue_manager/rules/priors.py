"""Continuous distributions, each represented by evenly spread particles."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Gaussian:
    """A normal distribution over a number, or over an array with independent axes."""

    means: tuple[float, ...]
    variances: tuple[float, ...]
    is_vector: bool

    @property
    def axes(self) -> int:
        return len(self.means)

    def fitted(self, means: Array, variances: Array) -> "Gaussian":
        return Gaussian(tuple(means.tolist()), tuple(variances.tolist()), self.is_vector)

    def draw(self, count: int, generator: np.random.Generator) -> Array:
        columns = [generator.permutation(_normal_quantiles(count)) for _ in self.means]
        return np.asarray(np.stack(columns, axis=1) * np.sqrt(self.variances) + self.means)

    def quantile(self, share: float) -> float:
        return NormalDist(self.means[0], self.variances[0] ** 0.5).inv_cdf(share)

    def share_below(self, point: float) -> float:
        return NormalDist(self.means[0], self.variances[0] ** 0.5).cdf(point)


@dataclass(frozen=True)
class Uniform:
    """A uniform distribution over an interval."""

    low: float
    high: float
    is_vector = False
    axes = 1

    def draw(self, count: int, generator: np.random.Generator) -> Array:
        shares = generator.permutation((np.arange(count) + 0.5) / count)
        return np.asarray(self.low + shares[:, None] * (self.high - self.low))

    def quantile(self, share: float) -> float:
        return self.low + share * (self.high - self.low)

    def share_below(self, point: float) -> float:
        return min(max((point - self.low) / (self.high - self.low), 0.0), 1.0)


@dataclass(frozen=True)
class Dirichlet:
    """A distribution over arrays of probabilities."""

    alphas: tuple[float, ...]
    is_vector = True

    @property
    def axes(self) -> int:
        return len(self.alphas)

    def fitted(self, means: Array, variances: Array) -> "Dirichlet":
        concentration = max(means @ (1 - means) / variances.sum() - 1, 0.01)
        return Dirichlet(tuple((means * concentration).tolist()))

    def draw(self, count: int, generator: np.random.Generator) -> Array:
        points = generator.dirichlet(self.alphas, count) + 1e-12
        means = np.array(self.alphas) / sum(self.alphas)
        # Rescale until the particles have the true mean, so that beliefs carry no sampling noise.
        for _ in range(200):
            correction = means / points.mean(axis=0)
            if np.abs(correction - 1).max() < 1e-10:
                break
            points *= correction
            points /= points.sum(axis=1, keepdims=True)
        return points


Prior = Gaussian | Uniform | Dirichlet


@lru_cache(256)
def particles(name: str, prior: Prior, count: int) -> Array:
    """Return `count` rows that stand for a prior. They depend on no seed but the name."""
    return prior.draw(count, np.random.default_rng(crc32(name.encode())))


@lru_cache(8)
def _normal_quantiles(count: int) -> Array:
    standard = NormalDist()
    points = np.array([standard.inv_cdf((index + 0.5) / count) for index in range(count)])
    return np.asarray(points / points.std())
