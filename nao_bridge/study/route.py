"""Finds the way round the walls with the nine coarse moves."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nao_bridge.geometry import Point, Pose, compose
from nao_bridge.moves import MOVES
from nao_bridge.navigation.grid import Cell, distances_from
from nao_bridge.table import Table

COMFORT = 0.10
"""The room, in metres, that a careful user leaves for drift."""
COLLISION = 12.0
"""What touching something costs, in instructions. It is finite, so that there is a way out."""
MAX_EXPANSIONS = 400
GREED = 1.5  # A somewhat longer route is worth a much shorter search.
STRIDE = MOVES["Move(Forward)"].x
PROBE = 0.05

Leg = tuple[str, ...]

FORWARD = [name for name, move in MOVES.items() if move.x > 0]
BACKWARD = [name for name, move in MOVES.items() if move.x < 0]


def _shortest_turns() -> list[tuple[Leg, float]]:
    """Return, for each heading within two turns, the turns that reach it and their angle."""
    turns = [name for name, move in MOVES.items() if move.theta]
    found: dict[int, tuple[Leg, float]] = {}
    for count in range(3):
        for leg in itertools.product(turns, repeat=count):
            angle = sum(MOVES[name].theta for name in leg)
            found.setdefault(round(math.degrees(angle)) % 360, (leg, angle))
    return list(found.values())


TURNS = _shortest_turns()


class Obstacle(NamedTuple):
    """A disc that the robot's centre should stay out of."""

    centre: Point
    radius: float


class Route:
    """The ways to one place, which counts as reached from `reach` metres away."""

    def __init__(
        self, table: Table, place: Point, reach: float, obstacles: Sequence[Obstacle] = ()
    ) -> None:
        self._table = table
        self._reach = reach
        self._obstacles = obstacles
        self._cell_size = max(PROBE, math.sqrt(table.size[0] * table.size[1] / 4000))
        self._risk = cache(self._risk_at_centimetre)
        self._distances = self._distances_from(place)

    def first_leg(self, robot: Pose, arrived: Callable[[Pose], bool]) -> Leg:
        """Return the turns and the one step that begin a good route to a pose that `arrived`.

        Drift spoils the rest of a route, so it is planned anew after every leg. If the search
        finds no route, the leg leads towards the most promising pose that it met.
        """
        frontier: list[tuple[float, float, Leg, Pose, bool]] = [(0.0, 0.0, (), robot, False)]
        visited: set[tuple[int, int, int]] = set()
        nearest: tuple[float, Leg] = (math.inf, ())
        while frontier and len(visited) < MAX_EXPANSIONS:
            estimate, cost, first, pose, done = heapq.heappop(frontier)
            if done:
                return first
            key = (round(pose.x / 0.03), round(pose.y / 0.03), round(pose.theta / 0.26))
            if key in visited:
                continue
            visited.add(key)
            if first:
                nearest = min(nearest, (estimate - cost, first))
            for leg, end, price in self._legs(pose):
                left = self._distance(end) - self._reach
                done = left < STRIDE and arrived(end)
                if done or not MOVES[leg[-1]].theta:
                    to_go = 0.0 if done else 1 + GREED * max(0.0, left) / STRIDE
                    total = cost + price
                    heapq.heappush(frontier, (total + to_go, total, first or leg, end, done))
        return nearest[1]

    def _legs(self, start: Pose) -> Iterator[tuple[Leg, Pose, float]]:
        """Yield every way to turn, step or do both, with its end and its cost."""
        for turns, angle in TURNS:
            facing = compose(start, Pose(0.0, 0.0, angle))
            if turns:
                yield turns, facing, len(turns)
            for step in FORWARD if turns else FORWARD + BACKWARD:
                end = compose(facing, MOVES[step])
                if self._table.edge_distance(end.point) >= self._table.edge_margin:
                    yield (*turns, step), end, len(turns) + 1 + self._risk_along(start, end)

    def _risk_along(self, start: Pose, end: Pose) -> float:
        dx, dy = end.x - start.x, end.y - start.y
        probes = math.ceil(math.hypot(dx, dy) / PROBE)
        return sum(
            self._risk(
                round((start.x + dx * probe / probes) * 100),
                round((start.y + dy * probe / probes) * 100),
            )
            for probe in range(1, probes + 1)
        )

    def _risk_at_centimetre(self, x: int, y: int) -> float:
        """Return the cost, in instructions, of walking `PROBE` metres near a point."""
        table, point = self._table, Point(x / 100, y / 100)
        room = min(
            # Edges need less room: the robot refuses to cross them, and no harm is done.
            2 * (table.edge_distance(point) - table.edge_margin) + 0.01,
            *(wall.distance(point) - table.robot_radius for wall in table.walls),
            *(math.dist(point, centre) - radius for centre, radius in self._obstacles),
            COMFORT,
        )
        return COLLISION if room < 0 else 3 * (1 - room / COMFORT) ** 2

    def _cell(self, point: Point | Pose) -> Cell:
        return round(point.x / self._cell_size), round(point.y / self._cell_size)

    def _distance(self, pose: Pose) -> float:
        return self._distances[self._cell(pose)]

    def _distances_from(self, place: Point) -> dict[Cell, float]:
        """Return each cell's walking distance from a place, with risk counted as detour."""
        size = self._cell_size

        def toll(cell: Cell, distance: float) -> float:
            # The last stretch is covered by the arm, not by the feet.
            on_foot = distance > self._reach
            risk = self._risk(round(cell[0] * size * 100), round(cell[1] * size * 100)) * on_foot
            return 1 + risk * STRIDE / PROBE

        return distances_from(self._cell(place), self._cell(Point(*self._table.size)), size, toll)
