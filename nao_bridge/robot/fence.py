"""Keeps the robot on the table, with a margin that grows with the doubt about where it is."""

import math
from collections.abc import Callable
from typing import NamedTuple

from nao_bridge.geometry import Point, Pose, bearing, from_frame, nearest_on_segment, relative
from nao_bridge.robot.link import RobotError
from nao_bridge.robot.whereabouts import SURPRISE, Guess, at_start
from nao_bridge.table import Table, Wall

DEVIATIONS = 3.0  # of the position's error, added to the table's margin and to the robot's radius
WALL_PROBES = 5  # points of a stretch
ROUNDING = 1e-6
SAME_PLACE = 0.01  # metres or radians
GLANCE = 0.5  # radians between directions to look in; half of the camera's view
SIGHT = 1.0  # metres within which a flat marker may be seen
GUESS_METRES, GUESS_RADIANS = 0.05, 0.15  # between guesses at how far an interrupted move got
MAX_GUESSES = 100
RULED_OUT = 3 * SURPRISE  # to drop the true guess would be far worse than to keep a false one
CENTRE = Point(0.0, 0.0)


class RefusedError(Exception):
    """A movement would take the robot or an object too near the table's edge."""


class UnsureError(RefusedError):
    """A movement is refused only because the robot is unsure where it is."""


class BlockedError(RefusedError):
    """A movement might take the robot into a wall, or there is no way round the walls."""


class LostError(RobotError):
    """The landmark is seen where it cannot be, so the robot is not where it believes."""


class Bearing(NamedTuple):
    """The landmark in the robot's frame, and the odometry when it was seen."""

    seen: Point
    feet: Pose


class Track(NamedTuple):
    """All that the fence knows, in a form that can outlive its process.

    There is one guess, unless NAOqi has restarted. `unmeasured` is the move last let through.
    """

    guesses: tuple[Guess, ...]
    odometry: Pose | None = None
    unmeasured: Pose = Pose(0.0, 0.0, 0.0)
    trusted: bool = True


