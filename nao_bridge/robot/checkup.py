"""Examines a robot without moving it or changing its settings."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from dialogue_manager.speech.audio import Sound
from nao_bridge.findings import Finding, examine
from nao_bridge.robot.camera import GREY, VGA, Camera
from nao_bridge.robot.control import check_fit
from nao_bridge.robot.hazards import LOW_PERCENT, Sentry
from nao_bridge.robot.link import Call, Link, RobotError
from nao_bridge.robot.microphones import Microphones
from nao_bridge.robot.qi_link import QiLink

VERSIONS = ("2.1.", "2.8.")
SOUND_SECONDS = 3.0
DARKEST = 10  # a mean grey level

# For each service that a run cannot do without, a call that changes nothing.
SERVICES: tuple[Call, ...] = (
    ("ALMotion.robotIsWakeUp",),
    ("ALRobotPosture.getPosture",),
    ("ALMemory.getListData", []),
    ("ALTextToSpeech.getLanguage",),
    ("ALVideoDevice.getSubscribers",),
)


def check_robot(link: QiLink) -> Iterator[Finding]:
    """Yield a finding for each part of the robot."""
    for name, test, remedy, vital in (
        ("version", _version, "the bridge is written for NAOqi 2.1 and 2.8; take care", False),
        ("services", _services, "let the robot finish booting, or run `nao restart` on it", True),
        ("posture", _posture, "put it on its feet, crouching; after safeguard, restart it", True),
        ("health", _health, "charge the robot, or let it cool with its motors off", True),
        ("battery", _battery, "charge it, and unplug the cable before the robot walks", False),
        ("language", _language, "choose English in the robot's settings", False),
        ("camera", _camera, "uncover it, close other programs that use it, or restart NAOqi", True),
    ):
        yield examine(name, partial(test, link), remedy, vital=vital)
    remedy = "restart NAOqi, or use --listen microphone; typing works without them"
    yield examine("microphones", partial(_microphones, link), remedy)


def _version(link: Link) -> str:
    if not (version := link.call("ALSystem.systemVersion")).startswith(VERSIONS):
        raise RobotError(f"NAOqi {version} is unknown")
    return f"NAOqi {version}"


def _services(link: Link) -> str:
    for call in SERVICES:
        link.call(*call)
    return ", ".join(call[0].partition(".")[0] for call in SERVICES)


def _posture(link: Link) -> str:
    check_fit(link)
    return f"upright; Autonomous Life is {link.optional('ALAutonomousLife.getState') or 'absent'}"


def _health(link: Link) -> str:
    troubles: list[str] = []
    sentry = Sentry(link, lambda: None, lambda _, reason: troubles.append(reason))
    sentry.examine()
    if troubles:
        raise RobotError("; ".join(troubles))
    if sentry.celsius is None:
        return "no temperatures are reported"
    return f"the hottest motor is at {sentry.celsius:.0f} degrees Celsius"


def _battery(link: Link) -> str:
    if (percent := link.call("ALBattery.getBatteryCharge")) <= LOW_PERCENT:
        raise RobotError(f"only {percent}% is left")
    return f"{percent}%"


def _language(link: Link) -> str:
    if (language := link.call("ALTextToSpeech.getLanguage")) != "English":
        raise RobotError(f"the voice speaks {language}, and the shipped wording is English")
    return "English"


def _camera(link: Link) -> str:
    with closing(Camera(link, "nao_dialogue_doctor", VGA, GREY)) as camera:
        camera.frame()
        began = link.now()
        pixels = camera.frame().pixels
        seconds = link.now() - began
    if pixels.mean() < DARKEST:
        raise RobotError("the lower camera's image is black")
    return f"{pixels.shape[1]}x{pixels.shape[0]} in {seconds * 1000:.0f} ms"


def _microphones(link: QiLink) -> str:
    sounds: list[Sound] = []
    deadline = link.now() + SOUND_SECONDS
    with closing(Microphones(link, sounds.append)) as microphones:
        while not sounds:
            try:
                microphones.keep_up()
            except RobotError:
                # A service that has just been registered may be unknown to NAOqi for a moment.
                if link.now() > deadline:
                    raise
            link.pause(0.1)
    return f"sound arrives, at {sounds[0].rate} Hz"
