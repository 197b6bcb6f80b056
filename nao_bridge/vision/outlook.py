"""What the camera takes in, for people to look at."""

import math
from collections.abc import Mapping

import numpy as np

from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.topics import Outlook
from nao_bridge.vision.sighting import Array

ASPECT = 3 / 4
FARTHEST = 3.0


def outlook(
    camera: Array, feet: Pose, angle: float, offsets: Mapping[str, Array], side: float
) -> Outlook:
    """Describe a view, given the camera and the feet in one frame, and the horizontal angle."""
    half = math.tan(angle / 2)
    patch = []
    for left, up in ((1, -1), (1, 1), (-1, 1), (-1, -1)):
        ray = camera[:3, :3] @ np.array([1, left * half, up * half * ASPECT])
        reach = min(FARTHEST, camera[2, 3] / -ray[2]) if ray[2] < 0 else FARTHEST
        patch.append(to_frame(feet, Point(*(camera[:2, 3] + reach * ray[:2]).tolist())))
    detections = {}
    for name, offset in offsets.items():
        ahead, left, up = offset.tolist()
        width = 2 * half * ahead
        detections[name] = (0.5 - left / width, ASPECT / 2 - up / width, side / width)
    return Outlook(tuple(patch), detections)
