"""Finds what is legal in a domain but probably not meant."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dialogue_manager.authoring.flow import trigger_loops, unreachable_cases
from dialogue_manager.errors import Location, UnregisteredFunctionError, nearest
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.referring.lexicon import LAST_JARGON, Lexicon
from dialogue_manager.referring.marks import MARK
from dialogue_manager.rules.conditions import Test
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Effect
from dialogue_manager.rules.expressions import Expression
from dialogue_manager.rules.formulas import Call
from dialogue_manager.rules.functions import Function
from dialogue_manager.rules.priors import Prior, particles
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.regexes import SLOT
from dialogue_manager.rules.rule import Rule
from dialogue_manager.rules.templates import Template, template

_BINDING_RELATIONS = ("=", "!=", "contains", "says")
_DECLARE = "if another node sets it, declare it in <initialstate> with the value None"


class Finding(NamedTuple):
    """A warning about a place in a domain."""

    location: Location
    problem: str

    def __str__(self) -> str:
        return f"{self.location}: warning: {self.problem}"


def read_for_checking(name_or_path: str | Path) -> Domain:
    """Read a domain without its functions, which checking never calls."""
    functions: dict[str, Function] = {}
    while True:
        try:
            return read_domain(name_or_path, functions)
        except UnregisteredFunctionError as error:  # noqa: PERF203 - once for each function
            functions[error.name] = str


def check(domain: Domain) -> list[Finding]:
    """Return the warnings about a domain, in file order."""
    variables = _Variables(domain)
    findings = [*domain.notes, *trigger_loops(domain)]
    if not domain.models:
        findings.append((Location(str(domain.path), 1), "there is no <model>, so nothing happens"))
    for model in domain.models:
        findings += [
            (model.location, f"nothing sets the trigger '{trigger}'{variables.hint(trigger.text)}")
            for trigger in model.triggers
            if not variables.may_trigger(trigger)
        ]
        if not model.triggers:
            findings.append((model.location, "this model has no trigger, so it never applies"))
    for rule in domain.rules():
        findings += [*_RuleNames(rule, variables).findings(), *unreachable_cases(rule)]
    if domain.lexicon:
        findings += _entity_findings(domain, domain.lexicon, variables)
    # One missing variable may be tested in many places; its first is enough.
    first: dict[object, Finding] = {}
    for location, problem in sorted(findings):
        key = problem if problem.startswith("nothing sets") else (location, problem)
        first.setdefault(key, Finding(location, problem))
    return list(first.values())


class _Variables:
    """The names that can be in a domain's state."""

    def __init__(self, domain: Domain) -> None:
        self.declarations = domain.declarations
        setters = [setter for rule in domain.rules() for setter in rule.setters]
        written = {setter.variable for setter in setters}
        self.names = {domain.settings.user, domain.settings.floor, *domain.declarations}
        self.names |= {each.text for each in written if not each.slots}
        if domain.lexicon:
            self.names |= {LAST_JARGON, *domain.lexicon.variables}
        self.names |= {name.removesuffix(SUFFIX) for name in self.names}  # predicted, so observed
        self._patterns = [each for each in written if each.slots and not SLOT.fullmatch(each.text)]
        if any(SLOT.fullmatch(each.text) for each in written):
            # A name that is only a slot, such as {Slot}, can be any value that the domain mentions.
            tables = [
                d.content for d in domain.declarations.values() if isinstance(d.content, tuple)
            ]
            texts = [value.text for table in tables for value, _ in table]
            texts += [setter.value.source for setter in setters]
            self.names |= {word for text in texts for word in _words(text)}

    def may_trigger(self, trigger: Template) -> bool:
        return any(trigger.match(name) is not None for name in self.names) or any(
            pattern.match(trigger.text) is not None or trigger.match(pattern.text) is not None
            for pattern in self._patterns
        )

    def may_exist(self, name: str) -> bool:
        name = name.removesuffix("'")
        if not (wanted := template(name)).is_plain:
            return self.may_trigger(wanted)
        return name in self.names or any(each.match(name) is not None for each in self._patterns)

    def hint(self, name: str) -> str:
        close = nearest(name, self.names)
        return f"; did you mean '{close}'?" if close else f"; {_DECLARE}"


