"""Random tables, with the size, the objects and the kind of walls of a given one."""

import math
from random import Random

from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Point, Pose
from nao_bridge.table import Table, Wall

WALL_SHARES = (0.25, 0.45)  # of the table's width
WALLS_APART = 0.6  # metres, also from the table's ends
CLEAR, APART, ERRAND = 0.3, 0.4, 1.0  # from edges and walls; between things; to the landmark
TRIES = 20_000


def random_table(like: Table, seed: int) -> Table:
    """Return a table with two walls across from its long edges, and all else anywhere on it."""
    random, (length, width) = Random(f"table {seed}"), like.size

    def wall() -> Wall:
        x, side = random.uniform(WALLS_APART, length - WALLS_APART), random.choice((0.0, width))
        return Wall(Point(x, side), Point(x, abs(side - width * random.uniform(*WALL_SHARES))))

    def place() -> Point:
        room = max(CLEAR, like.edge_margin)
        return Point(random.uniform(room, length - room), random.uniform(room, width - room))

    for _ in range(TRIES):
        walls = wall(), wall()
        start, landmark, *objects = places = [place() for _ in range(len(like.objects) + 2)]
        if (
            abs(walls[0].start.x - walls[1].start.x) >= WALLS_APART
            and all(each.distance(at) >= CLEAR for each in walls for at in places)
            and all(math.dist(a, b) >= APART for n, a in enumerate(places) for b in places[:n])
            and all(math.dist(at, landmark) >= ERRAND for at in objects)
        ):
            return replace(
                like,
                start=Pose(*start, random.uniform(-math.pi, math.pi)),
                walls=walls,
                landmark=replace(like.landmark, position=landmark),
                objects=tuple(
                    replace(item, position=at)
                    for item, at in zip(like.objects, objects, strict=True)
                ),
            )
    raise InputError(f"a table of {length:g} by {width:g} m is too small for a random layout")
