"""Translates the pattern syntax of domains into regular expressions for RE2."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

SLOT = re.compile(r"\{([^{}]+)\}")
_TOKEN = re.compile(r"\{[^{}]+\}|\)\?|\\.|[^\W_]+|.", re.DOTALL)

# Text that fills a slot is data. Its special characters travel as Unicode non-characters, so
# that no later step can take them for syntax.
_SPECIAL = "*|{}()[]+$\\?> "
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_SPECIAL)))
_PROTECT = str.maketrans(_SPECIAL, _STAND_INS)
_REVEAL = str.maketrans(_STAND_INS, _SPECIAL)


def protect(text: str) -> str:
    """Return text that stands for itself inside a template."""
    return text.translate(_PROTECT)


def reveal(text: str) -> str:
    """Undo `protect`."""
    return text if text.isascii() else text.translate(_REVEAL)


class Translation(NamedTuple):
    """A regular expression whose captures are written `(.+)`, and text every match contains."""

    regex: str
    required: str


class _Item(NamedTuple):
    regex: str
    optional: bool = False
    literal: str = ""


_SPACE = _Item(" ")
_STAR = _Item(".*")
_CAPTURE = _Item("(.+)")


@dataclass
class _Group:
    alternatives: list[list[_Item]] = field(default_factory=lambda: [[]])

    def regex(self) -> str:
        return "|".join(map(_sequence, self.alternatives))


def translate(pattern: str) -> Translation:
    """Translate a pattern."""
    tokens = _TOKEN.findall(re.sub(" +", " ", pattern.replace("{}", "")))
    paired = _paired_parentheses(tokens)
    groups = [_Group()]
    for index, token in enumerate(tokens):
        if index in paired and token == "(":
            groups.append(_Group())
        elif index in paired:
            closed = _close(groups.pop(), optional=token == ")?")
            groups[-1].alternatives[-1] += closed
        elif token == "|":
            groups[-1].alternatives.append([])
        else:
            groups[-1].alternatives[-1].append(_item(token))
    first, *others = groups[0].alternatives
    words = [item.literal for item in first if item.literal.isascii()]
    # In \pL or \x41 the letters are no literal text.
    required = (
        "" if others or re.search(r"\\[pPx0-7]", pattern) else max(words, key=len, default="")
    )
    return Translation(groups[0].regex(), required.lower())


def _paired_parentheses(tokens: list[str]) -> set[int]:
    paired, opened = set(), []
    for index, token in enumerate(tokens):
        if token == "(":
            opened.append(index)
        elif token in (")", ")?") and opened:
            paired |= {opened.pop(), index}
    return paired


def _close(group: _Group, *, optional: bool) -> list[_Item]:
    if optional or len(group.alternatives) > 1:
        return [_Item(f"(?:{group.regex()})", optional)]
    return [_item("("), *group.alternatives[0], _item(")")]


def _item(token: str) -> _Item:
    if token in (" ", "*"):
        return _SPACE if token == " " else _STAR
    if token[0] == "{" and len(token) > 1:
        return _CAPTURE
    if token in ("+", "$") or token[0] == "\\":
        return _Item(token)
    text = reveal(token)
    escaped = "".join(c if c.isalnum() or not c.isascii() else f"\\x{ord(c):02x}" for c in text)
    return _Item(escaped, literal=text if text.isalnum() else "")


def _sequence(items: list[_Item]) -> str:
    """Join items, letting each optional one take a neighbouring space with it."""
    items = list(items)
    if items[:2] == [_STAR, _SPACE]:
        items[0] = _Item(".*", optional=True)
    tail = ""
    if items[-2:] == [_SPACE, _STAR]:
        items[-2:], tail = [], "(?: .+)?"
    if any(item is not _SPACE and not item.optional for item in items):
        while len(items) > 2 and items[-1].optional and items[-2] is _SPACE:
            items[-2:], tail = [], f"(?: {items[-1].regex})?{tail}"
    pieces, index = [], 0
    while index < len(items):
        item, following = items[index], items[index + 1 : index + 3]
        if item.optional and following[:1] == [_SPACE]:
            pieces.append(f"(?:{item.regex} )?")
            index += 1
        elif item is not _SPACE or following != [_STAR, _SPACE]:
            pieces.append(item.regex + "?" * item.optional)
        index += 1
    return "".join(pieces) + tail
