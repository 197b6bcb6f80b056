"""The likelihood of a wizard's actions (eq. 8 of Lison 2015), and the posterior it gives (eq. 7).

An action of rank x has the likelihood p (1 - p)^(x - 1): a factor 1 - p for each action above it.
Here "above" is a logistic step of some `width` in utility, which gives the product a gradient.
The width follows the posterior's own doubt, so with more data the step closes to the paper's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, logit

from dialogue_manager.learning.probes import STEP, Decision, Term
from dialogue_manager.learning.space import Space
from dialogue_manager.learning.terms import Terms
from dialogue_manager.rules.priors import Array

# A wizard hears what the recogniser does not, so no action is less likely than this share of p.
FLOOR = 0.1
_WIDTH_PER_DOUBT = 0.8
_MOST_NARROWINGS = 10
_LONGEST_STRIDE = 1000  # widths of utility that a search's first step may cross
_BLIND = 100  # a learned utility's deviation, over the usual known utility
_DECISIVE = 1.0  # a gain in log evidence
_NEGLIGIBLE = 1e-5


class Fit(NamedTuple):
    """A Gaussian that stands for the posterior, and the width of the step that gave it."""

    centre: Array
    covariance: Array
    width: float


class _Wizard(NamedTuple):
    """How sharply the wizard's choices follow utility. `rationality` is the paper's p."""

    rationality: float
    width: float
    floor: float = FLOOR


def _strict(width: float) -> _Wizard:
    """With p = 1 and no floor, even an action far down the ranks pulls on the fit."""
    return _Wizard(1.0, width, 1e-9)


class _Comparison(NamedTuple):
    """Each action against the chosen one of its turn."""

    log_likelihood: float
    factors: Array
    slopes: Array  # of minus the factor, by the action's utility
    shares: Array  # of its turn's likelihood that is not the floor


class Likelihood:
    """Some decisions' expected utilities, as functions of the parameters near a point.

    Utilities are exact. The log odds of each belief are taken to be linear along `axes`.
    """

    def __init__(
        self, decisions: Sequence[Decision], point: Array, axes: list[int], utilities: Terms
    ) -> None:
        self._point, self._axes, self._utilities = point, axes, utilities
        sizes = np.array([each.candidates for each in decisions])
        self._starts = np.cumsum(sizes) - sizes
        self._turn = np.repeat(np.arange(len(sizes)), sizes)
        self._chosen = self._starts + [each.chosen for each in decisions]
        pairs = zip(decisions, self._starts, strict=True)
        self._action = np.concatenate([each.actions + start for each, start in pairs])
        numbers: dict[Term, int] = {}
        terms = (term for each in decisions for term in each.terms)
        self._term = np.array([numbers.setdefault(term, len(numbers)) for term in terms], np.intp)
        self._terms = list(numbers)
        weights = np.concatenate([each.weights for each in decisions])
        self._weights = weights[:, 0].copy()
        self._uncertain = np.flatnonzero(abs(weights - 0.5).max(axis=1) < 0.5 - _NEGLIGIBLE)
        odds = logit(weights[self._uncertain])
        self._odds, self._odds_slopes = odds[:, 0], (odds[:, 1:] - odds[:, :1]) / STEP

    def fit(self, prior: Space, rationality: float, earlier: Fit | None = None) -> Fit:
        """Return Laplace's approximation, searching from an earlier one if there is any."""
        if earlier:
            return self._narrowed(prior, rationality, earlier.centre, earlier.width)
        spreads = self._spreads(prior.mean, prior.covariance)
        wizard = _Wizard(rationality, float(np.median(spreads**2) ** 0.5) if spreads.size else 1.0)
        width = _WIDTH_PER_DOUBT * self._uncertainty(prior, prior.mean, wizard)[1] or 1.0
        point = self._mode(prior, prior.mean, _strict(width))
        fit = self._narrowed(prior, rationality, point, width)
        known = [abs(term) for term in self._terms if isinstance(term, float) and term]
        if not known:
            return fit
        scale = float(np.median(known))
        is_blind = self._spreads(fit.centre, fit.covariance).max(initial=0) > _BLIND * scale
        if fit.width < scale / 2 and not is_blind:
            return fit
        # A vague prior can leave the step so wide that it blurs the known utilities, and the fit
        # stranded on a plateau. So search again, with a step that is made to close.
        while width > scale / 10:
            point = self._mode(prior, point, _strict(width := width / 4))
        sharper = self._narrowed(prior, rationality, point, width)
        gain = self._height(prior, rationality, sharper) - self._height(prior, rationality, fit)
        # Under a prior that is vague enough, a plateau outweighs any peak by its breadth alone.
        if not is_blind:
            volumes = np.linalg.slogdet([sharper.covariance, fit.covariance])[1]
            gain += (volumes[0] - volumes[1]) / 2
        return sharper if gain > _DECISIVE else fit

    def exact(self, rationality: float, points: Array) -> Array:
        """Return the log likelihood of each point, with the paper's sharp step."""
        wizard, values = (
            _Wizard(rationality, _NEGLIGIBLE),
            self._utilities.values(self._terms, points),
        )
        totals = map(self._totals, map(self._weights_at, points), values.T)
        return np.array([self._compare(each, wizard).log_likelihood for each in totals])

    def _narrowed(self, prior: Space, rationality: float, point: Array, width: float) -> Fit:
        for _ in range(_MOST_NARROWINGS):
            wizard = _Wizard(rationality, width)
            point = self._mode(prior, point, wizard)
            covariance, doubt = self._uncertainty(prior, point, wizard)
            width = _WIDTH_PER_DOUBT * doubt or width
            if abs(width / wizard.width - 1) < 0.1:
                break
        return Fit(point, covariance, width)

    def _height(self, prior: Space, rationality: float, fit: Fit) -> float:
        """Return the log of the posterior's density at a fit, up to a constant."""
        offset = fit.centre - prior.mean
        distance = offset @ np.linalg.solve(prior.covariance, offset)
        return float(self.exact(rationality, fit.centre[None])[0] - distance / 2)

    def _spreads(self, centre: Array, covariance: Array) -> Array:
        """Return the deviation of each utility that is learned."""
        gradients = self._utilities.with_gradients(self._terms, centre)[1]
        variances = ((gradients @ covariance) * gradients).sum(axis=1)
        return np.asarray(variances[variances > 0] ** 0.5)

    def _mode(self, prior: Space, start: Array, wizard: _Wizard) -> Array:
        """Return the likeliest parameters that can be reached uphill from `start`."""
        scale = np.linalg.cholesky(prior.covariance)
        # A step of one deviation of a vague prior would leap from one plateau to the other.
        effects = abs(self._utilities.with_gradients(self._terms, start)[1] @ scale).max(axis=0)
        strides = 1 / np.maximum(1, effects / (_LONGEST_STRIDE * wizard.width))

        def cost(steps: Array) -> tuple[float, Array]:
            white = steps * strides
            value, gradient = self._with_gradient(prior.mean + scale @ white, wizard)
            return float(white @ white) / 2 - value, (white - gradient @ scale) * strides

        steps = np.linalg.solve(scale, start - prior.mean) / strides
        found = minimize(cost, steps, jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
        return np.asarray(prior.mean + scale @ (found.x * strides))

    def _uncertainty(self, prior: Space, mode: Array, wizard: _Wizard) -> tuple[Array, float]:
        """Return the posterior's covariance, and the deviation that it leaves in a close call."""
        weights, (values, gradients) = (
            self._weights_at(mode),
            self._utilities.with_gradients(self._terms, mode),
        )
        found = self._compare(self._totals(weights, values), wizard)
        # The two outcomes of a comparison have the likelihoods f and 2 - p - f.
        others = (2 - wizard.rationality - found.factors).clip(min=_NEGLIGIBLE)
        roots = found.slopes * np.sqrt(found.shares / (found.factors * others))
        actions, uncertain = len(self._turn), self._uncertain
        by_term = csr_array((weights, (self._action, self._term)), (actions, len(values)))
        steepness = (values[self._term] * weights * (1 - weights))[uncertain]
        entries = (self._action[uncertain], np.arange(len(uncertain)))
        by_belief = csr_array((steepness, entries), (actions, len(uncertain)))
        telling = np.flatnonzero(roots > _NEGLIGIBLE * roots.max())
        chosen = self._chosen[self._turn[telling]]
        rows = (by_term[telling] - by_term[chosen]) @ gradients
        rows[:, self._axes] += (by_belief[telling] - by_belief[chosen]) @ self._odds_slopes
        rows *= roots[telling, None]
        information = rows.T @ rows
        covariance = np.linalg.inv(np.linalg.inv(prior.covariance) + information)
        doubt = np.vdot(covariance, information) / max(roots @ roots, _NEGLIGIBLE**2)
        return covariance, float(doubt**0.5)

    def _with_gradient(self, point: Array, wizard: _Wizard) -> tuple[float, Array]:
        weights, (values, gradients) = (
            self._weights_at(point),
            self._utilities.with_gradients(self._terms, point),
        )
        found = self._compare(self._totals(weights, values), wizard)
        by_action = -found.shares * found.slopes / found.factors
        by_action[self._chosen] -= np.bincount(self._turn, by_action)
        pull = by_action[self._action] * weights
        gradient = np.bincount(self._term, pull, len(values)) @ gradients
        by_odds = (pull * values[self._term] * (1 - weights))[self._uncertain]
        gradient[self._axes] += by_odds @ self._odds_slopes
        return found.log_likelihood, gradient

    def _weights_at(self, point: Array) -> Array:
        weights = self._weights.copy()
        shift = self._odds_slopes @ (point - self._point)[self._axes]
        weights[self._uncertain] = expit(self._odds + shift)
        return weights

    def _totals(self, weights: Array, values: Array) -> Array:
        return np.asarray(
            np.bincount(self._action, weights * values[self._term], len(self._turn)), float
        )

    def _compare(self, totals: Array, wizard: _Wizard) -> _Comparison:
        above = expit((totals - totals[self._chosen][self._turn]) / wizard.width)
        above[self._chosen] = 0
        factors = 1 - wizard.rationality * above + 1e-12
        by_rank = np.bincount(self._turn, np.log(factors))
        each = np.logaddexp(by_rank, np.log(wizard.floor))
        slopes = wizard.rationality * above * (1 - above) / wizard.width
        return _Comparison(float(each.sum()), factors, slopes, np.exp(by_rank - each)[self._turn])
