"""Remembers the tables that the engine builds in a round, for each range of its inputs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.inference.elimination import Axes, check_size, contract
from dialogue_manager.inference.network import CERTAIN, Network, Node
from dialogue_manager.inference.parameters import Share
from dialogue_manager.inference.predictions import SUFFIX
from dialogue_manager.inference.tables import SparseTable
from dialogue_manager.learning.reinforcement.rewards import Range
from dialogue_manager.learning.reinforcement.sweep import MAX_CELLS, Learnable, Variable, distinct
from dialogue_manager.learning.reinforcement.tracker import Names
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Array
from dialogue_manager.rules.rule import Rule
from dialogue_manager.rules.templates import Template, template
from dialogue_manager.state import DialogueState

_REMEMBERED_ROUNDS = 20_000


@dataclass(frozen=True, eq=False)
class Formula(Learnable):
    """A rules' table. Row i of `factors` has the numbers of the shares in its product i."""

    table: SparseTable
    factors: NDArray[np.intp]


class _Round(NamedTuple):
    """New nodes and their names. A place counts the round's inputs, and then these nodes."""

    nodes: tuple[tuple[Range, Array | Learnable, Axes], ...]
    places: tuple[tuple[str, int], ...]


class CompiledRules:
    """The probability rules that bear on some variables. It serves any values of the parameters.

    `shares` numbers the effects' probabilities from 1, as they are met. Number 0 stands for 1.
    """

    def __init__(self, domain: Domain, wanted: Iterable[str]) -> None:
        self._domain = _bearing_on(domain, wanted).with_learning(on=False)
        self._start = DialogueState.initial(self._domain, 0)
        self.shares: dict[Share, int] = {}
        self._inputs = lru_cache(1024)(self._read_by)
        self._round = lru_cache(_REMEMBERED_ROUNDS)(self._compile)
        self._formula = lru_cache(_REMEMBERED_ROUNDS)(self._numbered)

    def initial(self) -> Names:
        network = self._start.network
        nodes = {name: network.nodes[number] for name, number in network.primed.items()}
        return {name: Variable(node.values, node.table) for name, node in nodes.items()}

    def round(self, updated: tuple[str, ...], names: Names) -> Names:
        if not (read := self._inputs(updated)):
            return {}
        plain, patterns = read
        inputs = [name for name in plain if name in names]
        if patterns:
            inputs = sorted({*inputs, *(name for name in names if _fits(name, patterns))})
        known = [names[name] for name in inputs]
        found = self._round(updated, tuple(inputs), tuple([each.values for each in known]))
        for values, table, parents in found.nodes:
            known.append(Variable(values, table, distinct([known[place] for place in parents])))
        return {name: known[place] for name, place in found.places}

    def _read_by(self, updated: tuple[str, ...]) -> tuple[list[str], list[Template]] | None:
        rules = [rule for model in self._domain.triggered_by(updated) for rule in model.rules]
        plain = sorted({name for rule in rules for name in rule.input_names})
        return (plain, [each for rule in rules for each in rule.name_patterns]) if rules else None

    def _compile(
        self, updated: tuple[str, ...], inputs: tuple[str, ...], ranges: tuple[Range, ...]
    ) -> _Round:
        network = Network()
        for name, values in zip(inputs, ranges, strict=True):
            network.names[name] = network.add(Node(values, np.full(len(values), 1 / len(values))))
        places = {number: place for place, number in enumerate(network.nodes)}
        DialogueState(self._domain, 0, self._start.parameters, network).apply_models(updated)
        nodes: list[tuple[Range, Array | Learnable, Axes]] = []
        parents = {parent for node in network.nodes.values() for parent in node.parents}
        for number, whole in list(network.nodes.items())[len(inputs) :]:
            node = whole if number in parents else _without_impossible_values(whole)
            if _is_copy(node, network):
                places[number] = places[node.parents[0]]
            else:
                places[number] = len(inputs) + len(nodes)
                table = self._table(node, number, network)
                nodes.append((node.values, table, tuple(places[each] for each in node.parents)))
        return _Round(tuple(nodes), tuple((name, places[n]) for name, n in network.primed.items()))

    def _table(self, node: Node, number: int, network: Network) -> Array | Learnable:
        if node.factors:
            family = (*node.parents, number)
            check_size(prod(len(network.nodes[each].values) for each in family), MAX_CELLS)
            return contract(node.factors, family)
        return self._formula(node.formula) if node.formula else node.table

    def _numbered(self, table: SparseTable) -> Formula:
        factors = np.zeros((len(table.products), max(map(len, table.products))), dtype=np.intp)
        for row, shares in zip(factors, table.products, strict=True):
            row[: len(shares)] = [self.shares.setdefault(s, len(self.shares) + 1) for s in shares]
        return Formula(table, factors)


def _without_impossible_values(node: Node) -> Node:
    """Drop what a case leaves over when its parameters always add up to 1, as the engine does."""
    if not node.formula:
        return node
    is_possible = node.table.reshape(-1, len(node.values)).max(axis=0) > 0
    if is_possible.all():
        return node
    table = _restricted(node.formula, tuple(is_possible.tolist()))
    return (
        Node(table.values, CERTAIN)
        if len(table.values) == 1
        else node._replace(values=table.values, formula=table)
    )


@lru_cache(1024)
def _restricted(table: SparseTable, keep: tuple[bool, ...]) -> SparseTable:
    rows, columns = np.divmod(table.cells, len(keep))
    kept, values = np.array(keep)[columns], tuple(compress(table.values, keep))
    cells = rows * len(values) + np.cumsum(keep)[columns] - 1
    shape = (*table.shape[:-1], len(values))
    return SparseTable(
        values, shape, cells[kept], table.coefficients[kept], table.terms[kept], table.products
    )


def _is_copy(node: Node, network: Network) -> bool:
    return (
        len(node.parents) == 1
        and not (node.formula or node.factors)
        and node.values == network.nodes[node.parents[0]].values
        and np.array_equal(node.table, np.eye(len(node.values)))
    )


def _fits(name: str, patterns: Iterable[Template]) -> bool:
    return any(pattern.match(name) is not None for pattern in patterns)


def _bearing_on(domain: Domain, wanted: Iterable[str]) -> Domain:
    """Return the domain with just the probability rules that can change some variables."""
    needed = set(map(template, wanted))
    kept: set[Rule] = set()

    def is_needed(target: Template) -> bool:
        name = template(target.source.removesuffix(SUFFIX))
        if name.is_plain:
            return _fits(name.text, needed)
        return any(not each.is_plain or _fits(each.text, [name]) for each in needed)

    while found := [
        (model, rule)
        for model in domain.models
        for rule in model.rules
        if not (rule.is_utility or rule in kept)
        and (model.blocking or any(is_needed(setter.variable) for setter in rule.setters))
    ]:
        for model, rule in found:
            kept.add(rule)
            names = (template(name.removesuffix("'")) for name in rule.input_names)
            needed.update(model.triggers, rule.name_patterns, names)
    models = (replace(m, rules=tuple(r for r in m.rules if r in kept)) for m in domain.models)
    return replace(domain, models=tuple(model for model in models if model.rules))
