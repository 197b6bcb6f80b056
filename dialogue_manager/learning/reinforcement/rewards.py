"""Rewards, written as utility rules whose effects set nothing, as in OpenDial's simulators."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import product
from math import prod

import numpy as np

from dialogue_manager.errors import DomainError, InputError
from dialogue_manager.inference.elimination import check_size
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Array, Dirichlet
from dialogue_manager.rules.values import NONE, Value
from dialogue_manager.state import DialogueState

RECOGNITION = "recognition"
MAX_HORIZON = 2
MAX_CELLS = 1_000_000

Range = tuple[Value, ...]


class Rewards:
    """What each action is worth, given what is true of some variables, its `inputs`.

    `recognition` is how often the planner expects an act to be heard rightly, wrongly and not.
    """

    def __init__(self, domain: Domain, action: str) -> None:
        self.path, self.action = domain.path, action
        self.horizon, self.discount = domain.settings.horizon, domain.settings.discount
        if self.horizon > MAX_HORIZON:
            raise InputError(f"{domain.path}: the horizon for learning is at most {MAX_HORIZON}")
        self._rules = [rule for rule in domain.rules() if rule.is_utility and not rule.setters]
        if not any(action in rule.input_names for rule in self._rules):
            raise InputError(
                f"{domain.path}: no rule gives a reward; one needs a condition on {action}, "
                'and effects such as <effect util="1"/>'
            )
        for rule in self._rules:
            if rule.name_patterns or rule.primed_names:
                raise DomainError(rule.location, "a reward can only test variables by plain name")
        named = {
            name: None
            for rule in self._rules
            for name in rule.input_names
            if name not in domain.parameters
        }
        self.inputs = tuple(name for name in named if name != action)
        # Any other input is a free variable for as long as the state does not hold it.
        tested = {
            test.variable.text
            for rule in self._rules
            for case in rule.cases
            for test in case.condition.tests()
            if test.variable.text not in case.bindable
        }
        self.required = tuple(name for name in self.inputs if name in tested)
        self.recognition = _recognition(domain)
        self._parameters = DialogueState.initial(domain, 0).parameters
        self._alike: dict[tuple[str, Hashable], Value] = {}
        self.table = lru_cache(256)(self._table)
        self._row = lru_cache(20_000)(self._each_action)
        self._reward = lru_cache(200_000)(self._by_the_rules)
        self._standard = lru_cache(20_000)(self._first_alike)

    def given(self, truth: Mapping[str, Value], action: Value) -> float:
        """Return the reward for an action."""
        values = (self._standard(name, truth.get(name, NONE)) for name in self.inputs)
        return self._reward(tuple(values), action)

    def _table(self, ranges: tuple[Range, ...], actions: Range) -> Array:
        """Return the rewards, with an axis for each uncertain input and then for the action."""
        check_size(prod(map(len, ranges)) * len(actions), MAX_CELLS)
        pairs = zip(self.inputs, ranges, strict=True)
        standard = [[self._standard(name, value) for value in values] for name, values in pairs]
        rows = [self._row(values, actions) for values in product(*standard)]
        return np.array(rows).reshape(*(len(each) for each in ranges if len(each) > 1), -1)

    def _each_action(self, values: Range, actions: Range) -> Array:
        return np.array([self._reward(values, action) for action in actions])

    def _by_the_rules(self, values: Range, action: Value) -> float:
        pairs = zip(self.inputs, values, strict=True)
        inputs = {name: v for name, v in pairs if v is not NONE or name in self.required}
        inputs[self.action] = action
        results = (r for rule in self._rules for r in rule.results(inputs, rule.groundings(inputs)))
        return float(sum(self._parameters.expected(u) for each in results for _, u in each.effects))

    def _first_alike(self, name: str, value: Value) -> Value:
        """Return the first value that no test tells from this one, to work out one row for all."""
        every = [test for rule in self._rules for test in rule.tests]
        tests = [test for test in every if test.variable.text == name]
        if (
            any(test.value.slots for test in tests)
            or any(name in test.value.slots for test in every)
            or any(name in each.names for rule in self._rules for each in rule.expressions)
        ):
            return value
        verdicts = tuple(test.holds({name: value}) for test in tests)
        return self._alike.setdefault((name, verdicts), value)


def _recognition(domain: Domain) -> Array:
    declared = domain.parameters.get(RECOGNITION)
    if declared is None:
        return np.array([1.0, 0.0, 0.0])
    if not (isinstance(declared, Dirichlet) and declared.axes == 3):
        problem = f"{RECOGNITION} must be a Dirichlet of three: right, wrong and empty"
        raise DomainError(domain.declarations[RECOGNITION].location, problem)
    return np.asarray(np.divide(declared.alphas, sum(declared.alphas)))
