"""The table as a grid, and the ways across it that leave most room for the robot's doubt.

Places are complex numbers here, so that one array holds them all.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nao_bridge.geometry import Point
from nao_bridge.navigation.grid import AROUND, Cell, distances_from
from nao_bridge.robot.fence import DEVIATIONS
from nao_bridge.robot.whereabouts import Guess
from nao_bridge.table import Table
from nao_bridge.vision.sighting import Array

Places = NDArray[np.complex128]
Mask = NDArray[np.bool_]

FINEST, COARSEST, USUAL_CELLS = 0.05, 0.10, 4000
COMFORT = 0.10  # metres of room beyond what the fence asks, since the doubt grows on the way
OBJECT_COMFORT = 0.05
CLOSE_TOLL, FORBIDDEN_TOLL = 3.0, 30.0  # what a metre counts with no room, and with less
LOOK_AHEAD = 12  # cells
STAY = 0.3  # metres of walking that are as risky as standing somewhere to work
PROBE = 0.02  # metres


class Chart:
    """Knows the table's size and walls."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.size = min(COARSEST, max(FINEST, math.sqrt(math.prod(table.size) / USUAL_CELLS)))
        x, y = (np.arange(round(side / self.size) + 1) * self.size for side in table.size)
        self.places: Places = x[:, None] + 1j * y
        self.from_edges = (
            np.minimum(x, table.size[0] - x)[:, None],
            np.minimum(y, table.size[1] - y),
        )
        self.from_wall = self.away_from_walls(self.places)

    def cell(self, place: complex) -> Cell:
        columns, rows = self.places.shape
        column, row = round(place.real / self.size), round(place.imag / self.size)
        return min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)

    def away_from_walls(self, places: Places) -> Places:
        """Return the offset of each place from the nearest point of a wall."""
        nearest = np.full(places.shape, complex(*self.table.size) * 2)
        for wall in self.table.walls:
            start, span = complex(*wall.start), complex(*wall.end) - complex(*wall.start)
            share = np.clip(((places - start) / span).real, 0, 1) if span else 0
            offsets = places - start - share * span
            nearest = np.where(abs(offsets) < abs(nearest), offsets, nearest)
        return nearest

    def ring(self, centre: complex, radius: float, width: float) -> Mask:
        """Return the cells at some distance from a place, with no wall between."""
        ring = abs(abs(self.places - centre) - radius) <= max(width, 0.6 * self.size)
        ring[ring.copy()] = self.are_joined(self.places[ring], centre)
        return ring

    def are_joined(self, places: Places | complex, other: complex) -> Mask:
        """Tell of places within half a metre of another whether no wall is between."""
        lines = np.linspace(places, other, round(0.5 / PROBE))
        return np.asarray(abs(self.away_from_walls(lines)).min(axis=0) > PROBE / 2)


class Ways:
    """The best way from where the robot believes it is to every cell."""

    def __init__(self, chart: Chart, guess: Guess, objects: Iterable[tuple[Point, float]]) -> None:
        """`objects` are the places and radii of those that the robot has seen."""
        self._chart = chart
        self._here = complex(*guess.pose.point)
        self._source = source = chart.cell(self._here)
        self.room = _room(chart, guess, 0j)
        self._tolls = _toll(_room(chart, guess, chart.places - self._here), COMFORT) + 1
        for place, radius in objects:
            room: Array = np.abs(chart.places - complex(*place)) - radius - chart.table.robot_radius
            self._tolls += _toll(room, OBJECT_COMFORT)
        # A robot that stands too near to something may still walk away from it.
        table, walls, edges = chart.table, np.abs(chart.from_wall), np.minimum(*chart.from_edges)
        self._tolls[walls < min(max(table.robot_radius, chart.size), walls[source])] = math.inf
        self._tolls[edges < min(table.edge_margin, edges[source])] = math.inf
        tolls, last = self._tolls.tolist(), chart.cell(complex(*table.size))
        found = distances_from(source, last, chart.size, lambda at, _: tolls[at[0]][at[1]])
        self._reached = np.full(walls.shape, math.inf)
        self._reached[tuple(zip(*found, strict=True))] = list(found.values())
        # What it costs to stand on a cell, and leave it again.
        self.costs: Array = self._reached + (self._tolls - 1) * STAY

    def nearest(self, cells: Mask) -> Cell | None:
        """Return the cell that is cheapest to reach, if any can be."""
        costs = np.where(cells, self.costs, math.inf)
        column, row = np.unravel_index(costs.argmin(), costs.shape)
        return (int(column), int(row)) if costs.min() < math.inf else None

    def waypoint(self, goal: Cell) -> Cell:
        """Return the farthest cell on the way to which a straight line is no worse."""
        path = [goal]
        while path[-1] != self._source:
            path.append(min(self._around(path[-1]), key=lambda each: each[1])[0])
        ahead = path[::-1][1 : LOOK_AHEAD + 1] or [goal]
        return next((cell for cell in reversed(ahead) if self._is_short_cut(cell)), ahead[0])

    def _around(self, cell: Cell) -> Iterable[tuple[Cell, float]]:
        """Yield a cell's neighbours, each with the cost of coming by it."""
        columns, rows = self._tolls.shape
        for i, j in AROUND:
            other = cell[0] + i, cell[1] + j
            if 0 <= other[0] < columns and 0 <= other[1] < rows:
                step = math.hypot(i, j) * self._chart.size
                yield other, self._reached[other] + step * self._tolls[other]

    def _is_short_cut(self, cell: Cell) -> bool:
        chart = self._chart
        start, end = chart.places[self._source], chart.places[cell]
        line = np.linspace(start, end, 2 * LOOK_AHEAD, endpoint=False).tolist()
        toll = np.mean([self._tolls[chart.cell(place)] for place in line])
        return bool(toll * abs(end - start) <= self._reached[cell] * 1.02)


def _room(chart: Chart, guess: Guess, shift: Places | complex) -> Array:
    """Return by how much each cell is clear of what the fence allows, after a walk of `shift`."""
    table = chart.table
    rooms = [
        distance - table.edge_margin - DEVIATIONS * guess.spread_along(direction, shift)
        for distance, direction in zip(chart.from_edges, (0.0, math.pi / 2), strict=True)
    ]
    doubt = DEVIATIONS * guess.spread_along(np.angle(chart.from_wall).astype(float), shift)
    room: Array = np.minimum(np.minimum(*rooms), abs(chart.from_wall) - table.robot_radius - doubt)
    return room


def _toll(room: Array, comfort: float) -> Array:
    lack = np.maximum(0, 1 - room / comfort)
    return np.asarray(CLOSE_TOLL * lack**2 + FORBIDDEN_TOLL * (room < 0))