class Fence:
    """Follows odometry and the landmark, and refuses what any guess makes unsafe."""

    def __init__(self, table: Table) -> None:
        self.track = Track((at_start(table),))
        self.on_change: Callable[[], object] = lambda: None
        self.minds_walls = False  # the user minds them in a step-by-step dialogue
        self._table = table
        self._bearing: Bearing | None = None
        self._corrected_at: Pose | None = None

    @property
    def pose(self) -> Pose:
        return self.track.guesses[0].pose

    @property
    def is_located(self) -> bool:
        """Whether the robot has one trusted idea of where it is."""
        return self.track.trusted and len(self.track.guesses) == 1

    @property
    def margin(self) -> float:
        """The distance that is now kept from the edge about which the robot is least sure."""
        spread = max(max(guess.spread(CENTRE)) for guess in self.track.guesses)
        return self._table.edge_margin + DEVIATIONS * spread

    def see(self, sighting: Bearing) -> None:
        """Take a sighting from any thread. It counts if the robot is still there at `follow`."""
        self._bearing = sighting

    def follow(self, odometry: Pose) -> None:
        guesses = self.track.guesses
        if self.track.odometry:
            move = relative(self.track.odometry, odometry)
            guesses = tuple(guess.after(move, self._table.drift) for guess in guesses)
        self._keep(Track(guesses, odometry, trusted=self.track.trusted))
        latest = self._bearing
        # Views from one place share their error, so only the first is evidence.
        if latest and _same(latest.feet, odometry) and not _same(self._corrected_at, odometry):
            self._correct(latest.seen)
            self._corrected_at = odometry

    def restart(self) -> None:
        """Begin anew after odometry has: the robot is where it was, or a person has put it back."""
        move, drift = self.track.unmeasured, self._table.drift
        # One guess with a wide doubt would not do: the filter holds only for small angles.
        length = math.hypot(move.x, move.y)
        count = math.ceil(max(length / GUESS_METRES, abs(move.theta) / GUESS_RADIANS))
        parts = [Pose(*(part * n / (count or 1) for part in move)) for n in range(count + 1)]
        doubt = length / (count or 1) / 2, abs(move.theta) / (count or 1) / 2
        stayed = [
            g.after(part, drift).blurred(*doubt) for g in self.track.guesses for part in parts
        ]
        if len(stayed) > MAX_GUESSES:
            raise LostError("NAOqi has restarted too often for the robot to know where it is")
        self._bearing = self._corrected_at = None
        self._keep(Track((*stayed, at_start(self._table)), trusted=self.track.trusted))

    def distrust(self) -> None:
        """Allow nothing but turns until the landmark confirms a guess."""
        self._keep(self.track._replace(trusted=False))

    def check_walk(self, stretches: list[Pose]) -> None:
        """Refuse stretches that may end in the margin, unless they lead no nearer to its edge."""
        guesses = self.track.guesses
        if not self.track.trusted and any(stretch.x or stretch.y for stretch in stretches):
            raise UnsureError
        if not any(self._allows(guess, stretches, 0.0) for guess in guesses):
            raise RefusedError
        if not all(self._allows(g, stretches, d) for g in guesses for d in (0.0, DEVIATIONS)):
            raise UnsureError
        if self.minds_walls and not all(self._clears_walls(g, stretches) for g in guesses):
            raise BlockedError
        self._keep(self.track._replace(unmeasured=stretches[0]))

    def check_drop(self, offset: Point) -> None:
        """Refuse to put something down where it might fall off the table."""
        if not self.track.trusted:
            raise UnsureError
        for deviations, room, refusal in (
            (0.0, self._table.edge_margin / 2, RefusedError),
            (DEVIATIONS, 0.0, UnsureError),
        ):
            for guess in self.track.guesses:
                if not min(self._clearances(guess, offset, deviations)) >= room:
                    raise refusal

    def landmark_bearings(self) -> list[float]:
        """Return the directions in which the landmark may be near enough to be seen."""
        landmark = self._table.landmark.position
        poses = (guess.pose for guess in self.track.guesses)
        near = (bearing(p, landmark) for p in poses if math.dist(p.point, landmark) <= SIGHT)
        return sorted({round(direction / GLANCE) * GLANCE for direction in near}, key=abs)

    def _allows(self, before: Guess, stretches: list[Pose], deviations: float) -> bool:
        table = self._table
        for stretch in stretches:
            after = before.after(stretch, table.drift)
            # A turn on the spot, which may find the landmark, needs room for the feet only.
            room = table.edge_margin if stretch.x or stretch.y else table.robot_radius
            had, has = (self._clearances(guess, CENTRE, deviations) for guess in (before, after))
            if not all(b >= min(a, room) - ROUNDING for a, b in zip(had, has, strict=True)):
                return False
            before = after
        return True

    def _clears_walls(self, before: Guess, stretches: list[Pose]) -> bool:
        """Tell whether the robot stays clear of each wall, or at least comes no nearer to it."""
        table = self._table
        for stretch in stretches:
            parts = (Pose(*(n / WALL_PROBES * p for p in stretch)) for n in range(WALL_PROBES + 1))
            way = [before.after(part, table.drift) for part in parts]
            for wall in table.walls if stretch.x or stretch.y else ():
                for deviations in 0.0, DEVIATIONS:
                    had, *has = (_from_wall(wall, guess, deviations) for guess in way)
                    if min(has) < min(had, table.robot_radius) - ROUNDING:
                        return False
            before = way[-1]
        return True

    def _clearances(self, guess: Guess, offset: Point, deviations: float) -> list[float]:
        """Return how near to each of the four edges a point may be."""
        places, spreads = from_frame(guess.pose, offset), guess.spread(offset)
        return [
            distance - deviations * spread
            for place, spread, size in zip(places, spreads, self._table.size, strict=True)
            for distance in (place, size - place)
        ]

    def _correct(self, seen: Point) -> None:
        landmark, guesses = self._table.landmark.position, self.track.guesses
        fitting = [guess for guess in guesses if guess.surprise(landmark, seen) <= SURPRISE]
        doubtful = [g for g in guesses if SURPRISE < g.surprise(landmark, seen) <= RULED_OUT]
        if not fitting:
            doubtful = []
            # The robot drifts more than the table file says. Doubt it by a further margin's worth.
            doubt = self._table.edge_margin / DEVIATIONS
            blurred = (guess.blurred(doubt, doubt) for guess in guesses)
            fitting = [guess for guess in blurred if guess.surprise(landmark, seen) <= SURPRISE]
        if not fitting:
            miss = math.dist(from_frame(self.pose, seen), landmark)
            raise LostError(f"the landmark is seen {miss:.2f} m from its place in the table file")
        corrected = (*(guess.corrected(landmark, seen) for guess in fitting), *doubtful)
        self._keep(self.track._replace(guesses=corrected, trusted=True))

    def _keep(self, track: Track) -> None:
        self.track = track
        self.on_change()


def _from_wall(wall: Wall, guess: Guess, deviations: float) -> float:
    x, y = nearest_on_segment(guess.pose.point, wall.start, wall.end)
    x, y = guess.pose.x - x, guess.pose.y - y
    return math.hypot(x, y) - deviations * float(guess.spread_along(math.atan2(y, x)))


def _same(first: Pose | None, second: Pose) -> bool:
    return first is not None and max(map(abs, relative(first, second))) <= SAME_PLACE
