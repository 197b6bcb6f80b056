"""Draws the table from above, in text."""

import math
from itertools import zip_longest

from nao_bridge.geometry import Point, bearing, from_frame
from nao_bridge.table import Table, WorldState

MAX_COLUMNS, MAX_ROWS = 42, 14
# A character is about twice as tall as it is wide.
ASPECT = 2
HEADING_CELLS = 3
ARROWS = ">^<v"


def draw(table: Table, world: WorldState) -> str:
    """Return the map, with a legend that says where each thing lies as the robot sees it."""
    width, depth = table.size
    cell = max(depth / MAX_ROWS, ASPECT * width / MAX_COLUMNS)
    columns, rows = max(1, round(ASPECT * width / cell)), max(1, round(depth / cell))
    grid = [[" "] * columns for _ in range(rows)]

    def put(point: Point, symbol: str) -> None:
        if table.edge_distance(point) >= 0:
            row = rows - 1 - min(rows - 1, int(point.y / depth * rows))
            grid[row][min(columns - 1, int(point.x / width * columns))] = symbol

    for wall in table.walls:
        steps = 1 + int(2 * ASPECT * math.dist(wall.start, wall.end) / cell)
        for step in range(steps + 1):
            ends = zip(wall.start, wall.end, strict=True)
            put(Point(*(a + (b - a) * step / steps for a, b in ends)), "#")
    for step in range(1, HEADING_CELLS + 1):
        arrow = ARROWS[round(world.robot.theta / (math.pi / 2)) % len(ARROWS)]
        put(from_frame(world.robot, Point(step * cell, 0)), "." if step < HEADING_CELLS else arrow)

    legend = ["@ Nao, facing along the dots", f"# walls, hit {world.wall_hits} times"]
    put(table.landmark.position, "*")
    legend.append(f"* landmark: {_whereabouts(world, table.landmark.position)}")
    for name, position in world.objects.items():
        if name == world.held:
            legend.append(f"{name[0]} {name}: in its hand")
        else:
            put(position, name[0])
            legend.append(f"{name[0]} {name}: {_whereabouts(world, position)}")
    put(world.robot.point, "@")

    edge = f"+{'-' * columns}+"
    frame = [edge, *(f"|{''.join(row)}|" for row in grid), edge]
    lines = zip_longest(frame, ["", *legend], fillvalue="")
    return "\n".join(f"{left:{len(edge)}} {right}".rstrip() for left, right in lines)


def _whereabouts(world: WorldState, point: Point) -> str:
    degrees = round(math.degrees(bearing(world.robot, point)))
    side = f"{abs(degrees)} deg {'left' if degrees > 0 else 'right'}" if degrees else "ahead"
    return f"{math.dist(world.robot.point, point):.2f} m, {side}"
