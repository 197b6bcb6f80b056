"""Things that go wrong with a robot, to be done to the simulated one at a chosen time."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.robot.hazards import FEET, HEAT, TEMPERATURES
from nao_bridge.sim.naoqi import Naoqi

TOUCH_SECONDS = 0.3
LAG_SECONDS = 7.0  # as late as a V5 on Wi-Fi has been seen to answer


def _press(key: str, naoqi: Naoqi) -> None:
    memory = naoqi.services["ALMemory"]
    memory.raiseEvent(key, 1.0)
    naoqi.at(naoqi.world.time + TOUCH_SECONDS, lambda: memory.raiseEvent(key, 0.0))


def _lift(naoqi: Naoqi) -> None:
    naoqi.world.gait.kill()
    naoqi.world.blocked = True
    naoqi.services["ALMemory"].insertData("footContact", 0.0)
    naoqi.services["ALMemory"].raiseEvent(FEET, False)


def _overheat(naoqi: Naoqi) -> None:
    naoqi.services["ALMemory"].insertData(
        next(key for key in TEMPERATURES if "RKneePitch" in key), 80.0
    )
    naoqi.services["ALMemory"].raiseEvent(HEAT, ["RKneePitch"])


def _drain(naoqi: Naoqi) -> None:
    naoqi.services["ALBattery"].percent = 5
    naoqi.services["ALMemory"].raiseEvent("BatteryChargeChanged", 5)


def _obstruct(naoqi: Naoqi) -> None:
    naoqi.world.gait.stop(naoqi.world.time)


def _lag(naoqi: Naoqi) -> None:
    naoqi.silent_until = naoqi.world.time + LAG_SECONDS


def _lose_camera(naoqi: Naoqi) -> None:
    video = naoqi.services["ALVideoDevice"]
    for handle in video.getSubscribers():
        video.unsubscribe(handle)


def _lose_events(naoqi: Naoqi) -> None:
    naoqi.services["ALMemory"].has_events = False


FAULTS: dict[str, Callable[[Naoqi], object]] = {
    "life": lambda naoqi: naoqi.services["ALAutonomousLife"].setState("solitary"),
    "head-touch": partial(_press, "MiddleTactilTouched"),
    "bumper": partial(_press, "LeftBumperPressed"),
    "obstacle": _obstruct,
    "fall": lambda naoqi: naoqi.world.topple(),
    "lift": _lift,
    "overheat": _overheat,
    "flat-battery": _drain,
    "lag": _lag,
    "lost-camera": _lose_camera,
    "no-events": _lose_events,
}


def schedule(naoqi: Naoqi, faults: Iterable[str]) -> None:
    """Arrange faults that are written `NAME` for at once, or `NAME@SECONDS` of simulated time."""
    for fault in faults:
        name, at, when = fault.strip().lower().partition("@")
        if name not in FAULTS:
            raise InputError(f"no fault is called '{name}'{suggestion(name, FAULTS)}")
        try:
            seconds = float(when) if at else 0.0
        except ValueError:
            seconds = math.nan
        if not 0 <= seconds < math.inf:
            raise InputError(f"the fault '{fault}' must be NAME or NAME@SECONDS")
        if at:
            naoqi.at(seconds, partial(FAULTS[name], naoqi))
        else:
            FAULTS[name](naoqi)
