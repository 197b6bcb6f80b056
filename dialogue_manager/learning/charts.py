"""Plots of what was learned from a wizard."""

from collections.abc import Mapping
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy import stats

from dialogue_manager.learning.imitation import Agreement
from dialogue_manager.learning.posterior import Posterior, free_axes
from dialogue_manager.plots import figure
from dialogue_manager.rules.priors import Array, Gaussian, Prior, Uniform

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMNS = 5
_MOST_PANELS = 60
_MOST_ITEMS = 10


def plot_posteriors(priors: Mapping[str, Prior], posterior: Posterior, folder: Path) -> None:
    """Draw each parameter's prior, dashed, under its posterior, and then their correlation."""
    names = [name for name in posterior.marginals if name in priors]
    for page, start in enumerate(range(0, len(names), _MOST_PANELS), 1):
        shown = names[start : start + _MOST_PANELS]
        columns, rows = min(len(shown), _COLUMNS), ceil(len(shown) / _COLUMNS)
        path = folder / f"posteriors{f'-{page}' * (page > 1)}.png"
        with figure(path, 1 + 2.6 * columns, 0.6 + 1.7 * rows) as drawing:
            drawing.suptitle("Priors (dashed) and posteriors")
            for number, name in enumerate(shown, 1):
                panel = drawing.add_subplot(rows, columns, number)
                panel.set_title(name, fontsize=9)
                _densities(panel, priors[name], posterior.marginals[name])
    if posterior.correlation is not None:
        _plot_correlation(posterior, posterior.correlation, folder / "correlation.png")


def plot_curves(curves: Mapping[str, Mapping[int, Agreement]], path: Path) -> None:
    """Draw each manager's agreement against the amount of data, as figure 9 of Lison (2015)."""
    with figure(path) as drawing:
        panel = drawing.add_subplot()
        for name, curve in curves.items():
            panel.plot(list(curve), [100 * each.share for each in curve.values()], "o-", label=name)
        panel.set(xlabel="training turns", ylabel="agreement on held-out dialogues (%)")
        panel.grid(alpha=0.3)
        panel.legend()


def _densities(panel: "Axes", prior: Prior, posterior: Prior) -> None:
    # The second of two items that add up to 1 says nothing new.
    for item in range(1 if free_axes(prior) == 1 else min(prior.axes, _MOST_ITEMS)):
        for distribution, style in ((prior, "--"), (posterior, "-")):
            points, heights = _density(distribution, item)
            panel.plot(points, heights / heights.max(), style, color=f"C{item}", linewidth=1)
    panel.set(yticks=[], ylim=(0, 1.05))


def _density(distribution: Prior, item: int) -> tuple[Array, Array]:
    if isinstance(distribution, Uniform):
        law = stats.uniform(distribution.low, distribution.high - distribution.low)
    elif isinstance(distribution, Gaussian):
        law = stats.norm(distribution.means[item], distribution.variances[item] ** 0.5)
    else:
        alpha = distribution.alphas[item]
        law = stats.beta(alpha, sum(distribution.alphas) - alpha)
    low, high = law.ppf([0.002, 0.998])
    points = np.linspace(low, high, 201)[1:]
    return points, law.pdf(points)


def _plot_correlation(posterior: Posterior, correlation: Array, path: Path) -> None:
    labels = [
        f"{name}[{axis}]" if free_axes(each) > 1 else name
        for name, each in posterior.marginals.items()
        for axis in range(free_axes(each))
    ]
    with figure(path, 9, 8) as drawing:
        panel = drawing.add_subplot(title="Correlation in the posterior")
        drawing.colorbar(panel.imshow(correlation, cmap="RdBu_r", vmin=-1, vmax=1), shrink=0.7)
        if len(labels) <= _MOST_PANELS:
            panel.set_xticks(range(len(labels)), labels, rotation=90, fontsize=7)
            panel.set_yticks(range(len(labels)), labels, fontsize=7)
