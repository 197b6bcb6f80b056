"""Reduces an utterance to its words, for the relation `says`."""

import re
import unicodedata
from functools import lru_cache

from dialogue_manager.rules.regexes import SLOT
from dialogue_manager.rules.values import Value, string

# Anything but a letter, digit or space. The point or comma inside a number stays.
_MARK = re.compile(r"(?!(?<=\d)[.,]\d)[^\w\s]|_")
_JOINER = re.compile(rf"{SLOT.pattern}|['\u2019-]")


@lru_cache(1024)
def words(value: Value) -> Value:
    """Return the text with punctuation as spaces, symbols as words, and one space between words."""
    return string(" ".join(_MARK.sub(_spaced, value.text).split()))


@lru_cache(4096)
def words_pattern(source: str) -> str:
    """Return a pattern whose apostrophes and hyphens match what `words` makes of them."""
    return _JOINER.sub(lambda match: match[0] if match[1] else " ", source)


def _spaced(mark: re.Match[str]) -> str:
    kind = unicodedata.category(mark[0])[0]
    return {"M": mark[0], "S": f" {mark[0]} "}.get(kind, " ")
