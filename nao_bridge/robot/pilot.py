"""Has charge of the robot's body for a run: through touches, hazards, lost links and restarts."""

import math
import uuid
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock
from typing import NamedTuple

from nao_bridge.moves import STOP
from nao_bridge.navigation.remainder import Remainder
from nao_bridge.robot.actions import Actions, Outcome
from nao_bridge.robot.body import Body
from nao_bridge.robot.control import check_fit, halt, rest, take_control
from nao_bridge.robot.fence import LostError, Track
from nao_bridge.robot.grasp import Sight
from nao_bridge.robot.hazards import Hazard, Sentry
from nao_bridge.robot.link import CancelledError, LinkError, RobotError
from nao_bridge.robot.permit import InterruptedActionError

CLAIM = "nao_dialogue/Claim"  # an ALMemory key, which a restart of NAOqi wipes
EXAMINE_SECONDS = 1.0
UNWATCHED_SECONDS = 30.0  # in a restart that takes longer, a person may well have moved the robot
OBSTACLES = "ALMotion.setExternalCollisionProtectionEnabled"


class Memo(NamedTuple):
    """What a pilot hands to its successor."""

    claim: str
    track: Track
    hazard: tuple[Hazard, str] | None = None
    footing: str | None = None
    remainder: Remainder = Remainder()


