"""Makes what was learned fit for ordinary runs, which choose by the domain's utility rules.

The utilities move toward the actions that hindsight finds best, as far as their prior lets them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from dialogue_manager.jobs import in_parallel
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.learning.probes import STEP, Probes
from dialogue_manager.learning.reinforcement.agents import DomainAgent, Hindsight
from dialogue_manager.learning.reinforcement.planner import expected
from dialogue_manager.learning.reinforcement.rule_model import RuleModel, parameters_of
from dialogue_manager.learning.reinforcement.task import Task, Workshop, workshop
from dialogue_manager.learning.reinforcement.training import user_seed
from dialogue_manager.learning.space import Space
from dialogue_manager.observations import Observation
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE, parse
from dialogue_manager.turn import Turn

ROUNDS = 3
DIALOGUES = 20
# The softmax's temperatures, as shares of the best action's mean lead over the next.
_COOLING = (0.3, 0.1)


class Refined(NamedTuple):
    """`returns` has those of the same new users before, after the probabilities, and after all."""

    posterior: Posterior
    returns: dict[str, Array]


def refine(
    task: Task, belief: tuple[Array, Array], seed: int, jobs: int = -1, dialogues: int = DIALOGUES
) -> Refined:
    """Refine the utilities, given a run's belief. Each round, and each test, has `dialogues`."""
    start = workshop(task).start
    space, (mean, covariance) = Space.of(start), belief
    earlier = start.posterior.history if start.posterior else ()
    history = (*earlier, f"simulated dialogues, rewarded by {Path(task.rewards).name}")
    axes = space.indices(parameters_of(start, utilities=True))
    precision = np.asarray(np.linalg.inv(covariance)[np.ix_(axes, axes)], dtype=float)
    first = last = space.posterior(mean, covariance, history)
    choices: list[_Choice] = []
    for number in range(ROUNDS if axes else 0):
        seeds = [user_seed(seed, "utilities", number, each) for each in range(dialogues)]
        found = in_parallel(_study, [_Trial(task, last, s) for s in seeds], "utilities", jobs)
        choices += [choice for dialogue in found for choice in dialogue]
        point = mean.copy()
        point[axes] = _best_utilities(choices, mean[axes], precision)
        last = space.posterior(point, covariance, history)
    stages = {"before": None, "probabilities": first, "after": last}
    seeds = [user_seed(seed, "test", each) for each in range(2 * dialogues)]
    trials = [_Trial(task, posterior, each) for posterior in stages.values() for each in seeds]
    returns = np.reshape(in_parallel(_test, trials, "tests", jobs), (len(stages), -1))
    return Refined(task.source.with_kept(last), dict(zip(stages, returns, strict=True)))


class _Trial(NamedTuple):
    task: Task
    posterior: Posterior | None
    seed: int


class _Choice(NamedTuple):
    """For each candidate: its utility is `base + slopes @ parameters`, and it would have earned."""

    base: Array
    slopes: Array
    rewards: Array


def _test(trial: _Trial) -> float:
    shop = workshop(trial.task)
    domain = shop.start.with_posterior(trial.posterior) if trial.posterior else shop.before
    agent = DomainAgent(domain, trial.seed)
    shop.users.talk_to(agent, trial.seed)
    return shop.score(agent.earned)


def _study(trial: _Trial) -> list[_Choice]:
    shop = workshop(trial.task)
    assert trial.posterior
    agent = _Student(shop, trial.posterior, trial.seed)
    shop.users.talk_to(agent, trial.seed)
    return agent.choices


class _Student(DomainAgent):
    def __init__(self, shop: Workshop, posterior: Posterior, seed: int) -> None:
        domain = shop.start.with_posterior(posterior)
        super().__init__(domain, seed)
        self.choices: list[_Choice] = []
        self._shop, model = shop, RuleModel(domain, shop.compiled)
        self._hindsight = Hindsight(model, shop.rewards)
        axes = model.space.indices(parameters_of(domain, utilities=True))
        self._probes, self._point = Probes(domain, model.space, model.mean, axes), model.mean[axes]
        self._taken = NONE

    def observe(self, observation: Observation, **_: object) -> Turn:
        self._hindsight.tracker.observe(self._shop.habits.read(observation))
        if (turn := super().observe(observation)).action:
            self._hindsight.tracker.act(parse(turn.action))
        return turn

    def respond(self, observation: Observation) -> Turn:
        self._hindsight.tracker.observe(self._shop.habits.read(observation))
        turn = super().respond(observation)
        self._taken = parse(turn.action or NONE.text)
        return turn

    def rewarded(self, reward: float) -> None:
        view, likelihood = self._hindsight.weigh(self._taken, reward)
        if self.offer:
            joint = view.joint * likelihood / (view.joint * likelihood).sum()
            terms = [(self._probes.at_each(term), chances) for term, chances in self.offer.terms()]
            amounts, chances = map(np.array, zip(*terms, strict=True))
            utilities = chances.T @ amounts
            slopes = (utilities[:, 1:] - utilities[:, :1]) / STEP
            rewards = expected(joint, self._shop.rewards.table(view.ranges, self.candidates()))
            self.choices.append(_Choice(utilities[:, 0] - slopes @ self._point, slopes, rewards))


def _best_utilities(choices: Sequence[_Choice], prior: Array, precision: Array) -> Array:
    """Maximise the log prior plus the reward of choosing by a softmax, counted in best rewards."""
    if not choices:
        return prior
    width = max(len(choice.base) for choice in choices)
    base = np.full((len(choices), width), -np.inf)
    slopes, rewards = np.zeros((*base.shape, len(prior))), np.zeros(base.shape)
    for index, choice in enumerate(choices):
        at = index, slice(len(choice.base))
        base[at], slopes[at], rewards[at] = choice
    rewards /= abs(rewards.max()) or 1
    leaders = np.sort(base + slopes @ prior, axis=1)[:, -2:]
    margin = np.diff(leaders).mean() or 1.0

    def loss(point: Array, temperature: float) -> tuple[float, Array]:
        chances = softmax((base + slopes @ point) / temperature, axis=1)
        earned = (chances * rewards).sum(axis=1, keepdims=True)
        gain = np.tensordot(chances * (rewards - earned), slopes, 2) / temperature
        pull = precision @ (point - prior)
        return (point - prior) @ pull / 2 - earned.sum(), pull - gain

    point = prior
    for share in _COOLING:
        point = minimize(loss, point, (share * margin,), "L-BFGS-B", jac=True).x
    return point
