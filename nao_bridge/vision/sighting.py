"""Turns a marker seen by a camera into a place."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Pixels = NDArray[np.uint8]

HEIGHT_TOLERANCE = 0.05


class Place(NamedTuple):
    """The centre of a marker, with z as its height above the table."""

    x: float
    y: float
    z: float


def focal_length(width: int, field_of_view: float) -> float:
    """Return a pinhole camera's focal length in pixels."""
    return width / 2 / math.tan(field_of_view / 2)


def locate(camera: Array, offset: Array, height: float) -> Place:
    """Place a marker that was seen at an offset from a camera (x forward, y left, z up).

    A marker's direction is measured far better than its range. So one that seems to be at its
    usual `height` is put where the line of sight cuts that height; a lifted one, at its range.
    """
    origin, ray = camera[:3, 3], camera[:3, :3] @ offset
    if ray[2] < 0 and abs(origin[2] + ray[2] - height) <= HEIGHT_TOLERANCE:
        ray = ray * (height - origin[2]) / ray[2]
    return Place(*(origin + ray).tolist())
