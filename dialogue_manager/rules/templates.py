"""Templates: text with slots, wildcards and alternatives, which can be matched and filled."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Any
from weakref import WeakValueDictionary

import re2

from dialogue_manager.errors import LimitError
from dialogue_manager.rules.regexes import SLOT, protect, reveal, translate
from dialogue_manager.rules.trees import Tree, parse_trees
from dialogue_manager.rules.values import NONE, Value, verbatim

Bindings = Mapping[str, Value]

MAX_MATCHES = 100
MAX_SLOTS = 50
MAX_FILLED = 50_000
DELIMITERS = " \t\r\n,.!?:;()[]"
_DELIMITER = r"[ \t\r\n,.!?:;()\[\]]"
_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
# A domain's own patterns stay compiled, however many there are.
_IN_USE: "WeakValueDictionary[str, Template]" = WeakValueDictionary()


class Template:
    """Plain text, which matches itself in any letter case. Make one with `template`."""

    is_plain = True
    slots: tuple[str, ...] = ()

    def __init__(self, source: str) -> None:
        self.source = source
        self.text = reveal(source)
        self._folded = self.text.casefold()

    def __repr__(self) -> str:
        return self.text

    def match(self, text: str) -> Bindings | None:
        """Return the captures if the whole text matches."""
        return {} if text.strip().casefold() == self._folded else None

    def search(self, subject: Value) -> Iterable[Bindings]:
        """Return the captures of each match that lies between word boundaries."""
        text, wanted = subject.text.strip().casefold(), self._folded
        start = text.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            bounded = text[start - 1 : start] in DELIMITERS and text[end : end + 1] in DELIMITERS
            if bounded or (len(wanted) == 1 and wanted in DELIMITERS):
                return ({},)
            start = text.find(wanted, start + 1)
        return ()

    def fill(self, bindings: Bindings) -> "Template":
        """Put values in the slots. A slot bound to None stays empty."""
        if not self.slots:
            return self
        source = self.source
        for slot in self.slots:
            value = bindings.get(slot, NONE)
            if value is not NONE:
                source = source.replace(f"{{{slot}}}", value.pattern or protect(value.text))
                if len(source) > MAX_FILLED:
                    raise LimitError(f"'{self.text[:40]}' grows past {MAX_FILLED:,} characters")
        return template(source)


class Pattern(Template):
    """A template with slots or wildcards. RE2 matches it in time linear in the text."""

    is_plain = False

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._captures = SLOT.findall(source)
        if len(self._captures) > MAX_SLOTS:
            raise LimitError(f"'{self.text[:40]}' has more than {MAX_SLOTS} slots")
        self.slots = tuple(dict.fromkeys(self._captures))
        self._compiled: dict[tuple[int, bool], Any] = {}

    @cached_property
    def _translation(self) -> tuple[str, str]:
        return translate(self.source)

    @lru_cache(1024)  # noqa: B019 - `template` keeps patterns alive anyway
    def _match(self, text: str) -> Bindings | None:
        found = self._balanced(text.strip(), whole=True)
        return found[0] if found else None

    def match(self, text: str) -> Bindings | None:
        return self._match(text)

    def search(self, subject: Value) -> Iterable[Bindings]:
        return self._balanced(subject.text.strip(), whole=False)

    def _balanced(self, text: str, *, whole: bool) -> list[Bindings]:
        """Match, making slots lazy from the left until no capture splits a bracketed term."""
        if self._translation[1] not in text.casefold():
            return []
        found: list[list[str]] = []
        for lazy in range(len(self._captures) + 1):
            regex = self._regex(lazy, whole=whole)
            found = list(islice(self._scan(regex, text.encode(), whole=whole), MAX_MATCHES))
            if all(_is_balanced(capture) for captures in found for capture in captures):
                break
        return [
            {
                slot: verbatim(capture)
                for slot, capture in zip(self._captures, captures, strict=False)
                if capture
            }
            for captures in found
        ]

    def _scan(self, regex: Any, text: bytes, *, whole: bool) -> Iterator[list[str]]:  # noqa: ANN401
        position = 0
        while match := regex.fullmatch(text) if whole else regex.search(text, position):
            captures = match.groups(b"")[1:] if self.slots else ()
            yield [capture.decode(errors="replace").strip() for capture in captures]
            if whole or not self.slots or match.end(1) >= len(text):
                return
            position = max(match.end(1), position + 1)

    def _regex(self, lazy: int, *, whole: bool) -> Any:  # noqa: ANN401
        if (lazy, whole) not in self._compiled:
            body = self._translation[0].replace("(.+)", "(.+?)", lazy)
            frame = "({})" if whole else f"(?:^|{_DELIMITER})({{}})(?:$|{_DELIMITER})"
            try:
                regex = re2.compile(frame.format(body).encode(), _OPTIONS)
            except re2.error:
                # As in OpenDial, text such as "*+" that is no valid pattern stands for itself.
                literal = translate(protect(self.text)).regex
                regex = re2.compile(frame.format(literal).encode(), _OPTIONS)
            self._compiled[lazy, whole] = regex
        return self._compiled[lazy, whole]


class GraphPattern(Pattern):
    """A tree of templates, found anywhere in a graph. The relation `+` means any descendant."""

    def __init__(self, source: str, root: Tree) -> None:
        super().__init__(source)
        self._root = root
        # As in OpenDial, a slot in an attribute matches anything and binds nothing.
        named = [text for node in root.nodes() for text in (node.label, *dict(node.children))]
        self.slots = tuple(dict.fromkeys(slot for text in named for slot in SLOT.findall(text)))

    def search(self, subject: Value) -> Iterable[Bindings]:
        nodes = [node for tree in subject.trees for node in tree.nodes()]
        known: dict[tuple[int, int], list[Bindings]] = {}
        found = (bindings for node in nodes for bindings in _match_tree(self._root, node, known))
        return list(islice(found, MAX_MATCHES))


def is_pattern(source: str) -> bool:
    """Tell whether a text has slots, wildcards, alternatives or optional parts."""
    return "*" in source or "|" in source or ")?" in source or bool(SLOT.search(source))


@lru_cache(2048)
def template(source: str) -> Template:
    """Return the template that a domain's author means by a text."""
    if (known := _IN_USE.get(source)) is not None:
        return known
    if len(trees := parse_trees(source)) == 1:
        return _IN_USE.setdefault(source, GraphPattern(source, trees[0]))
    return _IN_USE.setdefault(source, Pattern(source)) if is_pattern(source) else Template(source)


