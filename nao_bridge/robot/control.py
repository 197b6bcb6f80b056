"""Takes the robot over from its own behaviours, and gives it back."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event

from nao_bridge.robot.joints import LEGS, LIMITS
from nao_bridge.robot.link import Call, CancelledError, Link, LinkError, RobotError

START_SECONDS = 20.0
STOP_SECONDS = 2.0
REST_SECONDS = 3.0  # if it takes longer, the robot finishes without us
KNEES, KNEE_TOLERANCE = {"StandInit": 0.70, "Crouch": 2.11}, 0.1  # radians
UPRIGHT = ("Standing", "Crouching")  # from any other posture, getting up needs room


def check_upright(link: Link) -> None:
    """Raise unless the robot is on its feet, so that a posture moves it no further than that."""
    if (family := link.call("ALRobotPosture.getPostureFamily")) not in UPRIGHT:
        raise RobotError(f"the robot's posture is {family}; put it on its feet, crouching")
    if link.optional("ALMemory.getData", "footContact") == 0:
        raise RobotError("the robot's feet are off the table")


def check_fit(link: Link) -> None:
    """Raise unless the robot can be woken on a table."""
    if link.optional("ALAutonomousLife.getState") == "safeguard":
        raise RobotError(f"{link.url} is in safeguard after a fall, heat or a fault; check it")
    check_upright(link)


def take_control(link: Link, speed: float, warn: Callable[[str], object], cancel: Event) -> None:
    """Have the robot stand, stiff and still."""

    def step(*call: object) -> None:
        if cancel.is_set():
            raise CancelledError
        link.call(str(call[0]), *call[1:], seconds=START_SECONDS)

    if link.optional("ALAutonomousLife.getState") not in ("disabled", None):
        # This cuts the motors and resets settings, so it comes first.
        step("ALAutonomousLife.setState", "disabled")
    if not (
        _accepts(link, ("ALBasicAwareness.setEnabled", False))
        or _accepts(link, ("ALBasicAwareness.stopAwareness",))  # NAOqi 2.1
    ):
        warn("ALBasicAwareness cannot be switched off, so the head may follow people")
    step("ALMotion.wakeUp")
    if not link.call("ALMotion.robotIsWakeUp"):
        raise RobotError(f"the motors of {link.url} did not come on")
    # Breathing, idle posture and swinging arms would each spoil a carry.
    for switch in "setBreathEnabled", "setIdlePostureEnabled":
        if not _accepts(link, (f"ALMotion.{switch}", "Body", False)):
            warn(f"ALMotion.{switch} failed, so the arms may wander")
    step("ALMotion.setMoveArmsEnabled", True, False)
    reach_posture(link, "StandInit", speed, cancel)
    step("ALMotion.moveInit")


def reach_posture(link: Link, posture: str, speed: float, cancel: Event) -> None:
    """Take a posture, and check it: what `goToPosture` returns cannot be trusted."""
    check_upright(link)
    link.run(("ALRobotPosture.goToPosture", posture, speed), ("ALRobotPosture.stopMove",), cancel)
    if (found := link.call("ALRobotPosture.getPosture")) != posture:
        # A posture's name takes in every joint, and an object keeps the hand from closing.
        (knee,) = link.call("ALMotion.getAngles", ["LKneePitch"], True)
        if not abs(knee - KNEES[posture]) <= KNEE_TOLERANCE:
            raise RobotError(f"the robot's posture is {found}, not {posture}")


def halt(link: Link) -> None:
    """End whatever an earlier session left running. The walk goes first, to end on both feet."""
    link.attempt("ALMotion.stopMove", seconds=STOP_SECONDS)
    link.attempt("ALRobotPosture.stopMove")
    arms = [name for name in LIMITS if name not in LEGS]
    link.attempt("ALMotion.killTasksUsingResources", arms)


def rest(link: Link) -> None:
    """Have the robot crouch and cut its motors, unless it would first have to get up."""
    link.attempt("ALMotion.setMoveArmsEnabled", True, True)
    with suppress(RobotError):
        check_upright(link)
        link.attempt("ALMotion.rest", seconds=REST_SECONDS)


def _accepts(link: Link, call: Call) -> bool:
    try:
        link.call(*call)
    except LinkError:
        raise
    except RobotError:
        return False
    return True
