"""Reads `<model>` elements and the rules in them."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.referring.marks import marked
from dialogue_manager.rules.conditions import All, AnyOf, Condition, NotAll, Test
from dialogue_manager.rules.domain import Model
from dialogue_manager.rules.effects import Effect, Setter
from dialogue_manager.rules.expressions import MAX_MAGNITUDE, Expression, parse_expression
from dialogue_manager.rules.formulas import Formula, formula
from dialogue_manager.rules.functions import Function
from dialogue_manager.rules.markup import Element
from dialogue_manager.rules.relations import RELATIONS, SYNONYMS
from dialogue_manager.rules.rule import Case, Rule, rule
from dialogue_manager.rules.templates import Template, template
from dialogue_manager.rules.values import Kind, parse
from dialogue_manager.turn import Reason

_TRIGGER = re.compile(r"[\w*^\-\[\]{}]+(?:\([\w*^\-\[\]{}, ]*\)[\w*^\-\[\]{}]*)?")
_OPERATORS: dict[str, type[All | AnyOf]] = {"and": All, "or": AnyOf, "not": NotAll, "neg": NotAll}
_MAX_TOTAL_PROBABILITY = 1.02

Functions = Mapping[str, Function]


def read_model(element: Element, functions: Functions) -> Model:
    """Read a `<model>`."""
    attributes = element.attributes("trigger", optional=("blocking", "id", "name", "type"))
    return Model(
        triggers=tuple(map(template, _TRIGGER.findall(attributes["trigger"]))),
        rules=tuple(_rule(child, functions) for child in element.children("rule")),
        blocking=flag(element, attributes, "blocking", default=False),
        location=element.location,
    )


def _rule(element: Element, functions: Functions) -> Rule:
    attributes = element.attributes(optional=("id", "priority"))
    name = attributes.get("id") or f"{Path(element.location.file).stem}:{element.location.line}"
    priority = attributes.get("priority", "1")
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", priority):
        element.fail(
            f"priority '{priority}' is not a whole number; 1 is the default and 2 is weaker"
        )
    children = [
        (case, list(case.children("condition", "effect"))) for case in element.children("case")
    ]
    is_utility = any(
        "util" in part.attributes(optional=("prob", "util"))
        for _, parts in children
        for part in parts
        if part.tag == "effect"
    )
    cases = tuple(
        _case(case, parts, Reason(name, index, *case.location), is_utility, functions)
        for index, (case, parts) in enumerate(children, start=1)
    )
    return rule(name, cases, is_utility, int(priority), element.location)


def _case(
    element: Element, parts: list[Element], reason: Reason, is_utility: bool, functions: Functions
) -> Case:
    element.attributes()
    conditions = [part for part in parts if part.tag == "condition"]
    if len(conditions) > 1:
        conditions[1].fail("a case has one <condition>; put all the tests in the first")
    effects = tuple(_effect(part, is_utility, functions) for part in parts if part.tag == "effect")
    total = sum(effect.weight for effect in effects if isinstance(effect.weight, float))
    if not is_utility and total > _MAX_TOTAL_PROBABILITY:
        element.fail(
            f"the probabilities of this case add up to {total:g}; give each effect a prob, "
            "or put assignments that happen together in one <effect>"
        )
    return Case(_condition(conditions[0], functions) if conditions else All(()), effects, reason)


def _condition(element: Element, functions: Functions) -> Condition:
    if element.tag == "if":
        attributes = element.attributes("var", optional=("value", "var2", "relation"))
        if "value" not in attributes and "var2" not in attributes:
            element.fail("<if> needs the attribute 'value' or 'var2'")
        relation = _relation(element, attributes)
        value = _value(element, attributes, functions)
        return Test(_variable(element, attributes), relation, value, element.location)
    attributes = element.attributes(optional=("operator",) if element.tag == "condition" else ())
    default = "and" if element.tag == "condition" else element.tag
    operator = choice(element, "operator", attributes.get("operator", default), _OPERATORS)
    children = tuple(_condition(child, functions) for child in element.children("if", *_OPERATORS))
    if len(children) == 1 and operator in ("and", "or"):
        return children[0]
    return _OPERATORS[operator](children) if children else All(())


def _effect(element: Element, is_utility: bool, functions: Functions) -> Effect:
    attributes = element.attributes(optional=("prob", "util"))
    if is_utility and attributes.keys() != {"util"}:
        element.fail("in a utility rule every effect has 'util' and none has 'prob'")
    weight = _weight(element, attributes.get("util" if is_utility else "prob", "1"), functions)
    if not is_utility and isinstance(weight, float) and weight < 0:
        element.fail(f"the probability {weight:g} is negative; did you mean 'util'?")
    setters = tuple(_setter(child, functions) for child in element.children("set", "clear"))
    return Effect(setters, weight, element.location)


def _weight(element: Element, text: str, functions: Functions) -> float | Expression:
    if (value := parse(text)).kind is Kind.NUMBER and abs(value.number) <= MAX_MAGNITUDE:
        return value.number
    try:
        expression = parse_expression(text, functions)
    except InputError as error:
        element.fail(str(error))
    if expression.names or expression.functions:
        return expression
    constant: float | None = expression.evaluate({})
    return (
        element.fail(f"'{text[:80]}' is too large or undefined") if constant is None else constant
    )


def _setter(element: Element, functions: Functions) -> Setter:
    optional = ("value", "var2", "relation", "exclusive") if element.tag == "set" else ()
    attributes = element.attributes("var", optional=optional)
    if "value" in attributes:
        attributes["value"] = marked(" ".join(attributes["value"].split()))
    return Setter(
        _variable(element, {"var": attributes["var"].removesuffix("'")}),
        _value(element, attributes, functions),
        negated=_relation(element, attributes) == "!=",
        exclusive=flag(element, attributes, "exclusive", default=True),
        location=element.location,
    )


def _variable(element: Element, attributes: Mapping[str, str]) -> Template:
    list(element.children())
    return template(attributes["var"] or element.fail("'var' is empty"))


def _value(element: Element, attributes: Mapping[str, str], functions: Functions) -> Formula:
    if "var2" not in attributes:
        return formula(attributes.get("value", "None"), functions)
    if "value" in attributes:
        element.fail("give 'value' or 'var2', not both")
    return formula(f"{{{attributes['var2']}}}")


def _relation(element: Element, attributes: Mapping[str, str]) -> str:
    name = choice(element, "relation", attributes.get("relation", "="), [*RELATIONS, *SYNONYMS])
    return SYNONYMS.get(name, name)


def flag(element: Element, attributes: Mapping[str, str], name: str, *, default: bool) -> bool:
    """Read an attribute that is true or false."""
    return choice(element, name, attributes.get(name, str(default)), ("true", "false")) == "true"


def choice(element: Element, name: str, text: str, choices: Collection[str]) -> str:
    """Return an attribute's text in lower case, if it is one of the choices."""
    if text.lower() not in choices:
        element.fail(f"{name} cannot be '{text}'{suggestion(text, choices)}")
    return text.lower()