def _is_balanced(text: str) -> bool:
    return all(
        text.count(opening) == text.count(closing) for opening, closing in ("()", "[]", "{}")
    )


def _match_tree(
    pattern: Tree, node: Tree, known: dict[tuple[int, int], list[Bindings]]
) -> list[Bindings]:
    """Match at one node. `known` keeps nested `+` relations from taking exponential time."""
    if (pair := (id(pattern), id(node))) in known:
        return known[pair]
    attributes = dict(node.attributes)
    label = template(pattern.label).match(node.label)
    if label is None or any(
        name not in attributes or template(wanted).match(attributes[name]) is None
        for name, wanted in pattern.attributes
    ):
        return known.setdefault(pair, [])
    choices = [
        list(islice(_match_edge(relation, child, node, known), MAX_MATCHES))
        for relation, child in pattern.children
    ]
    known[pair] = [
        {slot: value for part in (label, *parts) for slot, value in part.items()}
        for parts in islice(product(*choices), MAX_MATCHES)
    ]
    return known[pair]


def _match_edge(
    relation: str, pattern: Tree, node: Tree, known: dict[tuple[int, int], list[Bindings]]
) -> Iterator[Bindings]:
    if relation == "+":
        for descendant in node.descendants():
            yield from _match_tree(pattern, descendant, known)
        return
    for name, child in node.children:
        if (captured := template(relation).match(name)) is not None:
            yield from ({**captured, **found} for found in _match_tree(pattern, child, known))
