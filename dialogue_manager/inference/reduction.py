"""Shrinks the network to the latest version of each variable, which bounds the cost of a turn."""

from contextlib import suppress
from math import prod

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.elimination import Axes
from dialogue_manager.inference.lessons import inherited_lessons
from dialogue_manager.inference.network import Network, Node
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.inference.pruning import prune
from dialogue_manager.rules.values import NONE

# A variable with a larger table keeps its marginal and loses its dependencies.
MAX_PARENTS = 10
MAX_FAMILY_CELLS = 250_000

_TEMPORARY = ("^t", "^o")


def reduce(network: Network, given: Axes = ()) -> Network:
    """Return a network without primed, latent or spent nodes, and with the evidence absorbed.

    Whatever the evidence bears on keeps its dependence on the roots `given`.
    """
    names = {
        name: number
        for name, number in network.names.items()
        if name[-1] != "'" and not name.endswith(_TEMPORARY)
    }
    for name in network.used_predictions:
        names.pop(name, None)
    names.update(network.primed)
    kept = set(names.values())
    informed = network.ancestors(number for axes, _ in network.evidence for number in axes)
    nodes, changed = {}, set(network.primed.values())
    for number, node in network.nodes.items():
        if number not in kept:
            continue
        if number in informed or node.factors or node.siblings or not kept.issuperset(node.parents):
            nodes[number] = _refit(network, number, kept, informed, given)
            changed.add(number)
        else:
            nodes[number] = node
    reduced = Network(nodes, names, count=network.count)
    # Pruning a prior would make the rare observation impossible, however clearly it was heard.
    spared = reduced.ancestors(number for name, number in names.items() if SUFFIX in name)
    if spared:
        # And a prior may yet raise an unlikely hypothesis that has just come in.
        fresh = set(network.primed.values()) - informed
        spared.update(number for number in fresh if not network.nodes[number].parents)
    prune(nodes, changed, spared)
    for name in [name for name, number in names.items() if nodes[number].values == (NONE,)]:
        del nodes[names.pop(name)]
    return reduced


def _refit(network: Network, number: int, kept: set[int], informed: set[int], given: Axes) -> Node:
    """Fit a node's table to the posterior, given the kept nodes nearest above it."""
    node = network.nodes[number]
    above, passed = _nearest_kept(network, node, kept)
    lessons = () if number in informed else inherited_lessons(network, number, passed - informed)
    if number in informed and number not in given:
        above.update(given)
    choices = [above]
    if siblings := [other for other in node.siblings if other in kept]:
        # Without the siblings' own parents, a third sibling's marginal would shift.
        theirs = (_nearest_kept(network, network.nodes[other], kept)[0] for other in siblings)
        choices = [above.union(siblings, *theirs), {siblings[-1]} if passed else above]
    for parents in choices:
        # No limit counts the roots `given`, or they would cost a node parents that it has without.
        own = parents.difference(given) if given else parents
        cells = prod([len(network.nodes[other].values) for other in (*own, number)])
        if parents and len(own) <= MAX_PARENTS and cells <= MAX_FAMILY_CELLS:
            with suppress(LimitError):
                fitted = _conditional(network, number, tuple(sorted(parents)), given)
                return fitted._replace(lessons=lessons)
    return Node(node.values, network.joint((number,)), lessons=lessons)


def _nearest_kept(network: Network, node: Node, kept: set[int]) -> tuple[set[int], set[int]]:
    reached, pending = set(node.parents), list(node.parents)
    while pending:
        if (number := pending.pop()) not in kept:
            fresh = set(network.nodes[number].parents) - reached
            reached |= fresh
            pending += fresh
    return reached & kept, reached - kept


def _conditional(network: Network, number: int, parents: Axes, given: Axes) -> Node:
    try:
        joint = network.joint((*parents, number))
    except LimitError:
        if not (roots := [root for root in given if root in parents]):
            raise
        joint = network.by_value(roots[0], (*parents, number))
    totals = joint.sum(axis=-1, keepdims=True)
    if not totals.all():
        # Parents that cannot occur together now may do so once they are made independent.
        joint = np.where(totals > 0, joint, joint.reshape(-1, joint.shape[-1]).sum(axis=0))
        totals = joint.sum(axis=-1, keepdims=True)
    return Node(network.nodes[number].values, joint / totals, parents)
