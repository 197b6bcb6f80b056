"""Trains both models over several runs, and says how soon each does well."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.reinforcement.agents import PlanningAgent
from dialogue_manager.learning.reinforcement.rule_model import RuleModel
from dialogue_manager.learning.reinforcement.task import Task, workshop
from dialogue_manager.rules.priors import Array

RULES, UNSTRUCTURED = MODELS = ("rules", "unstructured")
LEVEL = 0.95
WINDOW = 5
FINAL_SHARE = 0.2


class Run(NamedTuple):
    """One model's training. Runs with the same number and seed meet the same users."""

    task: Task
    model: str
    episodes: int
    seed: int
    number: int


class Trained(NamedTuple):
    """The return of each episode and, for the rules, the mean and covariance that were learned."""

    returns: list[float]
    belief: tuple[Array, Array] | None


class Curve(NamedTuple):
    """The returns of a model: a row for each run, and a column for each episode."""

    returns: Array

    @property
    def means(self) -> Array:
        return np.asarray(self.returns.mean(axis=0))

    @property
    def smoothed(self) -> Array:
        """Each run's mean over the last WINDOW episodes, or over as many as there have been."""
        ends = range(1, self.returns.shape[1] + 1)
        windows = [self.returns[:, max(end - WINDOW, 0) : end].mean(axis=1) for end in ends]
        return np.stack(windows, axis=1)

    @property
    def final(self) -> Array:
        """Each run's mean over the last fifth of its episodes."""
        count = max(round(self.returns.shape[1] * FINAL_SHARE), 1)
        return np.asarray(self.returns[:, -count:].mean(axis=1))

    @property
    def level(self) -> float:
        """95% of the final return; as far below it if that is negative."""
        final = float(self.final.mean())
        return final - (1 - LEVEL) * abs(final)

    def reaches(self, level: float) -> int | None:
        """Return the first episode, from 1, at which the smoothed mean is at a level."""
        (found,) = np.nonzero(self.smoothed.mean(axis=0) >= level)
        return int(found[0]) + 1 if len(found) else None


def standard_error(samples: Array) -> Array:
    """Return that of the mean over the first axis. It is not a number if there is one sample."""
    if len(samples) < 2:
        return np.full(samples.shape[1:], np.nan)
    return np.asarray(samples.std(axis=0, ddof=1) / len(samples) ** 0.5)


def user_seed(*purpose: object) -> int:
    """Return a seed that no other purpose has."""
    return Random(repr(purpose)).getrandbits(63)


def train(run: Run) -> Trained:
    """Hold a run's episodes. The model learns from each before the next."""
    shop = workshop(run.task)
    model = shop.rules() if run.model == RULES else shop.unstructured()
    returns, random = [], Random(user_seed(run.seed, run.number))
    for episode in range(run.episodes):
        agent = PlanningAgent(model, shop.rewards, shop.survey.actions, shop.habits, random)
        shop.users.talk_to(agent, user_seed(run.seed, run.number, episode))
        agent.learn()
        returns.append(shop.score(agent.earned))
    belief = (model.mean, model.covariance) if isinstance(model, RuleModel) else None
    return Trained(returns, belief)


def compare(
    task: Task, episodes: int, runs: int, seed: int = 0, jobs: int = -1
) -> dict[str, list[Trained]]:
    """Return the runs of each model."""
    todo = [Run(task, model, episodes, seed, number) for number in range(runs) for model in MODELS]
    done = in_parallel(train, todo, "runs", jobs)
    return {model: done[index :: len(MODELS)] for index, model in enumerate(MODELS)}


def curve(runs: Sequence[Trained]) -> Curve:
    """Return the curve of a model's runs."""
    return Curve(np.array([run.returns for run in runs]))
