"""A study's results as JSON, as a table and as plots."""

import math
from collections.abc import Mapping
from pathlib import Path
from statistics import stdev
from typing import TYPE_CHECKING

from dialogue_manager.errors import printable
from dialogue_manager.plots import figure
from nao_bridge.study.analysis import Comparison, Sample
from nao_bridge.study.metrics import LABELS, UTTERANCES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Results = Mapping[str, Comparison]
COLUMNS = 4
RATINGS = range(1, 6)


def as_json(results: Results) -> dict[str, object]:
    """Return each condition's means, and under `tests` each metric's p-values."""
    means = {
        condition: {metric: each.mean(condition) for metric, each in results.items()}
        | {"dialogues": len(sample)}
        for condition, sample in results["O7"].samples.items()
    }
    tests = {
        metric: {"anova": each.anova} | {_versus(pair): p for pair, p in each.pairs.items()}
        for metric, each in results.items()
    }
    return {**means, "tests": tests}


def as_table(results: Results) -> str:
    """Return the means and p-values as an aligned Markdown table."""
    first = results["O7"]
    rows = [["Metric", *first.samples, "ANOVA", *map(_versus, first.pairs)]]
    for metric, each in results.items():
        means = [_cell(each.mean(condition), ".2f") for condition in each.samples]
        tests = [_cell(p, ".2g") for p in (each.anova, *each.pairs.values())]
        rows.append([_title(metric), *means, *tests])
    rows = [[printable(cell).replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "\n".join(
        f"| {' | '.join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])} |"
        for row in rows
    )


def draw(results: Results, folder: Path) -> list[Path]:
    """Draw the metrics and, if there are any, the ratings. Return the files."""
    given = {name: each for name, each in results.items() if any(each.samples.values())}
    measured, files = (*LABELS, UTTERANCES), []
    for name, paint, metrics in (
        ("study-metrics.png", _paint_means, [each for each in given if each in measured]),
        ("study-ratings.png", _paint_ratings, [each for each in given if each not in measured]),
    ):
        if not metrics:
            continue
        rows = math.ceil(len(metrics) / COLUMNS)
        with figure(folder / name, 3.2 * COLUMNS, 2.8 * rows) as drawing:
            for number, metric in enumerate(metrics, 1):
                axes = drawing.add_subplot(rows, COLUMNS, number)
                axes.set_title(_title(metric), fontsize=10)
                paint(axes, given[metric].samples)
        files.append(folder / name)
    return files


def _paint_means(axes: "Axes", samples: Mapping[str, Sample]) -> None:
    """Draw each mean with its 95% confidence interval."""
    from scipy.stats import t

    for place, sample in enumerate(samples.values()):
        if count := len(values := list(sample.values())):
            reach = t.ppf(0.975, count - 1) * stdev(values) / math.sqrt(count) if count > 1 else 0
            axes.bar(place, sum(values) / count, yerr=reach, color=f"C{place}", capsize=4)
    axes.set_xticks(range(len(samples)), list(map(_shortened, samples)))
    axes.set_ylim(bottom=0)


def _paint_ratings(axes: "Axes", samples: Mapping[str, Sample]) -> None:
    """Draw how many participants gave each rating."""
    width = 0.8 / len(samples)
    for place, (condition, sample) in enumerate(samples.items()):
        counts = [list(sample.values()).count(rating) for rating in RATINGS]
        lefts = [rating - 0.4 + place * width for rating in RATINGS]
        axes.bar(lefts, counts, width, align="edge", label=_shortened(condition))
    axes.set_xticks(RATINGS)
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.legend(fontsize=7)


def _title(metric: str) -> str:
    return f"{metric} {LABELS.get(metric, '')}".strip().replace("_", " ")


def _versus(pair: tuple[str, str]) -> str:
    return " vs ".join(pair)


def _cell(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _shortened(condition: str) -> str:
    return printable(condition if len(condition) <= 14 else f"…{condition[-13:]}")
