"""The last resort for a vote (eq. 4) among more uncertain choices than a chain of tables can hold.

The distribution is exact. The variable keeps as parents only what several choices share, so
evidence about it does not revise what a single choice depends on.
"""

from collections import Counter
from functools import lru_cache
from math import prod, sqrt

import numpy as np

from dialogue_manager.inference.elimination import Axes, check_size, contract
from dialogue_manager.inference.network import Network, Node
from dialogue_manager.inference.tables import Choice
from dialogue_manager.rules.effects import Assignment
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE

# For each choice, for each of its effects, the assignments to one variable.
Options = tuple[tuple[tuple[Assignment, ...], ...], ...]


@lru_cache(16)
def quadrature(votes: int) -> tuple[Array, Array]:
    """Return points and weights that integrate t^(N-1) to 1/N for every N up to `votes`."""
    # Gauss-Legendre is exact with half as many points, and right to rounding error with fewer.
    roots, weights = np.polynomial.legendre.leggauss(min(votes // 2, int(3 * sqrt(votes))) + 2)
    return (roots + 1) / 2, weights / 2


def summed_vote(options: Options, choices: list[Choice], network: Network) -> Node:
    """Return the node of a variable that exclusive assignments and bans decide."""
    banning = [
        number
        for choice, effects in zip(choices, options, strict=True)
        if any(one.negated for effect in effects for one in effect)
        for number in choice.node
    ]
    parents, own = _separate(choices, banning, network)
    shape = tuple(len(network.nodes[parent].values) for parent in parents)
    effects = [effect for each in options for effect in each]
    points, weights = quadrature(sum(max(map(len, each)) for each in options))
    check_size(prod(shape) * len(effects) * len(points))
    pairs = zip(choices, own, strict=True)
    chances = np.hstack([_given(choice, nodes, parents, shape, network) for choice, nodes in pairs])

    values = {NONE.key: NONE} | {one.value.key: one.value for e in effects[::-1] for one in e}
    columns = {key: index for index, key in enumerate(values)}
    allowed = np.tile(np.arange(len(values)) > 0, (len(chances), 1))
    votes = []
    for index, effect in enumerate(effects):
        for one in effect:
            if one.negated:
                allowed[:, columns[one.value.key]] &= chances[:, index] == 0
            else:
                votes.append((index, columns[one.value.key], one.priority))
    effect_of, column_of, priority_of = np.array(votes, dtype=np.intp).reshape(-1, 3).T
    strongest = np.array([min((one.priority for one in e), default=np.inf) for e in effects])
    sizes = np.array([len(each) for each in options])
    table = np.zeros(allowed.shape)
    for priority in set(priority_of.tolist()):
        counted = allowed[:, column_of] & (priority_of == priority)
        cast = np.zeros(chances.shape, dtype=np.intp)
        np.add.at(cast.T, effect_of, counted.T)
        gains = _gains(chances * (strongest >= priority), cast, sizes, points) @ weights
        np.add.at(table.T, column_of, (gains[:, effect_of] * counted).T)
    table[:, 0] = (1 - table.sum(axis=1)).clip(min=0)
    return Node(tuple(values.values()), table.reshape(*shape, -1), parents)


def _gains(chances: Array, cast: np.ndarray, sizes: np.ndarray, points: Array) -> Array:
    """Return, by row, effect and point t, the mean of t^(N-1) where that effect happens."""
    powers = points ** np.arange(cast.max() + 1)[:, None]
    terms = chances[..., None] * powers[cast]
    by_choice = np.add.reduceat(terms, sizes.cumsum() - sizes, axis=1)
    others = by_choice.prod(axis=1, keepdims=True) / np.where(by_choice > 0, by_choice, 1)
    return np.asarray(terms * others.repeat(sizes, axis=1) / points)


def _separate(
    choices: list[Choice], banning: list[int], network: Network
) -> tuple[Axes, list[set[int]]]:
    """Return the nodes given which the choices are independent, and each one's own nodes."""
    above = [network.ancestors(choice.node) for choice in choices]
    counts = Counter(number for numbers in above for number in numbers)
    shared = {number for number, count in counts.items() if count > 1} | network.ancestors(banning)
    own = [numbers - shared for numbers in above]
    reached = {p for numbers in own for number in numbers for p in network.nodes[number].parents}
    reached.update(number for choice in choices for number in choice.node)
    return tuple(sorted(reached & shared)), own


def _given(choice: Choice, own: set[int], parents: Axes, shape: Axes, network: Network) -> Array:
    """Return the probability of each of a choice's effects, a row for each value of the parents."""
    ones = np.ones(shape)
    if own:
        table = contract([(parents, ones), *network.factors(own)], (*parents, *choice.node))
    elif choice.node:
        table = np.eye(len(choice.effects))[np.indices(shape)[parents.index(choice.node[0])]]
    else:
        table = ones
    return table.reshape(ones.size, -1)
