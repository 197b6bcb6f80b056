"""A domain, its rewards and its users, named so that any process can put them together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from dialogue_manager.learning.reinforcement.agents import Habits, Users
from dialogue_manager.learning.reinforcement.compiled import CompiledRules
from dialogue_manager.learning.reinforcement.full_tables import FullTables
from dialogue_manager.learning.reinforcement.rewards import Rewards
from dialogue_manager.learning.reinforcement.rule_model import RuleModel, parameters_of
from dialogue_manager.learning.reinforcement.survey import survey
from dialogue_manager.learning.source import Source
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Dirichlet
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.values import NONE


@dataclass(frozen=True)
class Task:
    """`users` makes the simulated users. It is sent to other processes, so it cannot be a lambda.

    With `flat`, learning starts from flat Dirichlets in place of the source's. The unstructured
    model's tables depend on the last action, and on the observed variables of `context`.
    """

    source: Source
    rewards: str
    users: Callable[[Domain, Rewards], Users]
    flat: bool = True
    context: tuple[str, ...] = ()


class Workshop:
    """All that the runs of a task share within one process.

    `start` is the domain that learning starts from, and `before` the one that it is to improve on.
    """

    def __init__(self, task: Task) -> None:
        domain = task.source.read()
        self.rewards = Rewards(read_domain(task.rewards), domain.settings.action)
        self.users = task.users(domain, self.rewards)
        self.habits = Habits(domain)
        self.survey = survey(domain, self.rewards, self.users, self.habits)
        self.start = _flattened(domain) if task.flat else domain
        self.before = read_domain(domain.path, task.source.functions) if task.flat else domain
        self.compiled = CompiledRules(domain, self.rewards.inputs)
        self._context = (domain.settings.action, *task.context)

    def rules(self) -> RuleModel:
        return RuleModel(self.start, self.compiled)

    def unstructured(self) -> FullTables:
        actions, hidden, act = self.survey
        sensed = {name: v for name, v in self.compiled.initial().items() if name not in hidden}
        idle = tuple(
            value
            for value in hidden[act]
            if max(actions, key=partial(self.rewards.given, {act: value})) is NONE
        )
        return FullTables(sensed, hidden, act, idle, self._context)

    def score(self, earned: list[float]) -> float:
        """Return an episode's return: the discounted sum of rewards from a turn on, on average."""
        weights = np.cumsum(self.rewards.discount ** np.arange(len(earned)))
        return float(weights @ earned / max(len(earned), 1))


workshop = lru_cache(1)(Workshop)


def _flattened(domain: Domain) -> Domain:
    declarations = dict(domain.declarations)
    for name in parameters_of(domain, utilities=False):
        if isinstance(prior := domain.parameters[name], Dirichlet):
            flat = Dirichlet((1.0,) * prior.axes)
            declarations[name] = replace(declarations[name], content=flat)
    return replace(domain, declarations=declarations)
