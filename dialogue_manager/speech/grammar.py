"""Reads a domain's grammar: what may be said, and the act that each phrase stands for.

The format is the part of JSGF that describes a finite language.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, NoReturn

from dialogue_manager.errors import DomainError, InputError, Location, suggestion
from dialogue_manager.files import read_text
from dialogue_manager.resources import domain_path

FILE_NAME = "grammar.jsgf"
MAX_PHRASES = 20_000
MAX_WORDS = 30
MAX_DEPTH = 30
STOP = "Stop"

_TOKEN = re.compile(
    r"(?P<skip>\s+|//.*|/\*[\s\S]*?\*/|#JSGF[^;\n]*;)"
    r"|<[^<>\s]+>|\{[^{}\n]*\}|[^\s<>{}()\[\]|;=*+/\\\"]+|.",
    re.IGNORECASE,
)
_CLOSERS = {"(": ")", "[": "]"}

Grammar = Mapping[str, str]
"""Each phrase with its act, shortest phrase first."""


def normalise(text: str) -> str:
    """Return words as phrases are kept: in lower case, with no punctuation but apostrophes."""
    text = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    kept = (c if c == "'" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return " ".join("".join(kept).split())


def grammar_path(domain: str | Path) -> Path:
    """Return the grammar file that lies beside a domain's top file."""
    path = domain_path(domain).with_name(FILE_NAME)
    if not path.is_file():
        raise InputError(f"the domain has no grammar, so it takes only typed input: add {path}")
    return path


def read_grammar(path: Path) -> Grammar:
    """Return all that a grammar file can produce."""
    return _Reader(path).read()


def stop_word(grammar: Grammar) -> str | None:
    """Return the word that is listened for while the robot speaks: the commonest way to stop it."""
    words = Counter(w for phrase, act in grammar.items() if act == STOP for w in phrase.split())
    return next((word for word, _ in words.most_common() if grammar.get(word) == STOP), None)


def times_said(word: str | None, speaking: bool | str) -> int:
    """Return how many of the robot's words, if they are known, begin like the stop word."""
    words = normalise(speaking).split() if isinstance(speaking, str) else []
    return sum(each.startswith(word) for each in words) if word else 0


class _Token(NamedTuple):
    text: str
    line: int


class _Reader:
    """Expands each rule as it is read, so a rule can use only those above it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._rules: dict[str, set[str]] = {}
        self._tokens: list[_Token] = []
        self._line = line = 1
        for match in _TOKEN.finditer(read_text(path)):
            if not match["skip"]:
                self._tokens.append(_Token(match[0], line))
            line += match[0].count("\n")
        self._tokens = [_Token("", line), *reversed(self._tokens)]

    def read(self) -> Grammar:
        acts: dict[str, str] = {}
        if self._peek() == "grammar":
            self._take()
            self._take()
            self._expect(";")
        while self._peek():
            public = self._peek().lower() == "public" and self._take()
            phrases = self._rule()
            if public:
                self._publish(phrases, acts)
            self._expect(";")
        if not acts:
            self._fail("the grammar has no public rule, such as: public <stop> = stop {Stop};")
        return {phrase: acts[phrase] for phrase in sorted(acts, key=lambda p: (len(p), p))}

    def _rule(self) -> set[str]:
        name = self._take()
        if not re.fullmatch("<.+>", name):
            self._fail(f"expected a rule's name in angle brackets, but found '{name}'")
        if name in self._rules:
            self._fail(f"{name} is defined twice")
        self._expect("=")
        self._rules[name] = self._choice(0)
        self._limit(sum(map(len, self._rules.values())) // 10)
        return self._rules[name]

    def _publish(self, phrases: set[str], acts: dict[str, str]) -> None:
        tag = self._take()
        if not (tag.startswith("{") and (act := tag[1:-1].strip())):
            self._fail("a public rule ends with its act in braces, such as {Stop}")
        if "" in phrases:
            self._fail("everything in this rule is optional, so silence would match it")
        for phrase in sorted(phrases):
            if acts.setdefault(phrase, act) != act:
                self._fail(f"'{phrase}' is both {acts[phrase]} and {act}")
        self._limit(len(acts))

    def _choice(self, depth: int) -> set[str]:
        if depth > MAX_DEPTH:
            self._fail(f"brackets are nested more than {MAX_DEPTH} deep")
        phrases = self._sequence(depth)
        while self._peek() == "|":
            self._take()
            phrases = phrases | self._sequence(depth)
            self._limit(len(phrases))
        return phrases

    def _sequence(self, depth: int) -> set[str]:
        phrases = self._item(depth)
        while self._peek()[:1] not in ("", "|", ")", "]", ";", "{"):
            endings = self._item(depth)
            self._limit(len(phrases) * len(endings))
            phrases = {f"{start} {end}".strip() for start in phrases for end in endings}
            if max(phrase.count(" ") for phrase in phrases) >= MAX_WORDS:
                self._fail(f"a phrase has more than {MAX_WORDS} words")
        return phrases

    def _item(self, depth: int) -> set[str]:
        token = self._take()
        if token in _CLOSERS:
            phrases = self._choice(depth + 1)
            self._expect(_CLOSERS[token])
            return phrases | {""} if token == "[" else phrases
        if token == "public" and self._peek().startswith("<"):
            self._fail("the rule before this one lacks its ';'")
        if re.fullmatch("<.+>", token):
            if token not in self._rules:
                self._fail(f"no rule above is called {token}{suggestion(token, self._rules)}")
            return self._rules[token]
        if token in ("*", "+", "/"):
            self._fail(f"'{token}' is not supported: a grammar has no repeats and no weights")
        if not normalise(token):
            self._fail(f"expected a word, but found {_shown(token)}")
        return {normalise(token)}

    def _peek(self) -> str:
        return self._tokens[-1].text

    def _take(self) -> str:
        token, self._line = self._tokens.pop() if self._peek() else self._tokens[-1]
        return token

    def _expect(self, wanted: str) -> None:
        if (token := self._take()) != wanted:
            self._fail(f"expected '{wanted}', but found {_shown(token)}")

    def _limit(self, count: int) -> None:
        if count > MAX_PHRASES:
            self._fail(f"the grammar grows past {MAX_PHRASES:,} phrases here")

    def _fail(self, problem: str) -> NoReturn:
        raise DomainError(Location(str(self._path), self._line), problem)


def _shown(token: str) -> str:
    return f"'{token}'" if token else "the end of the file"
