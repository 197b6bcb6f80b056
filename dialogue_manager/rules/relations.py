"""The relations that a test can use, each between a variable's value and the test's value."""

from collections.abc import Callable

from dialogue_manager.rules.regexes import protect
from dialogue_manager.rules.templates import template
from dialogue_manager.rules.values import Kind, Value, equal
from dialogue_manager.rules.words import words, words_pattern

Relation = Callable[[Value, Value], bool]


def matches(actual: Value, wanted: Value) -> bool:
    """Tell whether a value equals another, or fits it if that is a pattern."""
    if wanted.pattern:
        return template(wanted.pattern).match(actual.text) is not None
    return equal(actual, wanted)


def _contains(whole: Value, part: Value) -> bool:
    if part.pattern:
        return bool(template(part.pattern).search(whole))
    if whole.kind is Kind.STRING:
        return bool(template(protect(part.text)).search(whole))
    if whole.kind is Kind.GRAPH:
        return bool(template(part.text).search(whole)) if part.trees else part.text in whole.text
    if whole.kind is Kind.ARRAY and part.kind is Kind.NUMBER:
        return any(abs(item.number - part.number) < 1e-4 for item in whole.items)
    members = (whole,) if whole.kind in (Kind.NUMBER, Kind.BOOLEAN) else whole.items
    return any(equal(member, part) for member in members)


def _says(utterance: Value, phrase: Value) -> bool:
    wanted = words_pattern(phrase.pattern) if phrase.pattern else protect(words(phrase).text)
    return utterance.kind is not Kind.NONE and bool(template(wanted).search(words(utterance)))


def _exceeds(first: Value, second: Value) -> bool:
    if first.kind is not second.kind or first.pattern or second.pattern:
        return False
    if first.kind is Kind.NUMBER:
        return first.number > second.number
    if first.kind is Kind.ARRAY:
        left, right = ([item.number for item in value.items] for value in (first, second))
        return (len(left), left) > (len(right), right)
    if first.kind is Kind.BOOLEAN:
        return (first.key, second.key) == ("true", "false")
    return first.kind is Kind.STRING and first.text > second.text


def _has_length(actual: Value, wanted: Value) -> bool:
    if wanted.pattern:
        return template(wanted.pattern).match(str(actual.length)) is not None
    return actual.length == (wanted.number if wanted.kind is Kind.NUMBER else wanted.length)


RELATIONS: dict[str, Relation] = {
    "=": matches,
    "!=": lambda actual, wanted: not matches(actual, wanted),
    ">": _exceeds,
    "<": lambda actual, wanted: _exceeds(wanted, actual),
    "contains": _contains,
    "!contains": lambda actual, wanted: not _contains(actual, wanted),
    "says": _says,
    "!says": lambda actual, wanted: not _says(actual, wanted),
    "in": lambda actual, wanted: not wanted.pattern and _contains(wanted, actual),
    "!in": lambda actual, wanted: not wanted.pattern and not _contains(wanted, actual),
    "length": _has_length,
}
SYNONYMS = {"equal": "=", "unequal": "!="}
