"""What each instruction does to the robot's pose. Motion and the simulated user both read it."""

import math
from typing import NamedTuple

from dialogue_manager.turn import Act
from nao_bridge.geometry import Point, Pose, bearing, wrap

MOVES: dict[str, Pose] = {
    "Move(Forward)": Pose(0.25, 0.0, 0.0),
    "Move(Forward,Short)": Pose(0.10, 0.0, 0.0),
    "Move(Backward)": Pose(-0.15, 0.0, 0.0),
    "Move(Backward,Short)": Pose(-0.07, 0.0, 0.0),
    "Move(Left)": Pose(0.0, 0.0, math.radians(60)),
    "Move(Left,Short)": Pose(0.0, 0.0, math.radians(30)),
    "Move(Right)": Pose(0.0, 0.0, math.radians(-60)),
    "Move(Right,Short)": Pose(0.0, 0.0, math.radians(-30)),
    "Move(Turn)": Pose(0.0, 0.0, math.pi),
}

STOP = "Do(Stop)"

LONGEST_STRETCH = 0.15  # metres; all that the robot walks on if the link is lost
WIDEST_TURN = 3.1415  # moveTo's own limit, a little under pi

RELEASE_OFFSET = Point(0.18, -0.04)
"""Where a released object lands, in the robot's frame."""


class Sector(NamedTuple):
    """A fan in front of the robot: two distances, and the widest bearing to either side."""

    nearest: float
    farthest: float
    bearing: float

    def holds(self, robot: Pose, point: Point) -> bool:
        return (
            self.nearest <= math.dist(robot.point, point) <= self.farthest
            and abs(bearing(robot, point)) <= self.bearing
        )


PICK_UP_RANGE = Sector(nearest=0.28, farthest=0.60, bearing=math.radians(20))
"""Where an object is in plain view, so that it is perceived and PickUp is reliable."""


def gist(action: str) -> str:
    """Return an action or instruction as it is compared: in lower case, with no spaces."""
    return Act(action, None).gist


def stretches(move: Pose) -> list[Pose]:
    """Return the short walks that make up a move. The turn comes with the last."""
    count = max(1, math.ceil(math.hypot(move.x, move.y) / LONGEST_STRETCH))
    turn = max(-WIDEST_TURN, min(WIDEST_TURN, wrap(move.theta)))
    straight = Pose(move.x / count, move.y / count, 0.0)
    return [straight] * (count - 1) + [straight._replace(theta=turn)]
