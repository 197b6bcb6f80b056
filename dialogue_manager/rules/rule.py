"""Rules: ordered cases, each a condition with effects, quantified over free variables."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from dialogue_manager.errors import Location
from dialogue_manager.rules.conditions import Condition, Test, merge
from dialogue_manager.rules.effects import Assignment, Effect, Quantity, Setter
from dialogue_manager.rules.expressions import Expression
from dialogue_manager.rules.formulas import Call
from dialogue_manager.rules.templates import Bindings, Template, template
from dialogue_manager.rules.values import Value, number
from dialogue_manager.turn import Reason

# An input that is new each time a volatile rule is applied: it seeds the `random` slots, and
# keeps caches from answering for a function.
SALT = "{salt}"


@dataclass(frozen=True)
class Case:
    """One branch of a rule's if-then-else."""

    condition: Condition
    effects: tuple[Effect, ...]
    reason: Reason

    @cached_property
    def bindable(self) -> frozenset[str]:
        """The names that the condition binds, unless they are state variables."""
        tests = list(self.condition.tests())
        ranging = [test.variable.text for test in tests if test.relation == "in"]
        return frozenset(chain(ranging, *(test.value.slots for test in tests)))


class Result(NamedTuple):
    """What one grounding gives: the first true case, and its effects with slots filled."""

    reason: Reason
    effects: tuple[tuple[tuple[Assignment, ...], Quantity], ...]

    def identity(self) -> object:
        """Equal for results that do the same, in any letter case."""
        return tuple(
            [
                (tuple([(one.variable, one.value.key, one.negated) for one in assignments]), weight)
                for assignments, weight in self.effects
            ]
        )


@dataclass(frozen=True, eq=False)
class Rule:
    """A probability rule (eq. 2 of Lison 2015) or a utility rule (eq. 5). Make one with `rule`."""

    name: str
    cases: tuple[Case, ...]
    is_utility: bool
    priority: int
    location: Location = field(repr=False)

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        return tuple(test for case in self.cases for test in case.condition.tests())

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for case in self.cases for effect in case.effects)

    @cached_property
    def setters(self) -> tuple[Setter, ...]:
        return tuple(setter for effect in self.effects for setter in effect.setters)

    @cached_property
    def expressions(self) -> tuple[Expression, ...]:
        weights = (effect.weight for effect in self.effects)
        return tuple(weight for weight in weights if isinstance(weight, Expression))

    @cached_property
    def read_names(self) -> tuple[str, ...]:
        """The names whose values conditions and assignments use, if they are state variables."""
        names = [test.variable.text for test in self.tests if not test.variable.slots]
        names += [slot for test in self.tests for slot in test.variable.slots + test.value.slots]
        names += [slot for setter in self.setters for slot in setter.value.slots]
        return tuple(dict.fromkeys(names))

    @cached_property
    def input_names(self) -> tuple[str, ...]:
        """Those, and the names in the rule's probabilities or utilities."""
        weighing = (name for expression in self.expressions for name in expression.names)
        return tuple(dict.fromkeys(chain(self.read_names, weighing)))

    @cached_property
    def name_patterns(self) -> tuple[Template, ...]:
        """Tested names with slots, such as `colour({Object})`."""
        sources = (test.variable.source for test in self.tests if test.variable.slots)
        return tuple(map(template, dict.fromkeys(sources)))

    @cached_property
    def primed_names(self) -> tuple[str, ...]:
        return tuple(name for name in self.input_names if name.endswith("'"))

    @cached_property
    def random_slots(self) -> tuple[str, ...]:
        slots = (slot for setter in self.setters for slot in setter.slots)
        return tuple(dict.fromkeys(slot for slot in slots if slot.startswith("random")))

    @cached_property
    def is_volatile(self) -> bool:
        """Whether equal inputs may give another result next time."""
        values = [test.value for test in self.tests] + [setter.value for setter in self.setters]
        return (
            bool(self.random_slots)
            or any(isinstance(value, Call) for value in values)
            or any(expression.functions for expression in self.expressions)
        )

    def reads(self, name: str) -> bool:
        """Tell whether a variable is one of the rule's inputs."""
        patterns = self.name_patterns
        return name in self.input_names or any(each.match(name) is not None for each in patterns)

    def groundings(self, inputs: Bindings) -> list[Bindings]:
        """Return the bindings of free variables that the conditions give."""
        return [
            bindings
            for case in self.cases
            if not inputs.keys() >= case.bindable
            for bindings in case.condition.groundings(inputs)
            if bindings
        ]

    def results(self, inputs: Bindings, groundings: Iterable[Bindings]) -> list[Result]:
        """Apply the rule under each grounding. Equal results count once; void ones not at all."""
        found = []
        for grounding in merge(groundings) or ({},):
            bindings = {**inputs, **grounding} if grounding else inputs
            if self.random_slots:
                bindings = {
                    **_random_numbers(self.random_slots, inputs[SALT], grounding),
                    **bindings,
                }
            for case in self.cases:
                if case.condition.holds(bindings):
                    if effects := tuple(self._filled(case, bindings)):
                        found.append(Result(case.reason, effects))
                    break
        if len(found) < 2:
            return found
        return list({result.identity(): result for result in found}.values())

    def _filled(
        self, case: Case, bindings: Bindings
    ) -> Iterator[tuple[tuple[Assignment, ...], Quantity]]:
        for effect in case.effects:
            assignments = tuple(effect.assignments(bindings, self.priority))
            if assignments or not effect.setters:
                yield assignments, effect.quantity(bindings)


@lru_cache(4096)
def rule(
    name: str, cases: tuple[Case, ...], is_utility: bool, priority: int, location: Location
) -> Rule:
    """Return the one Rule with this content, so that a domain loaded again shares its caches."""
    return Rule(name, cases, is_utility, priority, location)


def _random_numbers(slots: tuple[str, ...], salt: Value, grounding: Bindings) -> Bindings:
    seed = f"{salt} {sorted(map(str, grounding.items()))}"
    return {slot: number(crc32(f"{seed} {slot}".encode()) % 99_999) for slot in slots}
