"""The learning curves as figures, text and a plot."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from dialogue_manager.learning.reinforcement.training import (
    LEVEL,
    RULES,
    WINDOW,
    Curve,
    standard_error,
)
from dialogue_manager.plots import figure
from dialogue_manager.rules.priors import Array

_STAGES = {"probabilities": "with the learned probabilities", "after": "and the refined utilities"}


def summary(curves: Mapping[str, Curve], refined: Mapping[str, Array] | None) -> dict[str, Any]:
    """Return the figures. An error is None with one run, and a count if it was never reached."""
    level = curves[RULES].level
    found: dict[str, Any] = {
        "returns": {model: each.means.round(3).tolist() for model, each in curves.items()},
        "final": {model: _estimate(each.final) for model, each in curves.items()},
        "level": round(level, 3),
        "episodes_needed": {model: each.reaches(level) for model, each in curves.items()},
    }
    if refined:
        found["policy"] = {stage: _estimate(returns) for stage, returns in refined.items()}
        found["policy"]["gain"] = _estimate(refined["after"] - refined["before"])
    return found


def as_text(figures: Mapping[str, Any]) -> str:
    """Return a summary for people."""
    level = f"Episodes to reach {figures['level']:.1f}"
    lines = [f"{'Model':<14}{'First return':<14}{'Final return':<16}{level}"]
    for model, returns in figures["returns"].items():
        needed = figures["episodes_needed"][model] or f"more than {len(returns)}"
        lines.append(f"{model:<14}{returns[0]:<14.1f}{_shown(figures['final'][model]):<16}{needed}")
    lines.append(f"That level is {LEVEL:.0%} of the rules' final return. ± is a standard error.")
    if policy := figures.get("policy"):
        lines += ["", "Return when the domain's utility rules choose:"]
        names = {"before": "before", **_STAGES, "gain": "gain"}
        lines += [f"  {name:<32}{_shown(policy[stage])}" for stage, name in names.items()]
    return "\n".join(lines)


def plot(curves: Mapping[str, Curve], path: Path) -> None:
    """Draw each smoothed curve in a band of one standard error."""
    with figure(path) as drawing:
        axes = drawing.subplots()
        for model, each in curves.items():
            means, errors = each.smoothed.mean(axis=0), standard_error(each.smoothed)
            episodes = np.arange(len(means)) + 1
            axes.plot(episodes, means, label=model)
            axes.fill_between(episodes, means - errors, means + errors, alpha=0.25)
        label = f"{LEVEL:.0%} of the rules' final return"
        axes.axhline(curves[RULES].level, color="grey", linestyle=":", label=label)
        runs = len(curves[RULES].returns)
        axes.set(xlabel="Episode", ylabel=f"Return: mean of {runs} runs over {WINDOW} episodes")
        axes.legend(loc="lower right")


def _estimate(samples: Array) -> dict[str, float | None]:
    error = float(standard_error(samples))
    return {
        "mean": round(float(samples.mean()), 3),
        "error": None if math.isnan(error) else round(error, 3),
    }


def _shown(estimate: Mapping[str, float | None]) -> str:
    error = "" if estimate["error"] is None else f" ± {estimate['error']:.1f}"
    return f"{estimate['mean']:.1f}{error}"
