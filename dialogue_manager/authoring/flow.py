"""Reasons about conditions, to find cases that never apply and models that never stop."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import NamedTuple

from dialogue_manager.errors import Location
from dialogue_manager.rules.conditions import All, AnyOf, Condition, Test
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Setter
from dialogue_manager.rules.formulas import Call, Formula
from dialogue_manager.rules.relations import RELATIONS
from dialogue_manager.rules.rule import Case, Rule
from dialogue_manager.rules.values import Kind, Value


def unreachable_cases(rule: Rule) -> Iterator[tuple[Location, str]]:
    """Yield each case that contradicts itself, or that an earlier case always takes first."""
    for index, case in enumerate(rule.cases):
        location = Location(case.reason.file, case.reason.line)
        name = f"case {case.reason.case} of rule {rule.name} is unreachable"
        earlier = (c for c in rule.cases[:index] if _implies(case.condition, c.condition))
        if first := next(earlier, None):
            taker = f"case {first.reason.case} (line {first.reason.line})"
            yield location, f"{name}: {taker} holds whenever it does; put the narrower case first"
        elif any(_conflict(*pair) for pair in combinations(_conjuncts(case.condition), 2)):
            yield location, f'{name}: its tests contradict each other; did you mean operator="or"?'


class _Step(NamedTuple):
    variable: str
    location: Location


def trigger_loops(domain: Domain) -> Iterator[tuple[Location, str]]:
    """Yield each ring of assignments in which one may set off the next."""
    setters = {
        _Step(setter.variable.text, setter.location): setter
        for rule in domain.rules()
        for setter in rule.setters
        if not setter.negated
    }
    following = {
        step: set(_set_off(domain, setter)) & setters.keys() for step, setter in setters.items()
    }
    while True:
        try:
            TopologicalSorter({step: sorted(after) for step, after in following.items()}).prepare()
        except CycleError as error:
            ring: list[_Step] = error.args[1][::-1]
        else:
            return
        path = " -> ".join(step.variable for step in ring)
        yield (
            ring[0].location,
            f"trigger loop: {path}; add a condition that ends it, or another trigger",
        )
        involved = {step.variable for step in ring}
        following = {
            step: after for step, after in following.items() if step.variable not in involved
        }


def _set_off(domain: Domain, setter: Setter) -> Iterator[_Step]:
    for model in domain.triggered_by((setter.variable.text,)):
        for case in (case for rule in model.rules for case in rule.cases):
            if not _rules_out(setter, case.condition):
                yield from _steps(case)


def _steps(case: Case) -> Iterator[_Step]:
    for effect in case.effects:
        yield from (_Step(setter.variable.text, setter.location) for setter in effect.setters)


def _rules_out(setter: Setter, condition: Condition) -> bool:
    """Tell whether a condition is surely false right after an assignment."""
    if type(condition) is All:
        return any(_rules_out(setter, child) for child in condition.children)
    if isinstance(condition, AnyOf):
        return all(_rules_out(setter, child) for child in condition.children)
    if not isinstance(condition, Test) or condition.variable.text != setter.variable.text:
        return False
    assigned, wanted = _constant(setter.value), _constant(condition.value)
    if assigned and wanted and setter.exclusive:
        return not RELATIONS[condition.relation](assigned, wanted)
    if condition.relation != "=" or {type(setter.value), type(condition.value)} != {Formula}:
        return False
    first, second = (_prefix(each.source) for each in (setter.value, condition.value))
    return not (first.startswith(second) or second.startswith(first))


def _implies(narrow: Condition, wide: Condition) -> bool:
    if type(wide) is All:
        return all(_implies(narrow, child) for child in wide.children)
    if isinstance(narrow, AnyOf):
        return all(_implies(child, wide) for child in narrow.children)
    if isinstance(wide, AnyOf) and any(_implies(narrow, child) for child in wide.children):
        return True
    if isinstance(narrow, Test) and isinstance(wide, Test):
        return _test_implies(narrow, wide)
    return type(narrow) is All and any(_implies(each, wide) for each in _conjuncts(narrow))


def _test_implies(narrow: Test, wide: Test) -> bool:
    if narrow.variable.text != wide.variable.text:
        return False
    if (narrow.relation, narrow.value) == (wide.relation, wide.value):
        return True
    known, wanted = _constant(narrow.value), _constant(wide.value)
    if not known or not wanted or known.pattern:
        return False
    relations = (narrow.relation, wide.relation)
    is_transitive = relations in ((">", ">"), ("<", "<")) or (
        relations in (("contains", "contains"), ("says", "says"))
        and known.kind is Kind.STRING
        and not wanted.pattern
    )
    return (narrow.relation == "=" or is_transitive) and RELATIONS[wide.relation](known, wanted)


def _conflict(first: Test, second: Test) -> bool:
    if first.variable.text != second.variable.text:
        return False
    for equality, other in ((first, second), (second, first)):
        known, wanted = _constant(equality.value), _constant(other.value)
        if equality.relation == "=" and known and wanted and not known.pattern:
            return not RELATIONS[other.relation](known, wanted)
    return False


def _conjuncts(condition: Condition) -> list[Test]:
    if type(condition) is All:
        return [test for child in condition.children for test in _conjuncts(child)]
    return [condition] if isinstance(condition, Test) else []


def _constant(value: Formula) -> Value | None:
    return None if isinstance(value, Call) else value.evaluate({})


def _prefix(source: str) -> str:
    """Return the plain text that every value of a template starts with."""
    return "" if "|" in source else re.split(r"[^\w]", source.lower(), maxsplit=1)[0]
