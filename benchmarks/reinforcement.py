"""Retakes the figures of docs/reinforcement.md: learning curves, and the time that they take.

With --variants, it trains the unstructured model on other contexts instead.
"""

import argparse
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.reinforcement import report
from dialogue_manager.learning.reinforcement.task import Task
from dialogue_manager.learning.reinforcement.training import (
    UNSTRUCTURED,
    Run,
    compare,
    curve,
    standard_error,
    train,
)
from dialogue_manager.learning.source import Source
from dialogue_manager.resources import share
from nao_bridge.study.rewarding import CONTEXT, RewardingUsers

CONTEXTS = ((), CONTEXT, ("motion", "carried", "perceived"))


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=150)
    parser.add_argument("--runs", type=int, default=8)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--plot", type=Path, help="such as docs/reinforcement.png")
    parser.add_argument("--variants", action="store_true")
    options = parser.parse_args()
    rewards = str(share() / "domains" / "nao" / "rewards.xml")
    task, began = Task(Source("nao"), rewards, RewardingUsers, context=CONTEXT), time.monotonic()
    if options.variants:
        for context in CONTEXTS:
            run = partial(Run, replace(task, context=context), UNSTRUCTURED, options.episodes, 0)
            runs = in_parallel(train, list(map(run, range(options.runs))), "runs", options.jobs)
            final = curve(runs).final
            print(
                f"{', '.join(('a_m', *context))}: {final.mean():.1f} ± {standard_error(final):.1f}"
            )
    else:
        trained = compare(task, options.episodes, options.runs, jobs=options.jobs)
        curves = {model: curve(each) for model, each in trained.items()}
        print(report.as_text(report.summary(curves, None)))
        tables = curves[UNSTRUCTURED]
        print(f"The tables reach 95% of their own final return at {tables.reaches(tables.level)}.")
        if options.plot:
            report.plot(curves, options.plot)
    print(f"{time.monotonic() - began:.0f} s, of which {time.process_time():.0f} s of CPU here")


if __name__ == "__main__":
    main()
