"""The robot's movements. Each is checked before it is sent, and each can be cancelled."""

import math
from collections.abc import Mapping
from threading import Event

from nao_bridge.geometry import Point, Pose, compose, from_frame, relative, wrap
from nao_bridge.robot.control import expect_posture
from nao_bridge.robot.joints import check_targets
from nao_bridge.robot.link import Link, RobotError
from nao_bridge.robot.poses import Poses
from nao_bridge.robot.senses import odometry
from nao_bridge.table import Table

LONGEST_STRETCH = 0.15  # metres; all that the robot walks on if the link is lost
WIDEST_TURN = 3.1415  # moveTo's own limit, a little under pi
ROUNDING = 1e-6
ARRIVAL_METRES, ARRIVAL_RADIANS = 0.04, 0.15


class RefusedError(Exception):
    """A movement would take the robot or an object too near the table's edge."""


class Body:
    """A standing robot, which must be at the table's start pose when this is made."""

    def __init__(self, link: Link, table: Table, poses: Poses) -> None:
        self.link = link
        self.table = table
        self.poses = poses
        self.cancel = Event()
        self._origin = odometry(link)

    def pose(self) -> Pose:
        """Return where on the table odometry puts the robot."""
        return compose(self.table.start, relative(self._origin, odometry(self.link)))

    def check_walk(self, move: Pose) -> None:
        """Refuse a move that ends in the margin, unless it gets no nearer to any edge."""
        if not all(map(math.isfinite, move)):
            raise RefusedError
        start = self.pose()
        for before, after, size in zip(
            start.point, from_frame(start, move.point), self.table.size, strict=True
        ):
            margin = self.table.edge_margin
            if not min(before, margin) - ROUNDING <= after <= max(before, size - margin) + ROUNDING:
                raise RefusedError

    def check_drop(self, offset: Point) -> None:
        """Refuse to put something down where it might fall off the table."""
        place = from_frame(self.pose(), offset)
        if self.table.edge_distance(place) < self.table.edge_margin / 2:
            raise RefusedError

    def walk(self, move: Pose) -> None:
        """Walk to a pose given relative to the robot, turning in the last stretch."""
        self.check_walk(move)
        count = max(1, math.ceil(math.hypot(move.x, move.y) / LONGEST_STRETCH))
        turn = max(-WIDEST_TURN, min(WIDEST_TURN, wrap(move.theta)))
        for number in range(1, count + 1):
            self._stretch(Pose(move.x / count, move.y / count, turn if number == count else 0.0))

    def move_joints(self, targets: Mapping[str, float]) -> None:
        check_targets(targets)
        names, angles = list(targets), list(targets.values())
        self.link.run(
            ("ALMotion.angleInterpolationWithSpeed", names, angles, self.poses.joint_speed),
            ("ALMotion.killTasksUsingResources", names),
            self.cancel,
        )

    def take_posture(self, posture: str) -> None:
        self.link.run(
            ("ALRobotPosture.goToPosture", posture, self.poses.posture_speed),
            ("ALRobotPosture.stopMove",),
            self.cancel,
        )
        expect_posture(self.link, posture)

    def _stretch(self, move: Pose) -> None:
        self.check_walk(move)
        target = compose(self.pose(), move)
        self.link.run(("ALMotion.moveTo", *move), ("ALMotion.stopMove",), self.cancel)
        # moveTo returns nothing on NAOqi 2.1, so odometry is the judge.
        gap = relative(self.pose(), target)
        distance = math.hypot(gap.x, gap.y)
        if not (distance <= ARRIVAL_METRES and abs(gap.theta) <= ARRIVAL_RADIANS):
            raise RobotError(
                f"the walk ended {distance:.2f} m and {abs(math.degrees(gap.theta)):.0f} degrees "
                "from its target; is something in the way, or are the motors off?"
            )
