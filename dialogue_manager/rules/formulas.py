"""The `value` of a test or assignment: a template, a sum, a set or a function call.

What a formula does is settled by the author's text alone. The values that fill it are only data.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from dialogue_manager.errors import InputError
from dialogue_manager.rules.expressions import parse_expression
from dialogue_manager.rules.functions import Function, call
from dialogue_manager.rules.regexes import SLOT, reveal
from dialogue_manager.rules.templates import DELIMITERS, Bindings, Template, is_pattern, template
from dialogue_manager.rules.trees import parse_trees
from dialogue_manager.rules.values import (
    NONE,
    Kind,
    Value,
    collection,
    equal,
    join,
    member_texts,
    parse,
    set_of,
    string,
    verbatim,
)

_CALL = re.compile(r"(\w+)\((.*)\)", re.DOTALL)
_GRAPH_SYNTAX = frozenset("[]>|")
_NOT_IN_A_SUM = frozenset(DELIMITERS + "?|_'")


@dataclass(frozen=True)
class Formula:
    """Text with slots. Make one with `formula`."""

    source: str

    @cached_property
    def template(self) -> Template:
        return template(self.source)

    @cached_property
    def slots(self) -> tuple[str, ...]:
        return self.template.slots

    @cached_property
    def _constant(self) -> Value:
        return authored(self.source)

    def evaluate(self, bindings: Bindings) -> Value | None:
        """Return the value, or None if a slot is empty."""
        if not self.slots:
            return self._constant
        for slot in self.slots:
            if bindings.get(slot, NONE) is NONE:
                return None
        return self._filled(bindings)

    def _filled(self, bindings: Bindings) -> Value:
        return _value_of(self.template.fill(bindings))


class _Copy(Formula):
    def _filled(self, bindings: Bindings) -> Value:
        value = bindings[self.slots[0]]
        return set_of([value]) if value.kind is Kind.SET else value


class _Graph(Formula):
    """`[see object>{x}]`. Only a graph may bring structure into it."""

    def _filled(self, bindings: Bindings) -> Value:
        filled = self.template.fill(bindings)
        labels = (bindings[slot] for slot in self.slots if bindings[slot].kind is not Kind.GRAPH)
        is_clean = all(_GRAPH_SYNTAX.isdisjoint(label.text) for label in labels)
        return _value_of(filled) if is_clean else string(filled.text)


class _Collection(Formula):
    """`[{a}, {b}]`. Filled a member at a time, so that a comma in the data splits nothing."""

    @cached_property
    def _members(self) -> list[Formula]:
        masked = SLOT.sub(lambda slot: "_" * len(slot[0]), self.source)
        return [formula(member) for member in member_texts(self.source, masked)]

    def _filled(self, bindings: Bindings) -> Value:
        return collection([member.evaluate(bindings) or NONE for member in self._members])


class _Sum(Formula):
    """Arithmetic on numbers; else, if written without spaces, `+` joins and `-` removes."""

    @cached_property
    def _skeleton(self) -> str:
        return SLOT.sub("(1)", self.source)

    @cached_property
    def is_arithmetic(self) -> bool:
        try:
            constant = not parse_expression(self._skeleton).names
        except InputError:
            return False
        return constant and self._skeleton.strip("() ") != "1"

    @cached_property
    def is_tight(self) -> bool:
        text = SLOT.sub("", self.source)
        return ("+" in text or "-" in text) and _NOT_IN_A_SUM.isdisjoint(text)

    def _filled(self, bindings: Bindings) -> Value:
        filled = self.template.fill(bindings)
        if self.is_arithmetic and all(bindings[slot].kind is Kind.NUMBER for slot in self.slots):
            return _computed(filled.text)
        if not self.is_tight or _NOT_IN_A_SUM.isdisjoint(filled.text):
            return _value_of(filled)
        result, sign = NONE, "+"
        for piece in re.findall(r"[-+]|(?:\{[^{}]+\}|[^-+])+", self.source):
            if piece in "+-":
                sign = piece
                continue
            kind = _Copy if SLOT.fullmatch(piece) else Formula
            operand = kind(piece).evaluate(bindings) or NONE
            result = join(result, operand) if sign == "+" else _without(result, operand)
        return result


@dataclass(frozen=True)
class Call(Formula):
    """A call to a registered function."""

    function: Function = field(hash=False)
    arguments: tuple[Template, ...]

    def evaluate(self, bindings: Bindings) -> Value | None:
        filled = [argument.fill(bindings) for argument in self.arguments]
        if any(argument.slots for argument in filled):
            return None
        return call(self.function, [argument.text for argument in filled])


def formula(source: str, functions: Mapping[str, Function] | None = None) -> Formula:
    """Return the formula that a domain's author means by a text."""
    called = _CALL.fullmatch(source)
    if called and functions and called[1] in functions:
        return Call(source, functions[called[1]], tuple(map(template, _arguments(called[2]))))
    if not SLOT.search(source):
        return Formula(source)
    if SLOT.fullmatch(source):
        return _Copy(source)
    if parse_trees(source):
        return _Graph(source)
    if source[0] + source[-1] == "[]" and not is_pattern(SLOT.sub("", source)):
        return _Collection(source)
    total = _Sum(source)
    return total if total.is_tight or total.is_arithmetic else Formula(source)


@lru_cache(4096)
def authored(source: str) -> Value:
    """Return the value of text in a domain file, where wildcards make a pattern."""
    value = parse(source)
    is_literal = not is_pattern(source) or (value.kind is Kind.GRAPH and "*" not in source)
    return value if is_literal else string(source, pattern=source)


@lru_cache(2048)
def _value_of(filled: Template) -> Value:
    if filled.is_plain:
        return verbatim(filled.text)
    if parse_trees(filled.source) and not {"*", "{"} & set(filled.source):
        return parse(reveal(filled.source))
    return string(filled.text, pattern=filled.source)


@lru_cache(1024)
def _computed(text: str) -> Value:
    try:
        result = parse_expression(text).evaluate({})
    except InputError:
        result = None
    return string(text) if result is None else parse(repr(round(result, 10)))


def _without(whole: Value, item: Value) -> Value:
    return collection([part for part in whole.parts if not equal(part, item)])


def _arguments(text: str) -> list[str]:
    arguments, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += character
    return [argument.strip() for argument in arguments] if text.strip() else []
