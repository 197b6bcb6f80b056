"""Takes the robot over from its own behaviours, and gives it back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nao_bridge.robot.link import Link, RobotError

START_SECONDS = 20.0
REST_SECONDS = 3.0  # if it takes longer, the robot finishes without us


@contextmanager
def in_control(link: Link, posture_speed: float, warn: Callable[[str], object]) -> Iterator[None]:
    """Have the robot stand, stiff and still. Afterwards it crouches and cuts its motors."""
    state = link.call("ALAutonomousLife.getState")
    if state == "safeguard":
        raise RobotError(f"{link.url} is in safeguard after a fall, heat or a fault; check it")
    try:
        _take_control(link, state, posture_speed, warn)
        yield
    finally:
        link.attempt("ALMotion.stopMove")
        link.attempt("ALMotion.rest", seconds=REST_SECONDS)


def _take_control(
    link: Link, life: str, posture_speed: float, warn: Callable[[str], object]
) -> None:
    if life != "disabled":
        # This cuts the motors and resets settings, so it comes first.
        link.call("ALAutonomousLife.setState", "disabled", seconds=START_SECONDS)
    try:
        _end_awareness(link)
    except RobotError as error:
        warn(f"the head may follow people: {error}")
    link.call("ALMotion.wakeUp", seconds=START_SECONDS)
    if not link.call("ALMotion.robotIsWakeUp"):
        raise RobotError(f"the motors of {link.url} did not come on")
    # Breathing, idle posture and swinging arms would each spoil a carry.
    link.call("ALMotion.setBreathEnabled", "Body", False)
    link.call("ALMotion.setIdlePostureEnabled", "Body", False)
    link.call("ALMotion.setMoveArmsEnabled", True, False)
    link.call("ALRobotPosture.goToPosture", "StandInit", posture_speed, seconds=START_SECONDS)
    expect_posture(link, "StandInit")
    link.call("ALMotion.moveInit", seconds=START_SECONDS)


def expect_posture(link: Link, posture: str) -> None:
    """Raise unless the robot is in a posture. What `goToPosture` returns cannot be trusted."""
    if (found := link.call("ALRobotPosture.getPosture")) != posture:
        raise RobotError(f"the robot's posture is {found}, not {posture}")


def _end_awareness(link: Link) -> None:
    try:
        link.call("ALBasicAwareness.setEnabled", False)
    except RobotError:
        link.call("ALBasicAwareness.stopAwareness")  # NAOqi 2.1
