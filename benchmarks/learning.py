"""How well `learn wizard` recovers known parameters."""

import argparse
import tempfile
from pathlib import Path
from random import Random

import numpy as np
from known_wizard import dialogues, write_domain

from dialogue_manager.learning.imitation import Learner
from dialogue_manager.learning.source import Source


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
    """Print the errors."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wizards", type=int, default=20)
    recovery(parser.parse_args().wizards)


if __name__ == "__main__":
    main()
