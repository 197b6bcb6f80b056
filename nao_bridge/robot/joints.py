"""The Nao's joint limits in radians, which are the same for V5 and V6."""

from collections.abc import Mapping

import numpy as np

from dialogue_manager.errors import InputError, suggestion

LIMITS: dict[str, tuple[float, float]] = {
    "HeadYaw": (-2.0857, 2.0857),
    "HeadPitch": (-0.6720, 0.5149),
    "LShoulderRoll": (-0.3142, 1.3265),
    "RShoulderRoll": (-1.3265, 0.3142),
    "LElbowRoll": (-1.5446, -0.0349),
    "RElbowRoll": (0.0349, 1.5446),
    **{
        side + joint: limits
        for side in "LR"
        for joint, limits in {
            "ShoulderPitch": (-2.0857, 2.0857),
            "ElbowYaw": (-2.0857, 2.0857),
            "WristYaw": (-1.8238, 1.8238),
            "Hand": (0.0, 1.0),
            "HipPitch": (-1.5359, 0.4841),
            "KneePitch": (-0.0923, 2.1125),
            "AnklePitch": (-1.1895, 0.9227),
        }.items()
    },
}
LEGS = tuple(side + joint for side in "LR" for joint in ("HipPitch", "KneePitch", "AnklePitch"))

# The chin meets the shoulder, so the head looks down less as it turns.
_HEAD_YAWS = (0.0, 0.49, 0.90, 1.53)
_LOWEST_PITCHES = (0.5149, 0.42, 0.33, 0.20)


def check_targets(targets: Mapping[str, float]) -> None:
    """Raise unless every target is a head or arm joint's, and within its limits."""
    # Only the robot's own postures move the legs, since they keep its balance.
    movable = [name for name in LIMITS if name not in LEGS]
    for name, angle in targets.items():
        if name not in movable:
            raise InputError(f"'{name}' is not a head or arm joint{suggestion(name, movable)}")
        low, high = LIMITS[name]
        if name == "HeadPitch":
            high = float(np.interp(abs(targets.get("HeadYaw", 0.0)), _HEAD_YAWS, _LOWEST_PITCHES))
        if not low <= angle <= high:
            raise InputError(f"{name} is {angle}, outside its range of {low:.3f} to {high:.3f}")
