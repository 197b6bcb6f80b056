"""The table and what stands on it. Its frame is in metres, with the origin at a corner."""

import math
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from dialogue_manager.files import read_yaml
from dialogue_manager.resources import share
from nao_bridge.geometry import Point, Pose, distance_to_segment

LANDMARK = "_landmark"  # its name in a view; no object's name starts with an underscore
RESERVED_NAMES = ("atfeet", "other")

Length = Annotated[float, Meta(gt=0, le=20)]
Deviation = Annotated[float, Meta(gt=0, le=1)]
MarkerId = Annotated[int, Meta(ge=0)]
Channel = Annotated[int, Meta(ge=0, le=255)]
Colour = tuple[Channel, Channel, Channel]


class Wall(Struct, frozen=True, forbid_unknown_fields=True):
    """An imaginary wall: the user sees it, and the robot walks through it."""

    start: Point
    end: Point

    def distance(self, point: Point) -> float:
        return distance_to_segment(point, self.start, self.end)


class TableObject(Struct, frozen=True, forbid_unknown_fields=True):
    """An upright cylinder with a marker on top."""

    name: Annotated[str, Meta(pattern=r"^[A-Za-z]\w*\Z")]
    marker: MarkerId
    position: Point
    colour: Colour
    height: Length = 0.18
    radius: Length = 0.05


class Landmark(Struct, frozen=True, forbid_unknown_fields=True):
    """The disc on the table where an object is to be released."""

    position: Point
    radius: Length
    marker: MarkerId
    colour: Colour = (235, 205, 40)

    def holds(self, point: Point) -> bool:
        return math.dist(point, self.position) <= self.radius


class Drift(Struct, frozen=True, forbid_unknown_fields=True):
    """How far the bridge expects odometry to err, as standard deviations."""

    length: Deviation = 0.03  # share of each stretch
    turn: Deviation = 0.015  # share of each turn
    veer: Deviation = 0.02  # radians a metre


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """The content of a table file."""

    size: tuple[Length, Length]
    start: Pose
    objects: Annotated[tuple[TableObject, ...], Meta(max_length=8)]
    landmark: Landmark
    walls: Annotated[tuple[Wall, ...], Meta(max_length=100)] = ()
    marker_size: Length = 0.07
    robot_radius: Length = 0.10
    edge_margin: Length = 0.20
    drift: Drift = Drift()

    def __post_init__(self) -> None:
        for kind, values in (
            ("name", [item.name.lower() for item in self.objects]),
            ("marker", [str(item.marker) for item in self.objects] + [str(self.landmark.marker)]),
        ):
            if repeated := [value for value in values if values.count(value) > 1]:
                raise ValueError(f"the {kind} {repeated[0]} is used twice")
        if taken := [item.name for item in self.objects if item.name.lower() in RESERVED_NAMES]:
            raise ValueError(
                f"{taken[0]} has a meaning in PickUp(...), so no object may be called so"
            )
        places = [(item.name, item.position) for item in self.objects]
        places.append(("the landmark", self.landmark.position))
        for number, wall in enumerate(self.walls, 1):
            places += [(f"wall {number}", wall.start), (f"wall {number}", wall.end)]
        for name, place in places:
            if not self.edge_distance(place) >= 0:
                raise ValueError(f"{name} at {list(place)} is off the table")
        if self.edge_margin < self.robot_radius:
            raise ValueError("edge_margin is less than robot_radius, so a foot could overhang")
        if not (self.allows(self.start.point) and abs(self.start.theta) <= math.tau):
            raise ValueError("start must be edge_margin inside the table, with theta in radians")

    def edge_distance(self, point: Point) -> float:
        """Return how far inside the table a point is: negative outside it."""
        if not (math.isfinite(point.x) and math.isfinite(point.y)):
            return -math.inf
        return min(point.x, point.y, self.size[0] - point.x, self.size[1] - point.y)

    def allows(self, point: Point) -> bool:
        """Tell whether the robot may stand at a point without being too near an edge."""
        return self.edge_distance(point) >= self.edge_margin

    def touches_wall(self, point: Point) -> bool:
        """Tell whether a robot that stands at a point is in a wall."""
        return any(wall.distance(point) < self.robot_radius for wall in self.walls)


class WorldState(Struct, frozen=True):
    """The simulator's ground truth, for the simulated user and for scoring a run."""

    time: float
    robot: Pose
    objects: dict[str, Point]
    held: str | None = None
    wall_hits: int = 0
    moving: bool = False
    speaking: bool = False
    delivered: tuple[str, ...] = ()


def read_table(path: str | Path | None = None) -> Table:
    """Read a table file, or the shipped one."""
    return read_yaml(Path(path) if path else share() / "config" / "table.yaml", Table)
