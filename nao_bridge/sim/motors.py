"""Joints that glide to their targets, within their limits and speeds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from nao_bridge.robot.joints import LIMITS
from nao_bridge.sim.task import Task

TOP_SPEED = 7.0  # radians a second; one round figure for every joint


def _posture(**left_side: float) -> dict[str, float]:
    """Return the angles of a symmetric posture with the head level."""
    angles = dict.fromkeys(LIMITS, 0.0)
    for joint, angle in left_side.items():
        angles[f"L{joint}"] = angle
        angles[f"R{joint}"] = -angle if joint.endswith(("Roll", "Yaw")) else angle
    return angles


_ARM_DOWN = {"ShoulderPitch": 1.4, "ShoulderRoll": 0.3, "ElbowYaw": -1.4, "ElbowRoll": -1.0}
POSTURES = {
    "StandInit": _posture(**_ARM_DOWN, Hand=0.25, HipPitch=-0.40, KneePitch=0.70, AnklePitch=-0.35),
    "Crouch": _posture(**_ARM_DOWN, HipPitch=-0.95, KneePitch=2.11, AnklePitch=-1.18),
}


@dataclass
class _Glide:
    task: Task
    targets: dict[str, float]
    speed: float


class Motors:
    """The joints, and the movements that are running or waiting for them."""

    def __init__(self) -> None:
        self.angles = dict(POSTURES["StandInit"])
        self.stiff = True
        self.limp: set[str] = set()  # single joints whose motors are off
        self._glides: list[_Glide] = []

    @property
    def moving(self) -> bool:
        return bool(self._glides)

    @property
    def posture(self) -> str:
        for name, angles in POSTURES.items():
            if abs(self.angles["LKneePitch"] - angles["LKneePitch"]) < 0.05:
                return name
        return "Unknown"

    def glide(self, targets: Mapping[str, float], fraction: float) -> Task:
        """Move joints so that they arrive together, the fastest at a fraction of top speed."""
        if not 0 < fraction <= 1:
            raise ValueError(f"the speed {fraction} is not a fraction above 0")
        if not self.stiff:
            return Task(ended=True)
        clamped = {
            name: min(max(angle, LIMITS[name][0]), LIMITS[name][1])
            for name, angle in targets.items()
            if name not in self.limp
        }
        if all(self.angles[name] == angle for name, angle in clamped.items()) and not self.moving:
            return Task(ended=True, completed=True)
        self._glides.append(_Glide(Task(), clamped, fraction * TOP_SPEED))
        return self._glides[-1].task

    def kill(self, joints: Collection[str]) -> None:
        """End every movement that uses one of the joints, leaving them where they are."""
        for glide in self._glides:
            if not glide.targets.keys().isdisjoint(joints):
                glide.task.end(completed=False)
        self._forget_ended()

    def advance(self, seconds: float) -> None:
        taken: set[str] = set()
        for glide in self._glides:
            if taken.isdisjoint(glide.targets):
                self._move(glide, glide.speed * seconds)
            taken.update(glide.targets)
        self._forget_ended()

    def _move(self, glide: _Glide, reach: float) -> None:
        gaps = {name: angle - self.angles[name] for name, angle in glide.targets.items()}
        widest = max(map(abs, gaps.values()), default=0.0)
        if widest <= reach:
            self.angles.update(glide.targets)
            glide.task.end(completed=True)
            return
        for name, gap in gaps.items():
            self.angles[name] += gap * reach / widest

    def _forget_ended(self) -> None:
        self._glides = [glide for glide in self._glides if not glide.task.ended]
