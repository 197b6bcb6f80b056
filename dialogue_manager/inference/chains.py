"""Builds a variable that very many uncertain draws assign, from small tables and exactly."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache

import numpy as np

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.elimination import Factor, check_size
from dialogue_manager.inference.network import CERTAIN, Network, Node
from dialogue_manager.inference.parameters import Parameters
from dialogue_manager.inference.tables import Choice, SparseTable
from dialogue_manager.inference.tally import Tally
from dialogue_manager.inference.votes import Options, quadrature, summed_vote
from dialogue_manager.rules.effects import Assignment
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.values import NONE, Kind, Value, parse

# Past this size, a vote keeps its distribution and drops some dependencies.
MAX_CHAIN_CELLS = 1_000_000
# Past this size, a set is refused. It holds eleven independently uncertain members.
MAX_SET_CELLS = 5_000_000

_NO_PARAMETERS = Parameters({}, 0)


def chained_node(name: str, choices: list[Choice], network: Network) -> Node:
    """Return the node of a variable whose parents are latent choices."""
    options = tuple(
        tuple(tuple(one for one in effect if one.variable == name) for effect in choice.effects)
        for choice in choices
    )
    assignments = [one for effects in options for effect in effects for one in effect]
    has_bans = any(one.negated for one in assignments)
    if any(not one.exclusive or (has_bans and one.value.kind is Kind.SET) for one in assignments):
        return _running_tally(options, choices, network, MAX_SET_CELLS)
    options = _without_own_bans(options) if has_bans else options
    with suppress(LimitError):
        if any(one.negated for effects in options for effect in effects for one in effect):
            return _running_tally(options, choices, network, MAX_CHAIN_CELLS)
        return _vote(options, choices, network)
    return summed_vote(options, choices, network)


def _without_own_bans(options: Options) -> Options:
    """Settle within its effect each ban on a value that no other choice can assign."""
    assigned = [{one.value.key for e in each for one in e if not one.negated} for each in options]
    counts = Counter(key for keys in assigned for key in keys)

    def settled(effect: tuple[Assignment, ...], own: set[Hashable]) -> tuple[Assignment, ...]:
        bans = {one.value.key for one in effect if one.negated}
        local = {key for key in bans if counts[key] == (key in own)}
        return tuple(
            one._replace(value=NONE, negated=False) if one.value.key in local else one
            for one in effect
        )

    pairs = zip(options, assigned, strict=True)
    return tuple(tuple(settled(effect, own) for effect in effects) for effects, own in pairs)


def _running_tally(options: Options, choices: list[Choice], network: Network, limit: int) -> Node:
    """Sets and bans need the whole tally, so each link of the chain adds one choice to it."""
    tallies = [Tally()]
    is_set = not any(one.exclusive and not one.negated for o in options for e in o for one in e)
    last: tuple[int, ...] = ()
    for effects, choice in zip(options, choices, strict=True):
        sums = [tally.plus(effect) for tally in tallies for effect in effects]
        sums = [tally.uncounted() for tally in sums] if is_set else sums
        reached = {tally: index for index, tally in enumerate(dict.fromkeys(sums))}
        check_size(len(sums) * len(reached), limit)
        rows = [[(parse(str(reached[tally])), 1.0, ())] for tally in sums]
        shape = tuple(size for size in (len(tallies), len(effects)) if size > 1)
        link = SparseTable.of(rows, shape).node(last + choice.node, _NO_PARAMETERS, None)
        tallies, last = list(reached), (network.add(link),) if len(reached) > 1 else ()
    outcomes = ([(value, part, ()) for value, part in tally.outcomes()] for tally in tallies)
    return SparseTable.of(outcomes, (len(tallies),) * len(last)).node(last, _NO_PARAMETERS, None)


def _vote(options: Options, choices: list[Choice], network: Network) -> Node:
    """Eq. 4 gives a value its votes over all N votes. That ratio ties the choices together.

    But 1/N is the integral of t^(N-1) from 0 to 1, and for a fixed t the choices come apart. So
    the table is a sum over t and over the winner, of a chain that notes once who cast its vote.
    """
    values, opening, links, closing = _vote_tables(options)
    point, winner, seen = (network.new_number() for _ in range(3))
    factors: list[Factor] = [((point, seen), opening)]
    for link, choice in zip(links, choices, strict=True):
        before, seen = seen, network.new_number()
        factors.append(
            ((*choice.node, point, winner, before, seen), link if choice.node else link[0])
        )
    factors.append(((winner, seen, network.count + 1), closing))
    parents = tuple(number for choice in choices for number in choice.node)
    return Node(values, CERTAIN, parents, tuple(factors))


@lru_cache(4)
def _vote_tables(options: Options) -> tuple[tuple[Value, ...], Array, list[Array], Array]:
    winners: dict[tuple[float, Hashable], Value] = {(np.inf, None): NONE}
    for one in (one for effects in options for effect in effects for one in effect):
        winners.setdefault((one.priority, one.value.key), one.value)
    roots, weights = quadrature(sum(max(map(len, effects)) for effects in options))
    points = roots[:, None]
    check_size(sum(map(len, options)) * len(points) * len(winners) * 4, MAX_CHAIN_CELLS)
    priorities = np.array([priority for priority, _ in winners])
    is_none = np.array([key is None for _, key in winners])
    columns = {winner: index for index, winner in enumerate(winners)}

    def link(effect: tuple[Assignment, ...]) -> Array:
        own = np.zeros(len(winners))
        for winner, count in Counter((one.priority, one.value.key) for one in effect).items():
            own[columns[winner]] = count
        cast = sum((priorities == one.priority for one in effect if one.value is not NONE), 0 * own)
        standing = priorities <= min((one.priority for one in effect), default=np.inf)
        passes = standing * np.where(is_none, cast == 0, points**cast)
        wins = np.where(is_none, passes * (own > 0), standing * own * points ** (cast - 1))
        waits = passes * ~(is_none & (own > 0))
        return np.stack([np.stack([waits, wins], -1), np.stack([0 * passes, passes], -1)], -2)

    values = {value.key: value for value in reversed(winners.values())}
    closing = np.zeros((len(winners), 2, len(values)))
    positions = {key: index for index, key in enumerate(values)}
    for index, (_, key) in enumerate(winners):
        closing[index, min(index, 1), positions[key]] = 1
    links = [np.stack([link(effect) for effect in effects]) for effects in options]
    return tuple(values.values()), np.outer(weights, [1, 0]), links, closing
