"""The events from which the page builds a dialogue, live or recorded."""

import math
from collections.abc import Callable

from msgspec import Struct

from dialogue_manager.messages import Belief, Outline
from dialogue_manager.turn import Act
from nao_bridge.geometry import Point
from nao_bridge.table import WorldState
from nao_bridge.topics import Outlook

STEP_METRES = 0.02


class Event(Struct, tag_field="kind", tag=lambda name: name.removesuffix("Event").lower()):
    """Something that stays in the page's history."""


class TurnEvent(Event):
    """A turn, with the table as it then was. `replayed` is what the rules would do instead."""

    belief: Belief
    time: float
    world: WorldState | None
    patch: tuple[Point, ...] | None
    replayed: tuple[Act, ...] | None = None


class StepEvent(Event):
    """A point of the robot's path."""

    at: Point


class DomainEvent(Event):
    """A revision of the domain."""

    outline: Outline


class NoteEvent(Event):
    """A line in the transcript that is no turn."""

    text: str


class Story:
    """Turns beliefs, views of the table and revisions of the domain into events."""

    def __init__(self, tell: Callable[[Event], object]) -> None:
        self._tell = tell
        self.world: WorldState | None = None
        self._patch: tuple[Point, ...] | None = None
        self._step: Point | None = None
        self._revision: str | None = None

    def note_world(self, world: WorldState) -> None:
        if not self._step or math.dist(self._step, world.robot.point) >= STEP_METRES:
            self._step = world.robot.point
            self._tell(StepEvent(self._step))
        if before := self.world:
            if world.wall_hits > before.wall_hits:
                self._tell(NoteEvent("Nao walked into a wall"))
            for name in world.delivered:
                if name not in before.delivered:
                    self._tell(NoteEvent(f"{name} is on the landmark"))
        self.world = world

    def note_outlook(self, outlook: Outlook) -> None:
        self._patch = outlook.patch

    def note_turn(
        self, belief: Belief, time: float, replayed: tuple[Act, ...] | None = None
    ) -> None:
        self._tell(TurnEvent(belief, round(time, 2), self.world, self._patch, replayed))

    def note_outline(self, outline: Outline) -> None:
        if outline.revision != self._revision:
            self._tell(DomainEvent(outline))
            if self._revision is not None:
                self._tell(NoteEvent("The domain was reloaded"))
            self._revision = outline.revision
