"""What the robot's own detector would report if the markers were Naomarks."""

import math
from random import Random

import numpy as np

from nao_bridge.geometry import Pose
from nao_bridge.sim import kinematics
from nao_bridge.sim.world import World

SMALLEST, LARGEST = 0.035, 0.40  # radians across
SURE_TILT, HOPELESS_TILT = math.radians(45), math.radians(80)
ANGLE_ERROR = 0.002


def timestamp(seconds: float) -> list[int]:
    """Return a time as NAOqi gives it: seconds and microseconds."""
    return list(divmod(round(seconds * 1_000_000), 1_000_000))


def landmark_detected(
    world: World, camera: str, field_of_view: float, random: Random
) -> list[object]:
    """Return the value of the ALMemory key `LandmarkDetected`."""
    lens = world.frame(camera, world.gait.pose)
    half_width = math.tan(field_of_view / 2)
    found = []
    for mark in world.marks():
        ray = np.array(mark[1:]) - lens[:3, 3]
        ahead, left, up = (ray @ lens[:3, :3]).tolist()
        distance = math.hypot(ahead, left, up)
        size = 2 * math.atan2(world.table.marker_size / 2, distance)
        tilt = math.atan2(math.hypot(ray[0], ray[1]), -ray[2])
        if (
            max(abs(left), abs(up) * 4 / 3) < ahead * half_width
            and SMALLEST <= size <= LARGEST
            and tilt < random.uniform(SURE_TILT, HOPELESS_TILT)
        ):
            alpha, beta, size = (
                random.gauss(angle, ANGLE_ERROR)
                for angle in (math.atan2(left, ahead), -math.asin(up / distance), size)
            )
            found.append([[1, alpha, beta, size, size, 0.0], [mark.id]])
    if not found:
        return []
    in_torso = kinematics.position_6d(kinematics.on_torso(camera, world.motors.angles))
    in_robot = kinematics.position_6d(world.frame(camera, Pose(0, 0, 0)))
    return [timestamp(world.time), found, in_torso, in_robot, camera]
