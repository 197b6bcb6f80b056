"""A dialogue domain: settings, declared variables and models of rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from dialogue_manager.errors import InputError, Location
from dialogue_manager.learning.posterior import Posterior
from dialogue_manager.referring.lexicon import Lexicon
from dialogue_manager.rules.effects import Setter
from dialogue_manager.rules.priors import Dirichlet, Prior
from dialogue_manager.rules.rule import Rule
from dialogue_manager.rules.templates import Template
from dialogue_manager.rules.values import RESERVED, Value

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
    learned: _Name | None = None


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
    """All that a set of domain files says. `notes` are remarks on what was read but not used.

    `posterior` is what has replaced the declared priors. `given_parameters` is what its reader
    was given in place of the domain's own parameter file. `lexicon` holds its entities.
    """

    path: Path
    settings: Settings
    declarations: Mapping[str, Declaration]
    models: tuple[Model, ...]
    notes: tuple[tuple[Location, str], ...] = field(default=())
    files: tuple[Path, ...] = ()
    posterior: Posterior | None = None
    given_parameters: str | Path | None = None
    lexicon: Lexicon | None = None

    @cached_property
    def parameters(self) -> dict[str, Prior]:
        """The continuous parameters, each with its present distribution."""
        return {
            name: declared.content
            for name, declared in self.declarations.items()
            if declared.is_parameter and isinstance(declared.content, Prior)
        }

    def with_posterior(self, posterior: Posterior) -> "Domain":
        """Return this domain with learned parameters. Those that were not learned stay."""
        declarations = dict(self.declarations)
        for name in posterior.marginals.keys() & self.parameters.keys():
            learned, declared = posterior.marginals[name], declarations[name]
            if _shape(learned) != (shape := _shape(self.parameters[name])):
                problem = f"{name} is {_shape(learned)}, but {declared.location} declares {shape}"
                raise InputError(f"{problem}; learn it again, or give it a new name")
            declarations[name] = replace(declared, content=learned)
        return replace(self, declarations=declarations, posterior=posterior)

    def with_learning(self, *, on: bool = True) -> "Domain":
        """Return this domain with evidence updating its parameters, or not."""
        return replace(self, settings=msgspec.structs.replace(self.settings, learning=on))

    def rules(self) -> Iterator[Rule]:
        for model in self.models:
            yield from model.rules

    def naming_setters(self) -> list[Setter]:
        """Return the assignments that name entities, in document order."""
        setters = (setter for rule in self.rules() for setter in rule.setters)
        return [setter for setter in setters if RESERVED in setter.value.source]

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


def _shape(prior: Prior) -> str:
    if isinstance(prior, Dirichlet):
        return f"a Dirichlet of {prior.axes}"
    return f"an array of {prior.axes}" if prior.is_vector else "a number"


@lru_cache(8192)
def _any_matches(triggers: tuple[Template, ...], names: tuple[str, ...]) -> bool:
    return any(trigger.match(name) is not None for trigger in triggers for name in names)
