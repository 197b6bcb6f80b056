"""Picks an object up with the right hand, and puts it down."""

import math
from collections.abc import Callable, Collection
from threading import Event

from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.moves import RELEASE_OFFSET
from nao_bridge.robot.body import Body
from nao_bridge.robot.poses import Angles
from nao_bridge.robot.senses import odometry, transform
from nao_bridge.vision.sighting import HEIGHT_TOLERANCE, Place

OPEN, CLOSED = {"RHand": 1.0}, {"RHand": 0.0}
AT_FEET = 0.35  # metres
STAND_OFF = 0.05  # a long approach ends this far short, where the view is better
LONGEST_SHUFFLE = 0.10  # nearer than this to its place, the robot steps there without turning
APPROACHES = 6
FRAMES_A_LOOK = 3
IN_HAND = 0.10  # metres from the hand to the marker

# Gives the markers in a view that is newer than the call; the event cancels it.
Sight = Callable[[Event], dict[str, Place]]


class NotFoundError(Exception):
    """The object is nowhere in sight."""


class Grasp:
    """The hand and what it holds. Any step may be cancelled: `settle` recovers from each."""

    def __init__(self, body: Body, sight: Sight) -> None:
        self.carried: str | None = None
        self._body = body
        self._sight = sight
        self._arm, self._head = body.poses.arm, body.poses.head
        self._heights = {item.name: item.height for item in body.table.objects}
        self._crouched = False
        self._unchecked = False  # the hand may have gained or lost an object
        self._arm_shown = False

    def doubt(self) -> None:
        """Have the next action look at the hand first, as after a restart."""
        self._unchecked = True

    def settle(self) -> None:
        """Stand ready to walk, looking ahead, and sure of what the hand holds."""
        if self._crouched:
            self._body.move_joints(self._arm.ready)
            self._body.move_joints(CLOSED)
            self._take_posture("StandInit")
            self._crouched = False
        if self._unchecked:
            self._arm_shown = True
            self._body.move_joints(self._arm.show | self._head.hand)
            self.carried = self._seen_in_hand()
            self._unchecked = False
        if self._arm_shown:
            self._take_posture("StandInit")
            self._arm_shown = False
        self._body.move_joints(self._head.ahead)

    def pick_up(self, name: str | None) -> bool:
        """Pick up an object, or with no name the one at the feet. Tell whether it is carried."""
        if self.carried:
            return name in (None, self.carried)
        gaze = self._head.ahead if name else self._head.down
        try:
            name = name or self._find(self._heights, gaze, within=AT_FEET)[0]
            arrived = self._approach(name, gaze)
        finally:
            if not self._body.cancel.is_set():
                self._body.move_joints(self._head.ahead)
        if not arrived:
            return False
        if behaviour := self._body.poses.behaviours.pick_up:
            self._run(behaviour)
        else:
            self._crouch()
            self._body.move_joints(OPEN)
            self._body.move_joints(self._arm.reach)
            self._unchecked = True
            self._body.move_joints(CLOSED)
        self.settle()
        return self.carried == name

    def release(self) -> bool:
        """Put down whatever the hand holds. Tell whether the hand is empty."""
        self._body.check_drop(RELEASE_OFFSET)
        if behaviour := self._body.poses.behaviours.release:
            self._run(behaviour)
        else:
            self._crouch()
            self._body.move_joints(self._arm.reach)
            self._unchecked = True
            self._body.move_joints(OPEN)
        self.settle()
        # Keeping the object in view lets the user ask for it again by name.
        self._body.move_joints(self._head.down)
        return self.carried is None

    def _take_posture(self, posture: str) -> None:
        self._body.take_posture(posture)
        if self.carried or self._unchecked:
            self._body.move_joints(CLOSED)  # a posture sets the hand too

    def _run(self, behaviour: str) -> None:
        self._crouched = self._unchecked = True  # it may end in any posture
        self._body.run_behaviour(behaviour)

    def _crouch(self) -> None:
        self._crouched = True
        self._take_posture("Crouch")
        self._body.move_joints(self._arm.ready)

    def _approach(self, name: str, gaze: Angles) -> bool:
        """Walk until a new look shows the object where the hand will reach."""
        for _ in range(APPROACHES):
            _, place = self._find([name], gaze)
            gap = Point(place.x - RELEASE_OFFSET.x, place.y - RELEASE_OFFSET.y)
            if math.hypot(*gap) <= self._body.poses.tolerance:
                return True
            if math.hypot(*gap) <= LONGEST_SHUFFLE:
                self._body.walk(Pose(*gap, 0.0))
            else:
                self._walk_up_to(place)
            gaze = self._head.down
        return False

    def _walk_up_to(self, place: Point) -> None:
        # Turn until the object is on the hand's line, then walk along that line.
        along = math.sqrt(max(0.0, math.hypot(*place) ** 2 - RELEASE_OFFSET.y**2))
        turn = math.atan2(place.y, place.x) - math.atan2(RELEASE_OFFSET.y, along)
        ahead = along - RELEASE_OFFSET.x
        self._body.check_walk(Pose(ahead * math.cos(turn), ahead * math.sin(turn), turn))
        self._body.walk(Pose(0.0, 0.0, turn))
        self._body.walk(Pose(ahead - STAND_OFF, 0.0, 0.0))

    def _find(
        self, names: Collection[str], first: Angles, within: float = math.inf
    ) -> tuple[str, Point]:
        """Look around for the nearest of some objects; return it with its place from the feet."""
        others = (self._head.ahead, self._head.down, *self._head.search)
        for gaze in first, *(other for other in others if other != first):
            self._body.move_joints(gaze)
            for _ in range(FRAMES_A_LOOK):
                places, feet = self._sight(self._body.cancel), odometry(self._body.link)
                found = [
                    (name, to_frame(feet, Point(place.x, place.y)))
                    for name, place in places.items()
                    if name in names and math.dist(feet.point, place[:2]) <= within
                ]
                if found:
                    return min(found, key=lambda entry: math.hypot(*entry[1]))
        raise NotFoundError

    def _seen_in_hand(self) -> str | None:
        hand = transform(self._body.link, "RArm")[:3, 3]
        for _ in range(FRAMES_A_LOOK):
            for name, place in self._sight(self._body.cancel).items():
                lifted = place.z > self._heights.get(name, math.inf) + HEIGHT_TOLERANCE
                if lifted and math.dist(place, hand) <= IN_HAND:
                    return name
        return None
