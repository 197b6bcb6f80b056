"""Shows a comparison as the paper does: its table 3, and its figures 2 and 3."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from dialogue_manager.plots import figure
from dialogue_manager.referring.evaluation import DEFAULT, MEASURES, Result

SIGNIFICANCE = 0.05
POINTS_ON_A_CURVE = 50


def table(results: Mapping[str, Result]) -> Iterator[str]:
    """Yield the lines of the table."""
    width = max(map(len, results)) + 2
    yield f"{'Policy':{width}}Accuracy %     SD   Minutes   Learning gain   p against default"
    for name, result in results.items():
        stars = [
            "*" if max(result.p_values[each].values()) < SIGNIFICANCE else " " for each in MEASURES
        ]
        gain = "-" if result.learning_gain is None else f"{result.learning_gain:.2f}"
        p_value = result.p_values["accuracy"].get(DEFAULT)
        against = "" if p_value is None else "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"
        yield (
            f"{name:{width}}{100 * result.accuracy:9.2f}{stars[0]}{100 * result.accuracy_sd:7.2f}"
            f"{result.minutes:9.2f}{stars[1]}{gain:>15}{stars[2]}   {against}"
        ).rstrip()
    yield f"* Differs from all the others (two-tailed paired t-tests, p < {SIGNIFICANCE})."


def plot_curves(curves: Mapping[str, Sequence[float]], folder: Path) -> None:
    """Draw the mean accuracy of stretches of training dialogues."""
    with figure(folder / "referring-learning.png") as drawing:
        axes = drawing.subplots()
        for name, curve in curves.items():
            stretches = np.array_split(np.array(curve), min(POINTS_ON_A_CURVE, len(curve)))
            ends = np.cumsum([len(stretch) for stretch in stretches])
            axes.plot(ends, [100 * stretch.mean() for stretch in stretches], label=name)
        axes.set(xlabel="Training dialogues", ylabel="Adaptation accuracy while exploring (%)")
        axes.legend()


def plot_users(results: Mapping[str, Result], training: Container[str], folder: Path) -> None:
    """Draw each policy's accuracy for each kind of user."""
    with figure(folder / "referring-users.png", width=8) as drawing:
        axes = drawing.subplots()
        for name, result in results.items():
            scores = [100 * score for score in result.accuracy_by_user.values()]
            axes.plot(scores, marker="o", label=name, linewidth=3 if name == DEFAULT else 1.2)
        kinds = results[DEFAULT].accuracy_by_user
        axes.set_xticks(
            range(len(kinds)), [k if k in training else f"{k}\n(unseen)" for k in kinds]
        )
        axes.set(xlabel="Simulated user", ylabel="Adaptation accuracy (%)", ylim=(-3, 103))
        drawing.legend(loc="outside right upper")
