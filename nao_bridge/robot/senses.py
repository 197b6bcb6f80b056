"""Where the robot measures itself to be, in the fixed frame of its odometry."""

import math

import numpy as np

from nao_bridge.geometry import Pose
from nao_bridge.robot.link import Link, RobotError
from nao_bridge.vision.sighting import Array

ODOMETRY_FRAME = 1


def odometry(link: Link) -> Pose:
    """Return the robot's pose in its own fixed frame."""
    pose = Pose(*link.call("ALMotion.getRobotPosition", True))
    if not all(map(math.isfinite, pose)):
        raise RobotError(f"the odometry of {link.url} reads {list(pose)}")
    return pose


def transform(link: Link, part: str) -> Array:
    """Return the measured transform of a camera or a chain's end, in the odometry frame."""
    return np.array(link.call("ALMotion.getTransform", part, ODOMETRY_FRAME, True)).reshape(4, 4)
