"""A stand-in for the simulated Nao and its bridge, for thousands of dialogues without ROS."""

import math
from collections.abc import Generator, Iterator
from random import Random

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.geometry import Pose, bearing, compose, from_frame, to_frame
from nao_bridge.moves import MOVES, RELEASE_OFFSET, Sector, gist, stretches
from nao_bridge.sim.gait import Gait
from nao_bridge.sim.world import speaking_seconds
from nao_bridge.table import Table, WorldState

TICK = 0.25  # seconds
# Measured on the full simulator, with which a test compares them.
IN_VIEW = Sector(0.27, 0.75, math.radians(25))
FOUND_BY_LOOKING_AROUND = Sector(0.1, 0.75, math.radians(60))
AT_FEET = FOUND_BY_LOOKING_AROUND._replace(farthest=0.35)
SEARCH_SECONDS, GRASP_SECONDS, RELEASE_SECONDS = 2.7, 9.7, 8.9
SHUFFLE = 0.05  # metres; the last step of an approach

Work = Generator[None, None, str]  # yields once a tick, and returns the outcome


class QuickRobot:
    """Walks with the simulator's gait and takes its time to grasp and speak, but has no camera.

    It knows where it is, so it is never `Unsure`. `fumbles` is the share of grasps that fail.
    """

    def __init__(self, table: Table, random: Random, fumbles: float = 0.0) -> None:
        self.time = 0.0
        self.held: str | None = None
        self.progress: list[str] = []  # what it has yet to report of an errand
        self._table, self._random, self._fumbles = table, random, fumbles
        self._gait = Gait(table.start, random)
        self._objects = {item.name: item.position for item in table.objects}
        self._delivered: set[str] = set()
        self._wall_hits = 0
        self._in_wall = table.touches_wall(table.start.point)
        self._silent_from = 0.0
        self._looks_down = False
        self._work: Work | None = None
        known = (*MOVES, *(f"PickUp({name})" for name in (*self._objects, "AtFeet")))
        self._spellings = {gist(name): name for name in (*known, "Release", "Stop")}

    @property
    def moving(self) -> bool:
        return self._work is not None

    def world(self) -> WorldState:
        return WorldState(
            self.time,
            self._gait.pose,
            self._objects,
            self.held,
            self._wall_hits,
            self.moving,
            self.time < self._silent_from,
            tuple(sorted(self._delivered)),
        )

    def in_view(self) -> list[str]:
        return self._within(AT_FEET if self._looks_down else IN_VIEW)

    def say(self, text: str) -> None:
        self._silent_from = max(self.time, self._silent_from) + speaking_seconds(text)

    def begin(self, instruction: str) -> None:
        """Start on an instruction, such as `Move(Left)`, in place of any that is under way."""
        if (name := self._spellings.get(gist(instruction))) is None:
            hint = suggestion(instruction, self._spellings.values())
            raise InputError(f"the robot cannot do '{instruction[:80]}'{hint}")
        self._work = self._carry_out(name)

    def tick(self) -> str | None:
        """Let `TICK` seconds pass. Return the outcome if an action has just ended."""
        self.time += TICK
        if self._gait.walking:
            self._gait.advance(self.time)
            in_wall = self._table.touches_wall(self._gait.pose.point)
            self._wall_hits += in_wall and not self._in_wall
            self._in_wall = in_wall
        try:
            if self._work:
                next(self._work)
        except StopIteration as end:
            self._work = None
            return str(end.value)
        return None

    def _carry_out(self, instruction: str) -> Work:
        self._gait.stop(self.time)
        while self._gait.walking:
            yield
        if instruction == "Stop":
            self._silent_from = self.time
            return "Stopped"
        self._looks_down = False
        return (yield from self._perform(instruction))

    def _perform(self, instruction: str) -> Work:
        if instruction in MOVES:
            return (yield from self._walk(MOVES[instruction]))
        if instruction == "Release":
            return (yield from self._release())
        return (yield from self._pick_up(instruction.removeprefix("PickUp(").removesuffix(")")))

    def _walk(self, move: Pose) -> Work:
        room, end = self._table.edge_distance, compose(self._gait.pose, move).point
        if room(end) < min(self._table.edge_margin, room(self._gait.pose.point)):
            return "Refused"
        for stretch in stretches(move):
            yield from self._stretch(stretch)
        return "Done"

    def _stretch(self, stretch: Pose) -> Iterator[None]:
        # Half a tick early, since on average the walk's end is noticed that much too late.
        self._gait.walk(self.time - TICK / 2, stretch, {})
        while self._gait.walking:
            yield

    def _pick_up(self, name: str) -> Work:
        if self.held:
            return "Done" if name in ("AtFeet", self.held) else "Failed"
        if name == "AtFeet":
            name = next(iter(self._within(AT_FEET)), name)
        if name not in self._within(FOUND_BY_LOOKING_AROUND):
            yield from self._wait(SEARCH_SECONDS)
            return "NotFound"
        for move in self._approach(name):
            if (outcome := (yield from self._walk(move))) != "Done":
                return outcome
        yield from self._wait(GRASP_SECONDS)
        if self._random.random() < self._fumbles:
            return "Failed"
        self.held = name
        self._delivered.discard(name)
        return "Done"

    def _approach(self, name: str) -> Iterator[Pose]:
        place = self._objects[name]
        if (far := math.dist(self._gait.pose.point, place) - RELEASE_OFFSET.x) > 2 * SHUFFLE:
            yield Pose(0.0, 0.0, bearing(self._gait.pose, place))
            yield Pose(far - SHUFFLE, 0.0, 0.0)
        x, y = to_frame(self._gait.pose, place)
        if math.dist((x, y), RELEASE_OFFSET) > SHUFFLE / 4:
            yield Pose(x - RELEASE_OFFSET.x, y - RELEASE_OFFSET.y, 0.0)

    def _release(self) -> Work:
        place = from_frame(self._gait.pose, RELEASE_OFFSET)
        if self._table.edge_distance(place) < self._table.edge_margin / 2:
            return "Refused"
        yield from self._wait(RELEASE_SECONDS / 2)
        if name := self.held:
            self._objects, self.held = self._objects | {name: place}, None
            if self._table.landmark.holds(place):
                self._delivered.add(name)
        yield from self._wait(RELEASE_SECONDS / 2)
        self._looks_down = True
        return "Done"

    def _wait(self, seconds: float) -> Iterator[None]:
        return (None for _ in range(round(seconds / TICK)))

    def _within(self, sector: Sector) -> list[str]:
        pose, objects = self._gait.pose, sorted(self._objects.items())
        return [name for name, at in objects if name != self.held and sector.holds(pose, at)]
