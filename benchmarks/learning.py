"""Time and memory of `learn wizard`, and how well it recovers known parameters."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
import psutil
from known_wizard import dialogues, write_domain

from dialogue_manager.learning.imitation import Learner
from dialogue_manager.learning.source import Source

COMMAND = [sys.executable, "-c", "from nao_bridge.cli.main import main; main()", "learn", "wizard"]


def speed(corpus: Path) -> None:
    """Run the command on the corpus, and on ten copies of it."""
    for copies, options in ((1, []), (1, ["--jobs", "1"]), (10, [])):
        start, peak = time.perf_counter(), 0
        command = [*COMMAND, *[str(corpus)] * copies, *options]
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
            learned = process.stdout.readline().decode().strip()
        print(learned, *options, f"{time.perf_counter() - start:.1f} s, {peak / 1e6:.0f} MB")


def recovery(wizards: int) -> None:
    """Learn from 700 turns of simulated wizards who follow eq. 8, each with other parameters."""
    errors, deviations = [], []
    with tempfile.TemporaryDirectory() as folder:
        domain = write_domain(Path(folder))
        for seed in range(wizards):
            draw = Random(seed).uniform
            truth = {"habit": draw(0.15, 0.85), "wrong_move": draw(20, 70)}
            truth["wrong_question"] = draw(3.5, 8)
            corpus = dialogues(domain, truth, 700, seed, slips=0.5)
            habit, *costs = Learner(Source(domain), jobs=1).learn(corpus).marginals.values()
            share = habit.alphas[0] / sum(habit.alphas)
            means = np.array([share, *(each.means[0] for each in costs)])
            variances = [share * (1 - share) / sum(habit.alphas), *(c.variances[0] for c in costs)]
            errors.append(abs(means / list(truth.values()) - 1))
            deviations.append(abs(means - list(truth.values())) / np.sqrt(variances))
    for name, error in zip(truth, np.mean(errors, axis=0), strict=True):
        print(f"{name}: off by {error:.1%} on average")
    print(f"within two deviations: {np.sum(np.array(deviations) < 2)} of {np.size(deviations)}")


def main() -> None:
    """Print both measurements."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="a folder of dialogues to time the command on")
    parser.add_argument("--wizards", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.corpus:
        speed(arguments.corpus)
    if arguments.wizards:
        recovery(arguments.wizards)


if __name__ == "__main__":
    main()
