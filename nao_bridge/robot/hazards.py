"""Watches for a touch, which ends a movement, and for hazards, which end all of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from nao_bridge.robot.joints import LIMITS
from nao_bridge.robot.link import Link, LinkError, RobotError

Hazard = Literal["Fallen", "Lifted", "Lost", "Overheated", "FlatBattery", "Fault"]

HEAD = ("FrontTactilTouched", "MiddleTactilTouched", "RearTactilTouched")
# The hands' sensors are left out: moving the fingers sets them off.
TOUCHES = (*HEAD, "LeftBumperPressed", "RightBumperPressed")
FALLS = ("robotIsFalling", "ALMotion/RobotIsFalling", "robotHasFallen")
FEET, HEAT = "footContactChanged", "HotDeviceDetected"
TEMPERATURES = [f"Device/SubDeviceList/{joint}/Temperature/Sensor/Value" for joint in LIMITS]

FLAT_PERCENT, LOW_PERCENT = 10, 25
HOT_CELSIUS = 75
LIFTED_SECONDS = 1.0  # foot contact flickers while the weight shifts


class Sentry:
    """Calls `touched` and `alarm` from any thread. Call `listen` for each new session."""

    def __init__(
        self, link: Link, touched: Callable[[], object], alarm: Callable[[Hazard, str], object]
    ) -> None:
        self.battery: int | None = None
        self.celsius: float | None = None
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
        self._read(HEAD)

    def poll(self) -> None:
        """Do what is due many times a second."""
        if self.polling:
            self._read(TOUCHES)
        since = self._airborne_since
        if since is not None and self._link.now() - since >= LIFTED_SECONDS:
            self._alarm("Lifted", "the robot's feet have left the table")

    def examine(self) -> None:
        """Read what changes slowly, or what an event that was missed would have told."""
        link = self._link
        if self.polling or self.held:  # callbacks may overtake each other, and lose a release
            self._read(HEAD)
        if (contact := link.optional("ALMemory.getData", "footContact")) is not None:
            self._note(FEET, contact)
        if link.call("ALRobotPosture.getPostureFamily").startswith(("Lying", "Belly", "Back")):
            self._alarm("Fallen", "the robot is lying down")
        self.battery = link.optional("ALBattery.getBatteryCharge")
        if self.battery is not None and self.battery <= FLAT_PERCENT:
            self._alarm("FlatBattery", f"the battery is down to {self.battery}%")
        readings = link.optional("ALMemory.getListData", TEMPERATURES) or ()
        self.celsius = max(filter(None, readings), default=None)
        if self.celsius is not None and self.celsius >= HOT_CELSIUS:
            self._alarm("Overheated", f"a motor is at {self.celsius:.0f} degrees Celsius")

    def _read(self, keys: tuple[str, ...]) -> None:
        values = self._link.optional("ALMemory.getListData", list(keys)) or [None] * len(keys)
        for key, value in zip(keys, values, strict=True):
            if value != self._values.get(key):
                self._note(key, value)

    def _note(self, key: str, value: Any) -> None:  # noqa: ANN401
        self._values[key] = value
        if key in TOUCHES and value:
            self._touched()
        elif key in FALLS and value:
            self._alarm("Fallen", "the robot has fallen")
        elif key == HEAT and value:
            self._alarm("Overheated", f"too hot: {value}")
        elif key == FEET and value:
            self._airborne_since = None
        elif key == FEET and self._airborne_since is None:
            self._airborne_since = self._link.now()
