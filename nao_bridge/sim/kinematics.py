"""Forward kinematics: where the torso, cameras and hands are, given the joint angles."""

import math
from collections.abc import Mapping

import numpy as np

from nao_bridge.geometry import Pose
from nao_bridge.vision.sighting import Array

X, Y, Z = range(3)
ANKLE_HEIGHT, SHIN, THIGH, HIP_TO_TORSO, NECK = 0.04519, 0.1029, 0.100, 0.085, 0.1265
SHOULDER_UP, SHOULDER_OUT, UPPER_ARM, FOREARM_AND_HAND = 0.100, 0.098, 0.105, 0.1137
CAMERA_MOUNTS = {  # ahead of the neck, above it, and tilted down
    "CameraTop": (0.05871, 0.06364, 0.0209),
    "CameraBottom": (0.05071, 0.01774, 0.6929),
}


def shift(x: float, y: float, z: float) -> Array:
    """Return a translation as a 4x4 transform."""
    transform = np.eye(4)
    transform[:3, 3] = x, y, z
    return transform


def turn(axis: int, angle: float) -> Array:
    """Return a rotation about one axis as a 4x4 transform."""
    transform = np.eye(4)
    a, b = (axis + 1) % 3, (axis + 2) % 3
    transform[a, a] = transform[b, b] = math.cos(angle)
    transform[b, a], transform[a, b] = math.sin(angle), -math.sin(angle)
    return transform


def standing_at(pose: Pose) -> Array:
    """Return the frame between the feet of a robot at a pose."""
    return np.asarray(shift(pose.x, pose.y, 0) @ turn(Z, pose.theta))


def torso(angles: Mapping[str, float], sway: float) -> Array:
    """Return the torso in the frame between the feet. Both feet are flat and the legs alike."""
    frame: Array = shift(0, 0, ANKLE_HEIGHT) @ turn(X, sway)
    for joint, length in ("LAnklePitch", SHIN), ("LKneePitch", THIGH), ("LHipPitch", HIP_TO_TORSO):
        frame = frame @ turn(Y, -angles[joint]) @ shift(0, 0, length)
    return frame


def on_torso(part: str, angles: Mapping[str, float]) -> Array:
    """Return a camera or an arm's end, by its NAOqi name, in the torso's frame."""
    if part in CAMERA_MOUNTS:
        ahead, above, tilt = CAMERA_MOUNTS[part]
        head = shift(0, 0, NECK) @ turn(Z, angles["HeadYaw"]) @ turn(Y, angles["HeadPitch"])
        return np.asarray(head @ shift(ahead, 0, above) @ turn(Y, tilt))
    if part in {"LArm", "RArm"}:
        side = part[0]
        return np.asarray(
            shift(0, SHOULDER_OUT if side == "L" else -SHOULDER_OUT, SHOULDER_UP)
            @ turn(Y, angles[f"{side}ShoulderPitch"])
            @ turn(Z, angles[f"{side}ShoulderRoll"])
            @ shift(UPPER_ARM, 0, 0)
            @ turn(X, angles[f"{side}ElbowYaw"])
            @ turn(Z, angles[f"{side}ElbowRoll"])
            @ shift(FOREARM_AND_HAND, 0, 0)
            @ turn(X, angles[f"{side}WristYaw"])
        )
    raise ValueError(f"the simulated robot has no frame called '{part}'")


def position_6d(transform: Array) -> list[float]:
    """Return x, y, z, wx, wy and wz, where the rotation is Rz Ry Rx."""
    return [
        *transform[:3, 3].tolist(),
        math.atan2(transform[2, 1], transform[2, 2]),
        math.atan2(-transform[2, 0], math.hypot(transform[2, 1], transform[2, 2])),
        math.atan2(transform[1, 0], transform[0, 0]),
    ]
