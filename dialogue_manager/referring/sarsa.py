"""Hierarchical SARSA(λ) with linear function approximation (the paper's section 6.2).

The hierarchy has two levels. The dialogue's skill values what is left of the script, and calls one
skill for each referent, which values jargon over description. A choice's value is the sum of both.
"""

from functools import lru_cache
from itertools import accumulate
from random import Random

import numpy as np

from dialogue_manager.referring.metrics import accuracy
from dialogue_manager.referring.policies import Policy
from dialogue_manager.referring.simulation import Simulation
from dialogue_manager.referring.task import Knowledge, Task
from dialogue_manager.referring.user_model import Knows, Term, UserModel
from dialogue_manager.rules.priors import Array

STEP_SIZE = 0.05
TRACE_DECAY = 0.5


@lru_cache(64)
def features(terms: tuple[Term, ...]) -> Array:
    """Return 1, then whether each term is known, then whether each is unknown."""
    values = [term.knows for term in terms]
    flags = [value is wanted for wanted in (Knows.YES, Knows.NO) for value in values]
    return np.array([True, *flags], float)


class Linear(Policy):
    """`weights` has a row for each entity: how much better its jargon is, for each feature."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        return bool(self.weights[place] @ features(user.terms) > 0)


class _Learner(Linear):
    """Explores during a dialogue, and learns at its end, when the reward is known."""

    def __init__(self, task: Task, random: Random) -> None:
        width, choices = 1 + 2 * len(task.entities), sum(task.mentions)
        super().__init__(np.zeros((len(task.entities), width)))
        self.exploration = 1.0
        self._rest = np.zeros((choices, width))
        self._random = random
        self._shares = 1 / np.maximum(task.mentions, 1)
        self._path: list[tuple[Array, int, bool]] = []

    def uses_jargon(self, user: UserModel, place: int) -> bool:
        explores = self._random.random() < self.exploration
        choice = self._random.random() < 0.5 if explores else super().uses_jargon(user, place)
        self._path.append((features(user.terms), place, choice))
        return choice

    def learn(self, knows: Knowledge) -> None:
        """Reward each choice of the last dialogue with its share of the adaptation accuracy."""
        states, places, choices = map(np.array, zip(*self._path, strict=True))
        self._path = []
        rewards = self._shares[places] * (choices == np.isin(places, list(knows)))
        signs = choices - 0.5
        values = ((self._rest + signs[:, None] * self.weights[places]) * states).sum(axis=1)
        errors = rewards + np.append(values[1:], 0) - values
        traced = list(accumulate(errors[::-1], lambda later, error: error + TRACE_DECAY * later))
        steps = (STEP_SIZE * np.array(traced[::-1]) / states.sum(axis=1))[:, None] * states
        self._rest += steps
        np.add.at(self.weights, places, signs[:, None] * steps)


def train(simulation: Simulation, seed: int, dialogues: int) -> tuple[Linear, list[float]]:
    """Return a policy learned on the training users, and each training dialogue's accuracy."""
    random = Random(f"sarsa {seed}")
    learner, curve = _Learner(simulation.task, random), []
    users = list(simulation.task.training.values())
    for number in range(dialogues):
        learner.exploration = 1 - number / dialogues
        knows = random.choice(users)
        curve.append(accuracy(simulation.run(learner, knows, random)))
        learner.learn(knows)
    return Linear(learner.weights), curve
