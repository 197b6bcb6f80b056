"""Carries out the dialogue's physical actions, and says how each ended."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Literal

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.moves import MOVES, STOP
from nao_bridge.robot.body import Body
from nao_bridge.robot.fence import Bearing, RefusedError, UnsureError
from nao_bridge.robot.grasp import Grasp, NotFoundError, Sight
from nao_bridge.robot.hazards import Hazard
from nao_bridge.robot.link import CancelledError
from nao_bridge.robot.senses import odometry
from nao_bridge.table import LANDMARK

WIDEST_GLANCE, GLANCE_PITCH = 1.5, 0.0  # radians

Outcome = Literal[
    "Done", "Stopped", "Refused", "Unsure", "NotFound", "Failed", "Interrupted", Hazard
]


def _key(action: str) -> str:
    return "".join(action.split()).lower()


class Actions:
    """The robot's repertoire. It performs one action at a time."""

    def __init__(self, body: Body, sight: Sight) -> None:
        self._body = body
        self._sight = sight
        self.grasp = grasp = Grasp(body, sight)
        self._steps: dict[str, Callable[[], bool]] = {
            **{f"Do({name})": partial(self._walk, move) for name, move in MOVES.items()},
            **{
                f"Do(PickUp({item.name}))": partial(grasp.pick_up, item.name)
                for item in body.table.objects
            },
            "Do(PickUp(AtFeet))": partial(grasp.pick_up, None),
            "Do(Release)": grasp.release,
        }

    @property
    def carried(self) -> str | None:
        """The object that was last seen in the hand."""
        return self.grasp.carried

    def resolve(self, action: str) -> str:
        """Return an action's usual spelling, or raise if the robot has no such action."""
        names = {_key(name): name for name in (*self._steps, STOP)}
        if _key(action) not in names:
            raise InputError(f"unknown action '{action[:80]}'{suggestion(action, names.values())}")
        return names[_key(action)]

    def perform(self, action: str, cancel: Event) -> Outcome:
        """Do an action until it ends or `cancel` is set. A fault of the robot's is raised."""
        if (action := self.resolve(action)) == STOP:
            self._body.link.call("ALMotion.stopMove")
            return "Stopped"
        self._body.cancel = cancel
        try:
            self.grasp.settle()
            return "Done" if self._steps[action]() else "Failed"
        except CancelledError:
            return "Stopped"
        except UnsureError:
            return "Unsure"
        except RefusedError:
            return "Refused"
        except NotFoundError:
            return "NotFound"

    def _walk(self, move: Pose) -> bool:
        try:
            self._body.check_walk(move)
            unsure = len(self._body.fence.track.guesses) > 1
        except UnsureError:
            unsure = True
        if unsure:
            self._glance_at_landmark()
        self._body.walk(move)
        return True

    def _glance_at_landmark(self) -> None:
        body = self._body
        for direction in body.fence.landmark_bearings():
            yaw = max(-WIDEST_GLANCE, min(WIDEST_GLANCE, direction))
            body.move_joints({"HeadYaw": yaw, "HeadPitch": GLANCE_PITCH})
            places, feet = self._sight(body.cancel), odometry(body.link)
            if place := places.get(LANDMARK):
                body.fence.see(Bearing(to_frame(feet, Point(place.x, place.y)), feet))
                break
        body.move_joints(body.poses.head.ahead)
