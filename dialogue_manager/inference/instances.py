"""Finds the instances of a rule in a state, and the variables that each one reads."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from dialogue_manager.errors import LimitError
from dialogue_manager.inference.elimination import Axes
from dialogue_manager.inference.network import Network
from dialogue_manager.rules.rule import SALT, Rule
from dialogue_manager.rules.templates import Template
from dialogue_manager.rules.values import Value, string

MAX_INSTANCES = 10_000
MAX_ROWS = 100_000

_Slots = tuple[tuple[str, Value], ...]


class Instance(NamedTuple):
    """A rule with the slots of its tested names bound, and every value each input can take."""

    rule: Rule
    names: tuple[str, ...]
    ranges: tuple[tuple[Value, ...], ...]

    def rows(self) -> Iterator[tuple[Value, ...]]:
        """Yield each combination of input values, in the order of a table's rows."""
        return _combinations(self.ranges)


def instances(
    rule: Rule, network: Network, random: Callable[[], float]
) -> Iterator[tuple[Instance, Axes]]:
    """Yield each instance, with the nodes of those of its inputs that are uncertain."""
    numbers, nodes = network.names, network.nodes
    plain = [name for name in rule.input_names if name in numbers]
    for slots in _slot_bindings(rule, network) if rule.name_patterns else ((),):
        names = plain
        if rule.name_patterns:
            names = list(dict.fromkeys([*plain, *_filled_names(rule, slots, network)]))
        ranges = [nodes[numbers[name]].values for name in names]
        parents = tuple(
            [numbers[n] for n, values in zip(names, ranges, strict=True) if len(values) > 1]
        )
        bound = (*slots, (SALT, string(repr(random())))) if rule.is_volatile else slots
        if bound:
            names = names + [slot for slot, _ in bound]
            ranges += [(value,) for _, value in bound]
        yield Instance(rule, tuple(names), tuple(ranges)), parents


def _combinations(ranges: Sequence[tuple[Value, ...]]) -> Iterator[tuple[Value, ...]]:
    if prod(map(len, ranges)) > MAX_ROWS:
        raise LimitError(f"its inputs have over {MAX_ROWS:,} combinations; split the rule")
    return product(*ranges)


def _slot_bindings(rule: Rule, network: Network) -> Iterator[_Slots]:
    captured: dict[str, dict[Hashable, Value]] = {}
    for pattern in rule.name_patterns:
        for name in network.names:
            for slot, value in _captures(pattern, name):
                if slot not in network.names:
                    captured.setdefault(slot, {}).setdefault(value.key, value)
    if prod(map(len, captured.values())) > MAX_INSTANCES:
        raise LimitError(f"it has more than {MAX_INSTANCES:,} instances")
    for values in product(*(found.values() for found in captured.values())):
        yield tuple(zip(captured, values, strict=True))


def _filled_names(rule: Rule, slots: _Slots, network: Network) -> Iterator[str]:
    for pattern in rule.name_patterns:
        # A slot that is a state variable names another input with each of its values.
        variables = [slot for slot in pattern.slots if slot in network.names]
        for values in _combinations([network.nodes[network.names[n]].values for n in variables]):
            filled = pattern.fill(dict((*slots, *zip(variables, values, strict=True))))
            if filled.text in network.names:
                yield filled.text


@lru_cache(16_384)
def _captures(pattern: Template, name: str) -> _Slots:
    return () if name.endswith("'") else tuple((pattern.match(name) or {}).items())
