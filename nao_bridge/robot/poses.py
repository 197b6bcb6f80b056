"""The head and arm poses of a grasp file."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from dialogue_manager.files import read_yaml
from dialogue_manager.resources import share
from nao_bridge.robot.joints import check_targets

Angles = Annotated[dict[str, float], Meta(min_length=1)]
Speed = Annotated[float, Meta(ge=0.05, le=1)]


class ArmPoses(Struct, frozen=True, forbid_unknown_fields=True):
    """The right arm's poses."""

    ready: Angles
    reach: Angles
    show: Angles

    def __post_init__(self) -> None:
        for pose in self.ready, self.reach, self.show:
            check_targets(pose)


class HeadPoses(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the robot looks."""

    ahead: Angles
    down: Angles
    hand: Angles
    search: tuple[Angles, ...] = ()

    def __post_init__(self) -> None:
        for pose in self.ahead, self.down, self.hand, *self.search:
            if pose.keys() != {"HeadYaw", "HeadPitch"}:
                raise ValueError("a head pose gives HeadYaw and HeadPitch, and nothing else")
            check_targets(pose)


class Behaviours(Struct, frozen=True, forbid_unknown_fields=True):
    """Behaviours on the robot, such as `my-package/pick-up`, to run in place of the arm poses."""

    pick_up: str | None = None
    release: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in (self.pick_up, self.release) if name]


class Poses(Struct, frozen=True, forbid_unknown_fields=True):
    """The content of a grasp file."""

    posture_speed: Speed
    joint_speed: Speed
    tolerance: Annotated[float, Meta(gt=0, le=0.1)]
    arm: ArmPoses
    head: HeadPoses
    behaviours: Behaviours = Behaviours()


def read_poses(path: str | Path | None = None) -> Poses:
    """Read a grasp file, or the shipped one."""
    return read_yaml(Path(path) if path else share() / "config" / "grasp.yaml", Poses)
