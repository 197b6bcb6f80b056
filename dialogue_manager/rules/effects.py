"""Effects as written in a rule, and the assignments that they become once slots are filled."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dialogue_manager.errors import Location
from dialogue_manager.rules.expressions import Expression, amount
from dialogue_manager.rules.formulas import Formula
from dialogue_manager.rules.templates import Bindings, Template
from dialogue_manager.rules.values import Value


class Assignment(NamedTuple):
    """Gives a variable a value; or bans one if negated; or adds to a set if not exclusive."""

    variable: str
    value: Value
    negated: bool = False
    exclusive: bool = True
    priority: int = 1


@dataclass(frozen=True, eq=False)
class Unknown:
    """A probability or utility that still depends on continuous parameters."""

    expression: Expression
    known: tuple[tuple[str, Value], ...]
    location: Location


Quantity = float | Unknown
_unknown = lru_cache(4096)(Unknown)  # equal ones are one object, which hashes fast


@dataclass(frozen=True)
class Setter:
    """A `<set>`: an assignment whose name and value may have slots."""

    variable: Template
    value: Formula
    negated: bool
    exclusive: bool
    location: Location = field(repr=False)

    @property
    def slots(self) -> tuple[str, ...]:
        return self.variable.slots + self.value.slots


@dataclass(frozen=True)
class Effect:
    """An `<effect>` with its probability or utility. With no setter it is void."""

    setters: tuple[Setter, ...]
    weight: float | Expression
    location: Location = field(repr=False)

    def assignments(self, bindings: Bindings, priority: int) -> Iterator[Assignment]:
        """Fill the setters, leaving out any that keeps an empty slot."""
        for setter in self.setters:
            variable = setter.variable.fill(bindings)
            value = None if variable.slots else setter.value.evaluate(bindings)
            if value is not None:
                yield Assignment(variable.text, value, setter.negated, setter.exclusive, priority)

    def quantity(self, bindings: Bindings) -> Quantity:
        if isinstance(self.weight, float):
            return self.weight
        known = tuple((name, bindings[name]) for name in self.weight.names if name in bindings)
        if len(known) == len(self.weight.names):
            result = self.weight.evaluate({name: amount(value) for name, value in known})
            if isinstance(result, float):
                return result
        return _unknown(self.weight, known, self.location)
