"""Compares conditions as Lison (2015) did: one-factor ANOVA, and corrected paired t-tests."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from nao_bridge.study.metrics import LABELS, Scores

Sample = dict[str, float]  # by participant


class Trial(NamedTuple):
    """One participant's dialogue under one condition."""

    participant: str
    condition: str
    scores: Scores


@dataclass(frozen=True)
class Comparison:
    """One metric. A p-value is None where there are too few values, or none differs."""

    samples: dict[str, Sample]
    anova: float | None
    pairs: dict[tuple[str, str], float | None]

    def mean(self, condition: str) -> float | None:
        sample = self.samples[condition]
        return fmean(sample.values()) if sample else None


def compare(trials: Sequence[Trial]) -> dict[str, Comparison]:
    """Return each metric's comparison. Each pair's p-value is multiplied by the number of pairs."""
    conditions = list(dict.fromkeys(trial.condition for trial in trials))
    ratings = sorted({name for trial in trials for name in trial.scores} - LABELS.keys())
    comparisons = {}
    for metric in (*LABELS, *ratings):
        samples: dict[str, Sample] = {condition: {} for condition in conditions}
        for participant, condition, scores in trials:
            if metric in scores:
                samples[condition][participant] = scores[metric]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about constant samples, whose p-value is NaN
            comparisons[metric] = Comparison(samples, _anova(samples), dict(_paired(samples)))
    return comparisons


def _anova(samples: dict[str, Sample]) -> float | None:
    from scipy.stats import f_oneway

    groups = [list(sample.values()) for sample in samples.values() if sample]
    is_enough = 1 < len(groups) < sum(map(len, groups))
    return _number(f_oneway(*groups).pvalue) if is_enough else None


def _paired(samples: dict[str, Sample]) -> Iterator[tuple[tuple[str, str], float | None]]:
    from scipy.stats import ttest_rel

    pairs = list(combinations(samples, 2))
    for pair in pairs:
        both = sorted(samples[pair[0]].keys() & samples[pair[1]].keys())
        columns = [[samples[condition][each] for each in both] for condition in pair]
        yield pair, _number(ttest_rel(*columns).pvalue * len(pairs)) if len(both) > 1 else None


def _number(p_value: float) -> float | None:
    return None if math.isnan(p_value) else min(1.0, float(p_value))
