"""What a probability rule does for each combination of its inputs (eq. 3 of Lison 2015)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from dialogue_manager.inference.instances import Instance
from dialogue_manager.inference.parameters import Shares, split
from dialogue_manager.rules.effects import Assignment
from dialogue_manager.rules.rule import Result, Rule
from dialogue_manager.rules.values import Value
from dialogue_manager.turn import Reason

# A total this close to 1 is meant as 1, as with three effects of 0.333.
COMPLETE = 0.99
_NEGLIGIBLE_EFFECT = 1e-4
_NEGLIGIBLE_TOTAL = 1e-3


class Branch(NamedTuple):
    """An effect, whose probability is `probability` times the product of `shares`."""

    assignments: tuple[Assignment, ...]
    probability: float = 1.0
    shares: Shares = ()


@dataclass(frozen=True, eq=False)
class Draw:
    """One random choice among effects. Each grounding of a rule makes its own."""

    branches: tuple[Branch, ...]
    reason: Reason | None = None

    @cached_property
    def chances(self) -> dict[str, float]:
        """An upper bound on the probability that each variable is assigned."""
        found: dict[str, float] = {}
        for assignments, probability, _ in self.branches:
            for name in dict.fromkeys([assignment.variable for assignment in assignments]):
                found[name] = found.get(name, 0.0) + probability
        return found


@dataclass(frozen=True, eq=False)
class Firing:
    """The draws of a rule instance, a row for each combination of its uncertain inputs."""

    rows: tuple[tuple[Draw, ...], ...]

    @cached_property
    def draws(self) -> tuple[Draw, ...]:
        return tuple(dict.fromkeys([draw for row in self.rows for draw in row]))

    @cached_property
    def chances(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for draw in self.draws:
            for name, chance in draw.chances.items():
                found[name] = found.get(name, 0.0) + chance
        return found

    @cached_property
    def is_entangled(self) -> bool:
        """Whether one random choice decides several variables."""
        return any(len(draw.branches) > 1 and len(draw.chances) > 1 for draw in self.draws)

    @cached_property
    def set_together(self) -> set[frozenset[str]]:
        """The groups of variables that one effect sets."""
        groups = {
            frozenset(assignment.variable for assignment in branch.assignments)
            for draw in self.draws
            if len(draw.chances) > 1
            for branch in draw.branches
        }
        return {group for group in groups if len(group) > 1}

    def one_draw_each(self) -> list["Firing"]:
        """Split into firings with at most one draw a row. Draws are independent, so it is exact."""
        width = max(map(len, self.rows))
        if width == 1:
            return [self]
        return [Firing(tuple(row[i : i + 1] for row in self.rows)) for i in range(width)]

    def reasons(self, variable: str) -> Iterable[tuple[Hashable, Reason]]:
        """Yield the key of each value given to a variable, with the case that gives it."""
        for draw in self.draws:
            for branch in draw.branches:
                for one in branch.assignments:
                    if one.variable == variable and not one.negated and draw.reason:
                        for value in (one.value, *one.value.items):
                            yield value.key, draw.reason


@lru_cache(1024)
def fire(instance: Instance) -> Firing | None:
    """Evaluate a probability rule. Returns None if it does nothing whatever its inputs."""
    rows = tuple([_row(instance.rule, instance.names, values) for values in instance.rows()])
    return Firing(rows) if any(rows) else None


@lru_cache(4096)
def _row(rule: Rule, names: tuple[str, ...], values: tuple[Value, ...]) -> tuple[Draw, ...]:
    inputs = dict(zip(names, values, strict=True))
    draws = map(_draw, rule.results(inputs, rule.groundings(inputs)))
    return tuple([draw for draw in draws if draw.chances])


@lru_cache(1024)
def _draw(result: Result) -> Draw:
    known = [Branch(effect, p) for effect, p in result.effects if isinstance(p, float)]
    if len(known) < len(result.effects):
        case = split(tuple(quantity for _, quantity in result.effects))
        effects = [*(assignments for assignments, _ in result.effects), ()]
        branches = [Branch(effect, 1.0, ((case, index),)) for index, effect in enumerate(effects)]
        return Draw(tuple(branches), result.reason)
    tiny = sum(p for _, p, _ in known if 0 < p < _NEGLIGIBLE_EFFECT)
    floor = _NEGLIGIBLE_EFFECT if tiny < _NEGLIGIBLE_TOTAL else 0.0
    branches = [branch for branch in known if branch.probability > floor]
    total = sum(branch.probability for branch in branches)
    if total <= COMPLETE + 1e-9:
        branches.append(Branch((), 1 - total))
    elif total != 1:
        branches = [Branch(effect, p / total) for effect, p, _ in branches]
    return Draw(tuple(branches), result.reason)
