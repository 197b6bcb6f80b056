"""Watches for a touch, which ends a movement, and for hazards, which end all of them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from nao_bridge.robot.joints import LIMITS
from nao_bridge.robot.link import Link, LinkError, RobotError

Hazard = Literal["Fallen", "Lifted", "Lost", "Overheated", "FlatBattery", "Fault"]

HEAD = ("FrontTactilTouched", "MiddleTactilTouched", "RearTactilTouched")
BUMPERS = ("LeftBumperPressed", "RightBumperPressed")
TOUCHES = (*HEAD, *BUMPERS)  # not the hands' sensors: moving the fingers sets them off
FALLS = ("robotIsFalling", "ALMotion/RobotIsFalling", "robotHasFallen")
FEET, HEAT = "footContactChanged", "HotDeviceDetected"
DOWN = ("Lying", "Belly", "Back", "Left", "Right", "Sitting")  # how those posture families begin
MOTORS = (*LIMITS, "LHipYawPitch", "LHipRoll", "RHipRoll", "LAnkleRoll", "RAnkleRoll")
TEMPERATURES = [f"Device/SubDeviceList/{joint}/Temperature/Sensor/Value" for joint in MOTORS]

FLAT_PERCENT, LOW_PERCENT = 10, 25
HOT_CELSIUS = 75  # our own choice; NAOqi's limit depends on the robot, and raises HEAT
LIFTED_SECONDS = 0.2


class Sentry:
    """Calls `touched` and `alarm` from any thread. Call `listen` for each new session."""

    def __init__(
        self, link: Link, touched: Callable[[], object], alarm: Callable[[Hazard, str], object]
    ) -> None:
        self.battery: int | None = None
        self.celsius: float | None = None
        self.footing: str | None = None  # when, by the robot's record, foot contact last changed
        self.polling = False  # whether the robot gives no events, so that `poll` must find them
        self._link = link
        self._touched = touched
        self._alarm = alarm
        self._values: dict[str, Any] = {}
        self._airborne_since: float | None = None

    @property
    def held(self) -> bool:
        """Whether a hand is on the robot's head."""
        return any(self._values.get(key) for key in HEAD)

    @property
    def bumped(self) -> bool:
        """Whether a foot presses against something."""
        return any(self._values.get(key) for key in BUMPERS)

    def listen(self) -> None:
        self._values = {}
        try:
            for key in *TOUCHES, *FALLS, FEET, HEAT:
                self._link.follow(key, partial(self._note, key))
            self.polling = False
        except LinkError:
            raise
        except RobotError:
            self.polling = True
        self._read_touches()

    def catch_up(self) -> None:
        """After a time without events, raise the alarm if the feet left the table meanwhile."""
        if self.footing != self._footing():
            self._alarm("Lifted", "the robot's feet left the table while it was out of reach")

    def poll(self) -> None:
        """Do what is due many times a second."""
        if self.polling:
            self._read_touches()
        self._check_feet()

    def examine(self) -> None:
        """Read what changes slowly, or what an event that was missed would have told."""
        link = self._link
        # Callbacks may overtake each other, and so lose a release.
        if self.held or self.bumped:
            self._read_touches()
        if (contact := link.optional("ALMemory.getData", "footContact")) is not None:
            self._note(FEET, contact)
        footing = self._footing()
        if self.polling and self.footing not in (None, footing):
            self._alarm("Lifted", "the robot's feet have left the table")
        self.footing = footing
        if (family := link.call("ALRobotPosture.getPostureFamily")).startswith(DOWN):
            self._alarm("Fallen", f"the robot is down, in the posture {family}")
        self.battery = link.optional("ALBattery.getBatteryCharge")
        if self.battery is not None and self.battery <= FLAT_PERCENT:
            self._alarm("FlatBattery", f"the battery is down to {self.battery}%")
        self.celsius = max(filter(None, self._values_of(TEMPERATURES)), default=None)
        if self.celsius is not None and self.celsius >= HOT_CELSIUS:
            self._alarm("Overheated", f"a motor is at {self.celsius:.0f} degrees Celsius")

    def _footing(self) -> str:
        return repr(self._link.optional("ALMemory.getTimestamp", FEET))

    def _values_of(self, keys: Sequence[str]) -> list[Any]:
        # A key that was never written may spoil the whole list.
        values = self._link.optional("ALMemory.getListData", list(keys))
        return values or [self._link.optional("ALMemory.getData", key) for key in keys]

    def _read_touches(self) -> None:
        for key, value in zip(TOUCHES, self._values_of(TOUCHES), strict=True):
            if value != self._values.get(key):
                self._note(key, value)

    def _check_feet(self) -> None:
        since = self._airborne_since
        if since is not None and self._link.now() - since >= LIFTED_SECONDS:
            self._alarm("Lifted", "the robot's feet have left the table")

    def _note(self, key: str, value: Any) -> None:  # noqa: ANN401
        self._values[key] = value
        if key in TOUCHES and value:
            self._touched()
        elif key in FALLS and value:
            self._alarm("Fallen", "the robot has fallen")
        elif key == HEAT and value:
            self._alarm("Overheated", f"too hot: {value}")
        elif key == FEET and value:
            self._check_feet()
            self._airborne_since = None
        elif key == FEET and self._airborne_since is None:
            self._airborne_since = self._link.now()
