"""Makes the robot say a text."""

from contextlib import suppress
from threading import Event

from nao_bridge.robot.link import CancelledError, Link

MAX_CHARACTERS = 500


def plain(text: str) -> str:
    """Return a text with nothing that the synthesiser would take as a command."""
    # Commands stand between backslashes, and NAOqi has no way to escape one.
    kept = (c if c.isprintable() and c != "\\" else " " for c in text[:MAX_CHARACTERS])
    return " ".join("".join(kept).split())


def say(link: Link, text: str, cancel: Event) -> None:
    """Speak until the text ends or `cancel` is set."""
    if (words := plain(text)) and not cancel.is_set():
        link.restore()
        with suppress(CancelledError):
            link.run(("ALTextToSpeech.say", words), ("ALTextToSpeech.stopAll",), cancel)
