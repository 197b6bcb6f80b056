"""Graph values: labelled trees written as `[head|attribute:value relation>child]`."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

MAX_DEPTH = 50
_TOKEN = re.compile(r"[\[\]]|[^\s\[\]>]+>?|>")


class Tree(NamedTuple):
    """A node with its attributes and children, both sorted by name."""

    label: str
    attributes: tuple[tuple[str, str], ...]
    children: tuple[tuple[str, "Tree"], ...]

    def nodes(self) -> Iterator["Tree"]:
        yield self
        yield from self.descendants()

    def descendants(self) -> Iterator["Tree"]:
        for _, child in self.children:
            yield from child.nodes()

    def printed(self, *, as_root: bool = True) -> str:
        head = "|".join([self.label, *(f"{name}:{value}" for name, value in self.attributes)])
        edges = [f"{name}>{child.printed(as_root=False)}" for name, child in self.children]
        return f"[{' '.join([head, *edges])}]" if edges or as_root else head


def parse_trees(text: str) -> tuple[Tree, ...]:
    """Return the trees that a text spells side by side, or none if it is not a graph."""
    if ">" not in text or not text.startswith("["):
        return ()
    tokens = deque(_TOKEN.findall(text))
    trees = []
    try:
        while tokens:
            if tokens[0] != "[":
                return ()
            trees.append(_tree(tokens, 0))
    except (IndexError, ValueError):
        return ()
    return tuple(trees)


def _tree(tokens: deque[str], depth: int) -> Tree:
    bracketed = tokens[0] == "["
    if bracketed:
        tokens.popleft()
    head = tokens.popleft()
    if depth > MAX_DEPTH or head[-1] in "[]>":
        raise ValueError(head)
    label, *pairs = head.split("|")
    attributes = dict(pair.split(":", 1) for pair in pairs)
    children = {}
    while bracketed and (relation := tokens.popleft()) != "]":
        if len(relation) < 2 or not relation.endswith(">"):
            raise ValueError(relation)
        children[relation[:-1]] = _tree(tokens, depth + 1)
    return Tree(label, tuple(sorted(attributes.items())), tuple(sorted(children.items())))
