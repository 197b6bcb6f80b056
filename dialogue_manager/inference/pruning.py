"""Removes unlikely values, never more than 1% of a variable's mass."""

from itertools import compress

import numpy as np

from dialogue_manager.inference.network import CERTAIN, Node
from dialogue_manager.rules.priors import Array

_UNLIKELY = 0.01 - 1e-9
_NEGLIGIBLE = 1e-6


def prune(nodes: dict[int, Node], changed: set[int], spared: set[int]) -> None:
    """Prune the changed nodes in place, and cut the edges from any that become certain."""
    survivors: dict[int, list[bool]] = {}
    for number, original in nodes.items():
        node = original
        if survivors and not survivors.keys().isdisjoint(node.parents):
            node = _given(node, survivors)
        if len(node.values) > 1 and (number in changed or node is not original):
            keep = _worth_keeping(node, is_spared=number in spared)
            if not all(keep):
                survivors[number] = keep
                node = _restricted(node, keep)
        if node is not original:
            nodes[number] = node


def _worth_keeping(node: Node, *, is_spared: bool) -> list[bool]:
    if node.parents:
        # A value that is rare now may become likely once its parents are known.
        masses = node.table.reshape(-1, len(node.values)).max(axis=0).tolist()
    else:
        masses = node.table.tolist()
    small = [mass for mass in masses if mass < _UNLIKELY]
    # All or nothing, so that a long flat tail is never eaten away a little in each round.
    is_minor = not (node.parents or is_spared) and sum(small) <= 0.01
    floor = _UNLIKELY if is_minor else _NEGLIGIBLE / max(len(small), 1)
    return [mass >= floor for mass in masses]


def _given(node: Node, survivors: dict[int, list[bool]]) -> Node:
    table = node.table
    for axis, parent in enumerate(node.parents):
        if parent in survivors:
            table = table.compress(survivors[parent], axis)
    parents = tuple(compress(node.parents, [size > 1 for size in table.shape]))
    return node._replace(table=table.squeeze(), parents=parents)


def _restricted(node: Node, keep: list[bool]) -> Node:
    values = tuple(compress(node.values, keep))
    if len(values) == 1:
        return Node(values, CERTAIN)
    table: Array = np.compress(keep, node.table, -1)
    return node._replace(values=values, table=table / table.sum(axis=-1, keepdims=True))
