"""Corrects a Gaussian toward the exact posterior, by likelihood weighting.

Little data leaves a posterior far from Gaussian, and that is just where weighting works.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import softmax

from dialogue_manager.learning.likelihood import Fit
from dialogue_manager.learning.space import Space
from dialogue_manager.rules.priors import Array

# A few particles show whether weighting can work. Each later round starts from the one before.
_PARTICLES = (100, 1000, 1000)
_LEAST_EFFECTIVE_SHARE = 0.05


def reweighed(fit: Fit, prior: Space, log_likelihood: Callable[[Array], Array], seed: int) -> Fit:
    """Return the fit with the weighted particles' moments, or as it was if too few carry weight."""
    random, axes = np.random.default_rng(seed), len(fit.centre)
    precision = np.linalg.inv(prior.covariance)
    for count in _PARTICLES:
        # In mirrored pairs, so that what the data leaves alone stays where it was.
        white = random.standard_normal((count // 2, axes))
        white = np.concatenate([white, -white])
        points = fit.centre + white @ np.linalg.cholesky(fit.covariance).T
        offsets = points - prior.mean
        ratios = ((white * white).sum(axis=1) - (offsets @ precision * offsets).sum(axis=1)) / 2
        weights = softmax(ratios + log_likelihood(points))
        if (effective := 1 / (weights @ weights)) < _LEAST_EFFECTIVE_SHARE * count:
            break
        trust = effective / (effective + axes)
        centre = weights @ points
        covariance = (weights * (points - centre).T) @ (points - centre)
        fit = fit._replace(
            centre=fit.centre + trust * (centre - fit.centre),
            covariance=fit.covariance + trust * (covariance - fit.covariance),
        )
    return fit
