"""Shortest distances on a grid."""

import heapq
import math
from collections.abc import Callable

Cell = tuple[int, int]
AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def distances_from(
    source: Cell, last: Cell, size: float, toll: Callable[[Cell, float], float]
) -> dict[Cell, float]:
    """Return the distance of each cell up to `last` that can be reached.

    `toll` is given a cell and its distance, and says how much a metre from there counts.
    """
    steps = [(i, j, math.hypot(i, j) * size) for i, j in AROUND]
    distances: dict[Cell, float] = {}
    frontier = [(0.0, source)]
    while frontier:
        distance, here = heapq.heappop(frontier)
        if here in distances:
            continue
        distances[here] = distance
        if (factor := toll(here, distance)) == math.inf:
            continue
        for i, j, length in steps:
            cell = (here[0] + i, here[1] + j)
            if cell not in distances and 0 <= cell[0] <= last[0] and 0 <= cell[1] <= last[1]:
                heapq.heappush(frontier, (distance + length * factor, cell))
    return distances
