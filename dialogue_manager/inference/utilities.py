"""What a utility rule gives each action, for each combination of its inputs (eq. 6)."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.instances import Instance
from dialogue_manager.rules.effects import Assignment, Quantity, Setter
from dialogue_manager.rules.formulas import Formula
from dialogue_manager.rules.relations import matches
from dialogue_manager.rules.rule import Result, Rule
from dialogue_manager.rules.templates import Bindings
from dialogue_manager.rules.values import NONE, Kind, Value, string
from dialogue_manager.turn import Reason

Action = tuple[tuple[str, Value], ...]
Term = tuple[Reason, Quantity]

MAX_TRIALS = 300_000
_BLANK = string("")


@dataclass(frozen=True, eq=False)
class _Row:
    rule: Rule
    inputs: Bindings
    groundings: list[Bindings]
    results: list[Result]

    def names_its_actions(self, variable: str) -> bool:
        """Whether each effect concerns just the action that it spells, whatever else is offered."""
        return (
            not self.rule.primed_names
            and all(slot in self.inputs for setter in self.rule.setters for slot in setter.slots)
            and all(len(effect) == 1 for result in self.results for effect, _ in result.effects)
            and all(
                one.variable == variable
                and not (one.negated or one.value.pattern or one.value.kind is Kind.NUMBER)
                for one in _assignments(self.results)
            )
        )

    @cached_property
    def candidates(self) -> dict[str, list[Value]]:
        found: dict[str, list[Value]] = {}
        for one in _assignments(self.results):
            values = found.setdefault(one.variable, [])
            if not one.negated and not one.value.pattern:
                values.append(one.value)
        # An effect such as Do({X}) that no condition binds still judges the actions of others.
        if blanks := [_without(blank, self.inputs) for blank in _blank_groundings(self.rule)]:
            for one in _assignments(self.rule.results(self.inputs, blanks) if any(blanks) else []):
                found.setdefault(one.variable, [])
        return found


@dataclass(frozen=True, eq=False)
class Offer:
    """An instance of a utility rule, with the candidates it proposes for each action variable."""

    rule: Rule
    rows: tuple[_Row, ...]
    candidates: dict[str, dict[Hashable, Value]]


@dataclass(frozen=True, eq=False)
class Scores:
    """A sparse utility table: in row `rows[i]`, action `actions[i]` gains term `term_of[i]`."""

    rows: NDArray[np.intp]
    actions: NDArray[np.intp]
    term_of: NDArray[np.intp]
    terms: tuple[Term, ...]


@lru_cache(512)
def offer(instance: Instance) -> Offer | None:
    """Evaluate a utility rule. Returns None if it gives no action anything, whatever its inputs."""
    rows = tuple([_row(instance.rule, instance.names, values) for values in instance.rows()])
    candidates: dict[str, dict[Hashable, Value]] = {}
    for row in rows:
        for name, values in row.candidates.items():
            known = candidates.setdefault(name, {})
            for value in values:
                known.setdefault(value.key, value)
    applies = candidates or instance.rule.primed_names or any(row.results for row in rows)
    return Offer(instance.rule, rows, candidates) if applies else None


@lru_cache(512)
def scores(offered: Offer, names: tuple[str, ...], ranges: tuple[tuple[Value, ...], ...]) -> Scores:
    """Score every combination of values of some action variables."""
    is_direct = len(names) == 1 and all(row.names_its_actions(names[0]) for row in offered.rows)
    found = _looked_up(offered, ranges[0]) if is_direct else _tried(offered, names, ranges)
    terms: dict[Term, int] = {}
    entries = [(row, column, terms.setdefault(term, len(terms))) for row, column, term in found]
    rows, actions, term_of = np.array(entries, dtype=np.intp).reshape(-1, 3).T
    return Scores(rows, actions, term_of, tuple(terms))


def _looked_up(offered: Offer, values: tuple[Value, ...]) -> Iterator[tuple[int, int, Term]]:
    columns = _columns(values)
    for index, row in enumerate(offered.rows):
        for result in row.results:
            for (one,), quantity in result.effects:
                yield index, columns[one.value.key], (result.reason, quantity)


@lru_cache(8)
def _columns(values: tuple[Value, ...]) -> dict[Hashable, int]:
    return {value.key: column for column, value in enumerate(values)}


def _tried(
    offered: Offer, names: tuple[str, ...], ranges: tuple[tuple[Value, ...], ...]
) -> Iterator[tuple[int, int, Term]]:
    rule = offered.rule
    # A variable without candidates is None in every action.
    unset = (NONE,) if offered.candidates.keys() - set(names) else ()
    actions = [pair for pair in enumerate(product(*ranges)) if _may_concern(rule, pair[1] + unset)]
    if len(actions) * len(offered.rows) > MAX_TRIALS:
        raise LimitError(
            f"{rule.location}: rule {rule.name} has over {MAX_TRIALS:,} pairs of input and action"
        )
    for column, values in actions:
        action = tuple(zip(names, values, strict=True))
        for index, row in enumerate(offered.rows):
            for term in _terms(row, action):
                yield index, column, term


@lru_cache(1024)
def _row(rule: Rule, names: tuple[str, ...], values: tuple[Value, ...]) -> _Row:
    inputs = dict(zip(names, values, strict=True))
    groundings = rule.groundings(inputs)
    return _Row(rule, inputs, groundings, rule.results(inputs, groundings))


@lru_cache(4096)
def _terms(row: _Row, action: Action) -> tuple[Term, ...]:
    rule, inputs, results = row.rule, row.inputs, row.results
    implied = [_without(found, inputs) for found in _implied_groundings(rule, action)]
    if rule.primed_names:
        inputs = {**inputs, **{f"{name}'": value for name, value in action}}
        results = rule.results(inputs, rule.groundings(inputs) + implied)
    elif any(implied):
        results = rule.results(inputs, row.groundings + implied)
    chosen = dict(action)
    return tuple(
        [
            (result.reason, quantity)
            for result in results
            for assignments, quantity in result.effects
            if _holds(assignments, chosen)
        ]
    )


def _holds(effect: tuple[Assignment, ...], chosen: dict[str, Value]) -> bool:
    tests = [matches(chosen.get(one.variable, NONE), one.value) != one.negated for one in effect]
    if len(effect) < 2 or len({one.variable for one in effect}) > 1:
        return all(tests)
    return any(tests)


@lru_cache(1024)
def _may_concern(rule: Rule, values: tuple[Value, ...]) -> bool:
    """A quick test that spares most pairs of rule and action from being evaluated."""
    return not all(effect.setters for effect in rule.effects) or any(
        _may_hold(setter, value) for setter in rule.setters for value in values
    )


def _may_hold(setter: Setter, value: Value) -> bool:
    if setter.negated or type(setter.value) is not Formula:
        return True
    constant = setter.value.evaluate({})
    if constant is not None:
        return matches(value, constant)
    return setter.value.template.match(value.text) is not None


@lru_cache(512)
def _implied_groundings(rule: Rule, action: Action) -> list[Bindings]:
    """Read effects as conditions: for the action Do(b), the effect Do({X}) binds X to b."""
    found: list[Bindings] = []
    for effect in rule.effects:
        captures = [
            {**named, **valued}
            for setter in effect.setters
            if setter.slots
            for name, value in action
            if value is not NONE
            and (named := setter.variable.match(name)) is not None
            and (valued := setter.value.template.match(value.text)) is not None
        ]
        if len({setter.variable for setter in effect.setters}) > 1:
            captures = [{slot: value for capture in captures for slot, value in capture.items()}]
        found += [capture for capture in captures if capture and capture not in found]
    return found


@lru_cache(4096)
def _blank_groundings(rule: Rule) -> list[Bindings]:
    tested = {test.variable.text for test in rule.tests}
    groups = dict.fromkeys(
        tuple(
            slot for setter in effect.setters for slot in setter.value.slots if slot not in tested
        )
        for effect in rule.effects
    )
    return [dict.fromkeys(slots, _BLANK) for slots in groups if slots]


def _without(bindings: Bindings, inputs: Bindings) -> Bindings:
    return {slot: value for slot, value in bindings.items() if slot not in inputs}


def _assignments(results: list[Result]) -> Iterator[Assignment]:
    return (one for result in results for effect, _ in result.effects for one in effect)