class Pilot:
    """`perform` runs on one thread, and `watch` over and over on another.

    A hazard holds until the run ends, so the robot never gets up or walks on by itself.
    """

    def __init__(
        self,
        body: Body,
        sight: Sight,
        tell: Callable[[str], object],
        *,
        avoid_obstacles: bool = True,
    ) -> None:
        self.body = body
        self.actions = Actions(body, sight)
        self.sentry = Sentry(body.link, self._interrupt, self._alarm)
        self.hazard: tuple[Hazard, str] | None = None
        self.ready = False
        self._link = body.link
        self._tell = tell
        self._avoid_obstacles = avoid_obstacles
        self._claim = uuid.uuid4().hex
        self._turn = Lock()  # an action and a recovery never overlap
        self._cancel = Event()
        self._to_rest = False  # whether we have woken the robot, and not yet put it to rest
        self._awake = False  # whether this NAOqi is under our control
        self._examined = -math.inf
        body.obstructed = lambda: self.sentry.bumped

    @property
    def memo(self) -> Memo:
        track, remainder = self.body.fence.track, self.actions.navigator.remainder
        return Memo(self._claim, track, self.hazard, self.sentry.footing, remainder)

    def begin(self, closing: Event, memo: Memo | None = None) -> None:
        """Take control, or take over from a pilot that died. `closing` cuts it short."""
        if memo:
            self._claim, self.body.fence.track, self.hazard, self.sentry.footing, left = memo
            self.actions.navigator.remainder = left
            self._to_rest = True
            self.actions.grasp.doubt()
            self._recover()
            return
        for name in self.body.poses.behaviours.names:
            if not self._link.call("ALBehaviorManager.isBehaviorInstalled", name):
                raise RobotError(f"the grasp file's behaviour '{name}' is not on {self._link.url}")
        check_fit(self._link)
        self.sentry.listen()
        self.sentry.examine()
        self._examined = self._link.now()
        # A touch or a hazard ends the standing up, as does the end of the run.
        self._cancel = self.body.cancel = _Either(closing)
        self.check_hazard()
        self._wake(self._cancel)
        self.ready = True

    def check_hazard(self) -> None:
        if self.hazard:
            raise RobotError(f"{self.hazard[1]}, so the robot must not move")

    def close(self) -> None:
        """Stop the robot, and rest it unless it has fallen."""
        if self._to_rest:
            with suppress(RobotError):
                self._link.restore()
            halt(self._link)
            self._rest()

    def perform(self, action: str, cancel: Event, permit: Callable[[], object]) -> Outcome:
        """Do an action. `permit` is asked before each part, and raises if it must not go on."""
        with self._turn:
            self._cancel, self.body.permit = cancel, permit
            try:
                outcome = self._perform(action, cancel)
            except CancelledError:
                outcome = "Stopped"
            except LostError as error:
                self._alarm("Lost", str(error))
                outcome = "Lost"
            except (LinkError, InterruptedActionError) as error:
                self._tell(f"{action} was given up: {error}")
                outcome = "Interrupted"
            except RobotError as error:
                self._tell(str(error))
                outcome = "Failed"
            return self.hazard[0] if self.hazard and action != STOP else outcome

    def watch(self) -> None:
        """Keep the link up and look for trouble. Raise while the robot is out of reach."""
        if not (self.ready and self._link.connected):
            self.ready = False
            with self._turn:
                self._link.restore()
                self._recover()
            self._tell(f"the link to {self._link.url} is back")
        self.sentry.poll()
        if abs(self._link.now() - self._examined) >= EXAMINE_SECONDS:
            self.sentry.examine()
            self._examined, awake = self._link.now(), self._awake
            life = self._link.optional("ALAutonomousLife.getState")
            if life == "safeguard" or (awake and life not in ("disabled", None)):
                self._alarm("Fault", f"Autonomous Life has taken over, in state {life}")
        if self.hazard and self._to_rest and self.hazard[0] in ("Overheated", "FlatBattery"):
            with self._turn:
                halt(self._link)
                self._rest()

    def _perform(self, action: str, cancel: Event) -> Outcome:
        if action != STOP:
            self.actions.intend(action)
            self.body.fence.on_change()  # the memo has changed
        if not (self.ready and self._link.connected):
            raise LinkError(f"the link to {self._link.url} is down")
        if action != STOP:
            if self.hazard or self.sentry.held or cancel.is_set():
                return "Stopped"
            self.body.permit()
            if not self._awake:
                self._wake(cancel)
        outcome = self.actions.perform(action, cancel)
        if self._awake:
            self.body.pose()
        return outcome

    def _wake(self, cancel: Event) -> None:
        check_fit(self._link)
        self._to_rest = True
        take_control(self._link, self.body.poses.posture_speed, self._tell, cancel)
        if not self._avoid_obstacles:
            self._link.call(OBSTACLES, "Move", False)
        self._awake = True
        self._link.call("ALMemory.insertData", CLAIM, self._claim)
        self.body.pose()

    def _recover(self) -> None:
        """Take up a new session. Nothing here moves the robot: only an action wakes it."""
        link = self._link
        self.sentry.listen()
        self._awake = link.optional("ALMemory.getData", CLAIM) == self._claim
        if self._awake:
            halt(link)
            for name in self.body.poses.behaviours.names:
                link.optional("ALBehaviorManager.stopBehavior", name)
            self.sentry.catch_up()
        else:
            self._to_rest, self.sentry.footing = False, None
            self.actions.grasp.doubt()
            if self.body.fence.track.odometry:
                self._tell("NAOqi has restarted, so the robot is where it was or back at the start")
                try:
                    self.body.fence.restart()
                except LostError as error:
                    self._alarm("Lost", str(error))
            if link.now() - self._examined > UNWATCHED_SECONDS:
                self.body.fence.distrust()
        self.sentry.examine()
        self.ready = True

    def _rest(self) -> None:
        if not self._avoid_obstacles:
            self._link.attempt(OBSTACLES, "Move", True)
        if not (self.hazard and self.hazard[0] == "Fallen"):
            rest(self._link)
        self._to_rest = not self._link.connected

    def _interrupt(self) -> None:
        self._cancel.set()

    def _alarm(self, hazard: Hazard, reason: str) -> None:
        if not self.hazard or hazard == "Fallen" != self.hazard[0]:
            self.hazard = hazard, reason
            self.body.fence.on_change()
        self._interrupt()


class _Either(Event):
    """An event that also counts as set when another is."""

    def __init__(self, other: Event) -> None:
        super().__init__()
        self._other = other

    def is_set(self) -> bool:
        return super().is_set() or self._other.is_set()