def _entity_findings(
    domain: Domain, lexicon: Lexicon, variables: _Variables
) -> Iterator[tuple[Location, str]]:
    sources = (setter.value.source for setter in domain.naming_setters())
    marks = [mark for source in sources for mark in MARK.findall(source)]
    if not any("{" in name and not form for name, form in marks):
        named = {name.casefold() for name, _ in marks}
        for name, location in lexicon.locations.items():
            if name.casefold() not in named:
                yield location, f"no wording names this entity; write {{@{name}}} in one"
    if not variables.may_exist(lexicon.act):
        first = next(iter(lexicon.locations.values()))
        yield first, f"nothing sets '{lexicon.act}', so nothing shows which terms the user knows"
    for setter in (setter for rule in domain.rules() for setter in rule.setters):
        if setter.variable.text in (LAST_JARGON, *lexicon.variables):
            yield setter.location, f"<entities> sets '{setter.variable}', and will overwrite this"


def _takes_apart(test: Test) -> bool:
    return test.relation == "=" and bool(test.value.slots)


class _RuleNames:
    """Checks that each name in a rule is a state variable, or is bound by a condition."""

    def __init__(self, rule: Rule, variables: _Variables) -> None:
        self._rule = rule
        self._variables = variables
        used = {slot for test in rule.tests for slot in test.variable.slots + test.value.slots}
        used |= {slot for setter in rule.setters for slot in setter.slots}
        used |= {name for expression in rule.expressions for name in expression.names}
        used |= {test.variable.text for test in rule.tests if _takes_apart(test)}
        self._bound = set(rule.random_slots)
        for test in rule.tests:
            self._bound.update(test.variable.slots)
            if test.relation in _BINDING_RELATIONS and not isinstance(test.value, Call):
                self._bound.update(test.value.slots)
            elif test.relation == "in" and test.variable.text in used:
                self._bound.add(test.variable.text)

    def findings(self) -> Iterator[tuple[Location, str]]:
        for test in self._rule.tests:
            name = test.variable.text
            if name not in self._bound and not self._variables.may_exist(name):
                hint = self._variables.hint(name)
                yield test.location, f"nothing sets the tested variable '{name}'{hint}"
            for slot in filter(self._is_unbound, test.value.slots):
                yield test.location, self._unbound(slot, "this test is always false")
        for effect in self._rule.effects:
            yield from self._slots(effect)
            if isinstance(effect.weight, Expression):
                yield from ((effect.location, problem) for problem in self._weight(effect.weight))

    def _slots(self, effect: Effect) -> Iterator[tuple[Location, str]]:
        proposes = isinstance(effect.weight, float) and effect.weight > 0
        if self._rule.is_utility and not proposes:
            return  # the action being judged binds the slots of a penalty
        for setter in effect.setters:
            unread = (
                s for s in setter.variable.slots if s not in {*self._bound, *self._rule.input_names}
            )
            for slot in (*filter(self._is_unbound, setter.value.slots), *unread):
                yield setter.location, self._unbound(slot, "this assignment is never made")

    def _weight(self, weight: Expression) -> Iterator[str]:
        for name in filter(self._is_unbound, weight.names):
            close = nearest(name, {*self._variables.names, *self._bound})
            hint = f"did you mean '{close}'?" if close else "declare it in <parameters>"
            yield f"'{name}' is no parameter or variable, so '{weight.text}' counts as 0; {hint}"
        declared = [self._variables.declarations.get(name) for name in weight.names]
        priors = [each.content for each in declared if each and isinstance(each.content, Prior)]
        if priors and len(priors) == len(declared) and not weight.functions:
            scope = dict(zip(weight.names, map(_typical, priors), strict=True))
            if weight.evaluate(scope) is None:
                yield f"'{weight.text}' has no numeric value; check its indices, which start at 0"

    def _is_unbound(self, slot: str) -> bool:
        return slot not in self._bound and not self._variables.may_exist(slot)

    def _unbound(self, slot: str, consequence: str) -> str:
        close = nearest(slot, {*self._bound, *self._variables.names} - {slot})
        hint = f"did you mean {{{close}}}?" if close else "bind it in a condition"
        return f"no condition binds the slot {{{slot}}}, so {consequence}; {hint}"


def _typical(prior: Prior) -> object:
    point = particles("", prior, 10)[0].tolist()
    return dict(enumerate(point)) if prior.is_vector else point[0]


def _words(text: str) -> list[str]:
    return re.findall(r"[\w^-]+", text)
