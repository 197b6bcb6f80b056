"""Learns the policies, and compares them on the same simulated users (the paper's section 7)."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from dialogue_manager.errors import InputError
from dialogue_manager.jobs import in_parallel
from dialogue_manager.referring.bayes import Bayesian
from dialogue_manager.referring.metrics import accuracy, learning_gain
from dialogue_manager.referring.policies import Policy
from dialogue_manager.referring.sarsa import Linear, train
from dialogue_manager.referring.simulation import Simulation
from dialogue_manager.rules.priors import Array

DEFAULT = "default"
LEARNED = ("sarsa_rules", "sarsa_data", DEFAULT)
MEASURES = ("accuracy", "minutes", "learning_gain")


class Learned(NamedTuple):
    """The policies that rest on the training users, and SARSA's accuracy in each dialogue."""

    policies: dict[str, Bayesian | Linear]
    curves: dict[str, list[float]]


class Result(NamedTuple):
    """A policy's means. `p_values` compares each measure with each other policy's.

    `learning_gain` is None if every user knew every term.
    """

    accuracy: float
    minutes: float
    learning_gain: float | None
    accuracy_sd: float
    accuracy_by_user: dict[str, float]
    p_values: dict[str, dict[str, float]]


def learn(simulation: Simulation, seed: int, dialogues: int, jobs: int = 1) -> Learned:
    """Train SARSA on both simulations, and set the default's prior."""
    task = simulation.task
    if not task.script:
        raise InputError("no wording leaves an entity's name to the policy, as {@id} does")
    if not task.training:
        raise InputError("there is no kind of user to train on; list some as <user> in <entities>")
    rule_based = simulation._replace(behaviour=simulation.behaviour.rule_based())
    work = partial(train, seed=seed, dialogues=dialogues)
    runs = in_parallel(work, [rule_based, simulation], "Training", jobs)
    policies, curves = zip(*runs, strict=True)
    every = (*policies, Bayesian(task, simulation.behaviour))
    return Learned(dict(zip(LEARNED, every, strict=True)), dict(zip(LEARNED, curves, strict=False)))


def measure(policy: Policy, simulation: Simulation, seed: int, dialogues: int) -> Array:
    """Return the measures by kind of user and dialogue. Each kind gets an equal share."""
    task, rows = simulation.task, []
    for kind, knows in enumerate(task.users.values()):
        for number in range(-(-dialogues // len(task.users))):
            session = simulation.run(policy, knows, Random(f"test {seed} {kind} {number}"))
            gain = learning_gain(session, len(task.entities))
            rows.append((accuracy(session), session.seconds / 60, gain))
    return np.array(rows).reshape(len(task.users), -1, len(MEASURES))


def compare(
    policies: Mapping[str, Policy], simulation: Simulation, seed: int, dialogues: int, jobs: int = 1
) -> dict[str, Result]:
    """Run each policy with the same users and seeds, which pairs their dialogues."""
    work = partial(measure, simulation=simulation, seed=seed, dialogues=dialogues)
    tables = in_parallel(work, list(policies.values()), "Testing", jobs)
    measured = dict(zip(policies, tables, strict=True))
    results = {}
    for name, table in measured.items():
        accuracies, minutes, gains = np.moveaxis(table, -1, 0)
        p_values = {
            measure: {
                other: paired_t_test(table[..., column], theirs[..., column])
                for other, theirs in measured.items()
                if other != name
            }
            for column, measure in enumerate(MEASURES)
        }
        results[name] = Result(
            float(accuracies.mean()),
            float(minutes.mean()),
            None if np.isnan(gains).all() else float(np.nanmean(gains)),
            float(accuracies.std()),
            dict(zip(simulation.task.users, accuracies.mean(axis=1).tolist(), strict=True)),
            p_values,
        )
    return results


def paired_t_test(first: Array, second: Array) -> float:
    """Return the two-tailed p-value, over the pairs in which the measure exists."""
    from scipy.stats import ttest_1samp

    differences = (first - second)[~np.isnan(first - second)]
    if len(differences) < 2:
        return 1.0
    if np.ptp(differences) < 1e-9:
        return float(abs(differences[0]) < 1e-9)
    return float(ttest_1samp(differences, 0).pvalue)
