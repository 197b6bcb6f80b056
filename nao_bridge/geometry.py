"""Points and poses in the plane: metres and radians, x forward, y left, positive turns left."""

import math
from typing import NamedTuple


class Point(NamedTuple):
    """A place in the plane."""

    x: float
    y: float


class Pose(NamedTuple):
    """A place and a heading, or a displacement given in the frame of where it starts."""

    x: float
    y: float
    theta: float

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)


def wrap(angle: float) -> float:
    """Return the same direction as an angle from -pi to pi."""
    return math.remainder(angle, math.tau)


def from_frame(frame: Pose, point: Point) -> Point:
    """Return where a point that is given relative to `frame` lies."""
    cos, sin = math.cos(frame.theta), math.sin(frame.theta)
    return Point(frame.x + cos * point.x - sin * point.y, frame.y + sin * point.x + cos * point.y)


def to_frame(frame: Pose, point: Point) -> Point:
    """Return a point as seen from `frame`."""
    cos, sin = math.cos(frame.theta), math.sin(frame.theta)
    dx, dy = point.x - frame.x, point.y - frame.y
    return Point(cos * dx + sin * dy, cos * dy - sin * dx)


def compose(pose: Pose, move: Pose) -> Pose:
    """Return where a move from `pose` ends."""
    return Pose(*from_frame(pose, move.point), wrap(pose.theta + move.theta))


def relative(pose: Pose, target: Pose) -> Pose:
    """Return the move that leads from `pose` to `target`."""
    return Pose(*to_frame(pose, target.point), wrap(target.theta - pose.theta))


def bearing(pose: Pose, point: Point) -> float:
    """Return how far left of straight ahead a point lies."""
    ahead, left = to_frame(pose, point)
    return math.atan2(left, ahead)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    """Return the distance from a point to the nearest point of a line segment."""
    return math.dist(point, nearest_on_segment(point, start, end))


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    """Return the point of a line segment that is nearest to another."""
    dx, dy = end.x - start.x, end.y - start.y
    length_squared = dx * dx + dy * dy
    along = (point.x - start.x) * dx + (point.y - start.y) * dy
    share = min(1.0, max(0.0, along / length_squared)) if length_squared else 0.0
    return Point(start.x + share * dx, start.y + share * dy)
