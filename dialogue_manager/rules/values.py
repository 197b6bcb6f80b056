"""The values of state variables, and how text becomes one."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from unicodedata import normalize

from dialogue_manager.rules.trees import Tree, parse_trees

NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_SIGNED_NUMBER = re.compile(rf"[-+]?{NUMBER}")
_MEMBER = re.compile(r"[\w\s\-/.^=]+|(?=\()")
RESERVED = "\N{INVISIBLE SEPARATOR}"  # marks an entity in a wording; no input keeps it
_EXACT_DIGITS = 15
_CACHED_VALUES = 2048


class Kind(Enum):
    """The type of a value."""

    NONE = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    STRING = auto()
    ARRAY = auto()
    SET = auto()
    GRAPH = auto()


@dataclass(eq=False, slots=True)
class Value:
    """A value, never changed once made.

    Values hash by identity, which keeps the engine's caches fast. Two entries of a table are
    the same if their `key` is; a condition compares with `equal`.
    """

    kind: Kind
    text: str
    key: Hashable
    number: float = 0.0
    items: tuple["Value", ...] = ()
    trees: tuple[Tree, ...] = ()
    pattern: str = ""  # set only on text that a domain's author wrote as a pattern

    def __repr__(self) -> str:
        return self.text

    @property
    def parts(self) -> tuple["Value", ...]:
        """A set's members, an array's numbers, a graph's labels or a string's words."""
        if self.kind is Kind.STRING:
            return tuple(map(verbatim, self.text.split()))
        if self.kind is Kind.GRAPH:
            return tuple(verbatim(node.label) for tree in self.trees for node in tree.nodes())
        return self.items

    @property
    def length(self) -> int:
        if self.kind in (Kind.NUMBER, Kind.BOOLEAN):
            return 1
        return len(self.text if self.kind is Kind.STRING else self.parts)


NONE = Value(Kind.NONE, "None", None)
_CONSTANTS = {
    "none": NONE,
    "true": Value(Kind.BOOLEAN, "true", "true"),
    "false": Value(Kind.BOOLEAN, "false", "false"),
}


def equal(first: Value, second: Value) -> bool:
    """Compare as a condition does: text ignoring case, numbers within a millionth."""
    return first.key == second.key or (
        first.kind is Kind.NUMBER is second.kind and abs(first.number - second.number) < 1e-6
    )


@lru_cache(_CACHED_VALUES)
def parse(text: str) -> Value:
    """Return the value that a text spells, in its usual printed form."""
    if constant := _CONSTANTS.get(text.lower()):
        return constant
    if _is_number(text):
        value = number(float(text))
        is_code = text[0] == "0" and text[1:2].isdigit()
        return _spelled(value, text) if is_code else value
    if not (text.startswith("[") and text.endswith("]")):
        return string(text)
    entries = [entry.strip() for entry in text[1:-1].split(",")]
    if all(map(_is_number, entries)):
        return array(map(parse, entries))
    if trees := parse_trees(text):
        printed = "".join(tree.printed() for tree in trees)
        return Value(Kind.GRAPH, printed, printed, trees=trees)
    return set_of(map(parse, member_texts(text)))


@lru_cache(_CACHED_VALUES)
def verbatim(text: str) -> Value:
    """Return a value that keeps the spelling of what someone said: `2.50`, `none`, `[a|b]`."""
    value = parse(text.strip())
    if value.text == text:
        return value
    if value.kind is Kind.NUMBER:
        return _spelled(value, text.strip())
    if sorted("".join(value.text.lower().split())) == sorted("".join(text.lower().split())):
        return string(text) if value is NONE else replace(value, text=text)
    return string(text)


def tidied(text: str) -> str:
    """Return text in one spelling for what looks the same: accents composed, spaces plain."""
    return normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").replace(RESERVED, "")


def from_python(thing: object) -> Value:
    """Return the value for text, a number, a boolean, a list, a set or None."""
    if not isinstance(thing, list | tuple | set | frozenset):
        return parse(str(thing).strip())
    is_set = isinstance(thing, set | frozenset)
    items = [from_python(item) for item in (sorted(thing, key=str) if is_set else thing)]
    return set_of(items) if is_set else collection(items)


def string(text: str, pattern: str = "") -> Value:
    """Return text as a string, whatever it looks like."""
    return Value(Kind.STRING, text, text.strip().casefold(), pattern=pattern)


def number(amount: float) -> Value:
    """Return a number, printed as OpenDial prints it."""
    rounded = amount if abs(amount) > 1e12 else math.floor(amount * 10_000 + 0.5) / 10_000
    if rounded == 0 or 0.001 <= abs(rounded) < 1e7:
        text = f"{rounded:.4f}".rstrip("0").rstrip(".")
    else:
        digits, exponent = f"{rounded:.14E}".split("E")
        digits = digits.rstrip("0")
        text = f"{digits}{'0' if digits.endswith('.') else ''}E{int(exponent)}"
    return Value(Kind.NUMBER, text, amount, number=amount)


def array(numbers: Iterable[Value]) -> Value:
    """Return an array of numbers."""
    items = tuple(numbers)
    text = f"[{','.join(item.text for item in items)}]"
    return Value(Kind.ARRAY, text, tuple(item.number for item in items), items=items)


def collection(items: Sequence[Value]) -> Value:
    """Return what square brackets round these items would spell: an array, or else a set."""
    is_array = items and all(item.kind is Kind.NUMBER for item in items)
    return array(items) if is_array else set_of(items)


def set_of(values: Iterable[Value]) -> Value:
    """Return a set. Sets and arrays among the values give their members; None gives nothing."""
    members: dict[Hashable, Value] = {}
    for value in values:
        for member in value.items if value.kind in (Kind.SET, Kind.ARRAY) else (value,):
            if member is not NONE:
                members.setdefault(member.key, member)
    return _interned_set(tuple(members.values()))


def join(first: Value, second: Value) -> Value:
    """Put two values together, as `+` and incremental input do."""
    kinds = {first.kind, second.kind}
    if Kind.NONE in kinds:
        return first if second is NONE else second
    if kinds == {Kind.ARRAY}:
        return array(first.items + second.items)
    if kinds & {Kind.SET, Kind.ARRAY}:
        return set_of((first, second))
    if Kind.STRING in kinds:
        return verbatim(f"{first.text} {second.text}")
    return _join_alike(first, second) if len(kinds) == 1 else NONE


def member_texts(text: str, masked: str = "") -> Iterator[str]:
    """Split the text of a set into its members, each with its tail in parentheses.

    The cuts follow `masked`, a text of the same length, if there is one.
    """
    masked = masked or text
    closing, opened = {}, []
    for index, character in enumerate(masked):
        if character == "(":
            opened.append(index)
        elif character == ")" and opened:
            closing[opened.pop()] = index + 1
    end = 0
    while match := _MEMBER.search(masked, end):
        end = closing.get(match.end(), match.end())
        if member := text[match.start() : end].strip():
            yield member
        end = max(end, match.start() + 1)


def _join_alike(first: Value, second: Value) -> Value:
    if first.kind is Kind.NUMBER:
        return parse(repr(first.number + second.number))
    if first.kind is Kind.BOOLEAN:
        return first if first.key == "false" else second
    return parse(first.text + second.text)


@lru_cache(_CACHED_VALUES)
def _interned_set(members: tuple[Value, ...]) -> Value:
    text = f"[{', '.join(member.text for member in members)}]"
    return Value(Kind.SET, text, frozenset(member.key for member in members), items=members)


def _is_number(text: str) -> bool:
    # A longer run of digits is an identifier: as a float it would equal its neighbours.
    too_long = len(text) > _EXACT_DIGITS and text.isdigit()
    return not too_long and bool(_SIGNED_NUMBER.fullmatch(text)) and math.isfinite(float(text))


def _spelled(value: Value, text: str) -> Value:
    return Value(Kind.NUMBER, text, text, number=value.number)
