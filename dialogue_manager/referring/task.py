"""What there is to refer to, in which instructions, and for which kinds of user."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dialogue_manager.errors import InputError, suggestion

MAX_ENTITIES = 500
MAX_KINDS = 100

# The entities whose jargon a user knows, by their places in the task.
Knowledge = frozenset[int]


class Entity(NamedTuple):
    """A thing with two names. Users are likelier to ask about jargon that is difficult."""

    name: str
    jargon: str
    descriptive: str
    is_difficult: bool = False


class Instruction(NamedTuple):
    """The entities that a wording names, and the number of its other words."""

    entities: tuple[int, ...]
    words: int


@dataclass(frozen=True, eq=False)
class Task:
    """A policy learns from the `training` users alone, and is tested on `users`."""

    entities: tuple[Entity, ...]
    script: tuple[Instruction, ...]
    users: Mapping[str, Knowledge]
    training: Mapping[str, Knowledge]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(entity.name for entity in self.entities)

    @cached_property
    def places(self) -> dict[str, int]:
        """Each entity's place, by its name in lower case."""
        return {name.casefold(): place for place, name in enumerate(self.names)}

    @cached_property
    def mentions(self) -> tuple[int, ...]:
        """How often the script names each entity."""
        counts = Counter(place for step in self.script for place in step.entities)
        return tuple(counts[place] for place in range(len(self.entities)))

    def place(self, name: str) -> int:
        """Return the place of an entity that someone has named."""
        if (place := self.places.get(name.strip().casefold())) is None:
            hint = suggestion(name[:80], self.names)[:300]
            raise InputError(f"there is no entity {name!r:.80}{hint}")
        return place

    def knowledge(self, names: Iterable[str]) -> Knowledge:
        return frozenset(map(self.place, names))

    def named(self, known: Knowledge) -> list[str]:
        return [self.names[place] for place in sorted(known)]

    def with_difficult(self, places: Container[int]) -> "Task":
        """Return the task with just these entities' jargon difficult."""
        entities = (
            entity._replace(is_difficult=place in places)
            for place, entity in enumerate(self.entities)
        )
        return replace(self, entities=tuple(entities))
