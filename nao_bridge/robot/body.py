"""The robot's movements. Each is checked before it is sent, and each can be cancelled."""

import math
from collections.abc import Callable, Mapping
from threading import Event

from nao_bridge.geometry import Point, Pose, compose, relative
from nao_bridge.moves import stretches
from nao_bridge.robot.control import reach_posture
from nao_bridge.robot.fence import Fence, RefusedError
from nao_bridge.robot.joints import check_targets
from nao_bridge.robot.link import Link, RobotError
from nao_bridge.robot.poses import Poses
from nao_bridge.robot.senses import odometry
from nao_bridge.table import Table

LONGEST_WALK = 30.0  # metres; no table is larger
ARRIVAL_METRES, ARRIVAL_RADIANS = 0.04, 0.15


class Body:
    """A standing robot, which is at the table's start pose unless `fence` is told otherwise."""

    def __init__(self, link: Link, table: Table, poses: Poses) -> None:
        self.link = link
        self.table = table
        self.poses = poses
        self.cancel = Event()
        self.fence = Fence(table)
        # Asked before the legs or an arm begin to move; it raises if they must not.
        self.permit: Callable[[], object] = lambda: None
        self.obstructed: Callable[[], bool] = lambda: False

    def pose(self) -> Pose:
        """Return where on the table the robot most likely is."""
        self.fence.follow(odometry(self.link))
        return self.fence.pose

    def check_walk(self, move: Pose) -> None:
        """Refuse a move of which any part might end in the margin."""
        self.pose()
        self.fence.check_walk(_stretches(move))

    def check_drop(self, offset: Point) -> None:
        """Refuse to put something down where it might fall off the table."""
        self.pose()
        self.fence.check_drop(offset)

    def walk(self, move: Pose) -> None:
        """Walk to a pose given relative to the robot, turning in the last stretch."""
        self.check_walk(move)
        for stretch in _stretches(move):
            self._stretch(stretch)

    def move_joints(self, targets: Mapping[str, float]) -> None:
        check_targets(targets)
        if not all(name.startswith("Head") for name in targets):
            self.permit()
        names, angles = list(targets), list(targets.values())
        self.link.run(
            ("ALMotion.angleInterpolationWithSpeed", names, angles, self.poses.joint_speed),
            ("ALMotion.killTasksUsingResources", names),
            self.cancel,
        )

    def take_posture(self, posture: str) -> None:
        self.permit()
        reach_posture(self.link, posture, self.poses.posture_speed, self.cancel)

    def run_behaviour(self, name: str) -> None:
        """Run a behaviour that is stored on the robot. Nothing here can check what it does."""
        self.permit()
        self.link.run(
            ("ALBehaviorManager.runBehavior", name),
            ("ALBehaviorManager.stopBehavior", name),
            self.cancel,
        )

    def _stretch(self, move: Pose) -> None:
        self.permit()
        if move.x > 0 and self.obstructed():
            raise RobotError("a bumper is pressed, so the robot will not walk forward")
        self.check_walk(move)
        target = compose(odometry(self.link), move)
        self.link.run(("ALMotion.moveTo", *move), ("ALMotion.stopMove",), self.cancel)
        # moveTo returns nothing on NAOqi 2.1, so odometry is the judge.
        self.fence.follow(reached := odometry(self.link))
        gap = relative(reached, target)
        distance = math.hypot(gap.x, gap.y)
        if not (distance <= ARRIVAL_METRES and abs(gap.theta) <= ARRIVAL_RADIANS):
            raise RobotError(
                f"the walk ended {distance:.2f} m and {abs(math.degrees(gap.theta)):.0f} degrees "
                "from its target; are the motors off, or is something near? (See avoid_obstacles.)"
            )


def _stretches(move: Pose) -> list[Pose]:
    if not (all(map(math.isfinite, move)) and math.hypot(move.x, move.y) <= LONGEST_WALK):
        raise RefusedError
    return stretches(move)
