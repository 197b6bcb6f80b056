"""A dialogue domain: settings, declared variables and models of rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from dialogue_manager.errors import Location
from dialogue_manager.rules.priors import Prior
from dialogue_manager.rules.rule import Rule
from dialogue_manager.rules.templates import Template
from dialogue_manager.rules.values import Value

_Name = Annotated[str, Meta(min_length=1)]


class Settings(msgspec.Struct, frozen=True):
    """The `<settings>` of a domain."""

    user: _Name = "u_u"
    system: _Name = "u_m"
    action: _Name = "a_m"
    floor: _Name = "floor"
    horizon: Annotated[int, Meta(ge=1, le=10)] = 1
    discount: Annotated[float, Meta(ge=0, le=1)] = 1.0
    samples: Annotated[int, Meta(ge=10, le=100_000)] = 4000
    discretisation: Annotated[int, Meta(ge=2, le=10_000)] = 50
    learning: bool = True


Table = tuple[tuple[Value, float], ...]


@dataclass(frozen=True)
class Declaration:
    """A variable of the initial state, or a parameter."""

    content: Table | Prior
    is_parameter: bool
    location: Location


@dataclass(frozen=True, eq=False)
class Model:
    """Rules that are applied together whenever a trigger variable changes."""

    triggers: tuple[Template, ...]
    rules: tuple[Rule, ...]
    blocking: bool
    location: Location

    def is_triggered_by(self, name: str) -> bool:
        return _any_matches(self.triggers, (name,))


@dataclass(frozen=True, eq=False)
class Domain:
    """All that a set of domain files says. `notes` are remarks on what was read but not used."""

    path: Path
    settings: Settings
    declarations: Mapping[str, Declaration]
    models: tuple[Model, ...]
    notes: tuple[tuple[Location, str], ...] = field(default=())
    files: tuple[Path, ...] = ()

    def rules(self) -> Iterator[Rule]:
        for model in self.models:
            yield from model.rules

    def triggered_by(self, names: tuple[str, ...]) -> list[Model]:
        """Return the models that any of these variables triggers, in document order."""
        return [model for model in self.models if _any_matches(model.triggers, names)]

    @cached_property
    def hidden_names(self) -> frozenset[str]:
        """Parameters and continuous variables, which are left out of beliefs."""
        return frozenset(
            name
            for name, declared in self.declarations.items()
            if declared.is_parameter or isinstance(declared.content, Prior)
        )


@lru_cache(8192)
def _any_matches(triggers: tuple[Template, ...], names: tuple[str, ...]) -> bool:
    return any(trigger.match(name) is not None for trigger in triggers for name in names)
