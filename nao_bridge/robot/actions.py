"""Carries out the dialogue's physical actions, and says how each ended."""

import re
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Literal

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.moves import MOVES, STOP, gist
from nao_bridge.navigation.navigator import Navigator
from nao_bridge.navigation.steps import Hand, Look, Step, Steps, View, Walk
from nao_bridge.robot.body import Body
from nao_bridge.robot.fence import BlockedError, RefusedError, UnsureError
from nao_bridge.robot.grasp import Grasp, NotFoundError, Sight
from nao_bridge.robot.hazards import Hazard
from nao_bridge.robot.link import CancelledError
from nao_bridge.robot.senses import odometry

Outcome = Literal[
    "Done", "Stopped", "Refused", "Unsure", "Blocked", "NotFound", "Failed", "Interrupted", Hazard
]
ENDINGS: dict[type[Exception], Outcome] = {
    CancelledError: "Stopped",
    UnsureError: "Unsure",
    BlockedError: "Blocked",
    RefusedError: "Refused",
    NotFoundError: "NotFound",
}
NO_MOVEMENT = "; give it a wording to say, or write a movement as Do(...)"


def outcome_of(error: Exception) -> Outcome:
    """Return the outcome that one of the `ENDINGS` stands for."""
    return next(outcome for kind, outcome in ENDINGS.items() if isinstance(error, kind))


class Actions:
    """The robot's repertoire. It performs one action at a time."""

    def __init__(self, body: Body, sight: Sight) -> None:
        self._body = body
        self._sight = sight
        self.grasp = grasp = Grasp(body, sight)
        self.report: Callable[[str], object] = lambda _: None  # is told an errand's progress
        self.navigator = Navigator(body.table, body.fence, lambda: grasp.carried)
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
        errands = (f"Do({name})" for name in self.navigator.errands)
        names = {gist(name): name for name in (*self._steps, *errands, STOP)}
        if gist(action) in names:
            return names[gist(action)]
        if not self.navigator.knows(instruction := _instruction(action)):
            hint = suggestion(action, names.values()) if instruction else NO_MOVEMENT
            raise InputError(f"unknown action '{action[:80]}'{hint}")
        return action

    def intend(self, action: str) -> None:
        """Note an action that may never begin, so that `Move(Rest)` cannot mean an older one."""
        self.navigator.begin(_instruction(action))

    def perform(self, action: str, cancel: Event) -> Outcome:
        """Do an action until it ends or `cancel` is set. A fault of the robot's is raised."""
        if (action := self.resolve(action)) == STOP:
            self._body.link.call("ALMotion.stopMove")
            return "Stopped"
        self._body.cancel = cancel
        try:
            steps = self.navigator.begin(_instruction(action))
            self.grasp.settle()
            return "Done" if (self._follow(steps) if steps else self._steps[action]()) else "Failed"
        except tuple(ENDINGS) as error:
            return outcome_of(error)

    def _walk(self, move: Pose) -> bool:
        self._follow(self.navigator.check([move]))
        self._body.walk(move)
        return True

    def _follow(self, steps: Steps) -> bool:
        """Take a navigator's steps until one fails. A last look is followed by one ahead."""
        body = self._body
        body.pose()
        last: Step | None = None
        try:
            last = next(steps)
            while (view := self._take(last)) is not None:
                last = steps.send(view)
        except StopIteration:
            return True
        finally:
            if isinstance(last, Look) and not body.cancel.is_set():
                body.move_joints(body.poses.head.ahead)
        return False

    def _take(self, step: Step) -> View | None:
        """Return what a step has shown, or None if it failed."""
        body = self._body
        if isinstance(step, Look):
            head = body.poses.head
            body.move_joints(head.down if step.down else {"HeadYaw": step.yaw, "HeadPitch": 0.0})
            places, feet = self._sight(body.cancel), odometry(body.link)
            body.fence.follow(feet)
            return {name: to_frame(feet, Point(at.x, at.y)) for name, at in places.items()}
        if isinstance(step, Hand):
            return (
                {}
                if (self.grasp.pick_up(step.take) if step.take else self.grasp.release())
                else None
            )
        if isinstance(step, Walk):
            body.walk(step.move)
        else:
            self.report(step.progress)
        return {}


def _instruction(action: str) -> str:
    found = re.fullmatch(r"do\((.*)\)", gist(action))
    return found[1] if found else ""
