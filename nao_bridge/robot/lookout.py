"""Lets the motion node use the perception node's eye, so that one process reads the camera."""

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import Final

from msgspec import Struct

from nao_bridge.robot.link import CANCEL_POLL_SECONDS, CancelledError, RobotError
from nao_bridge.vision.sighting import Place

LOOK: Final = "sight/look"
SEEN: Final = "sight/seen"
BEARING: Final = "sight/landmark"  # carries `fence.Bearing`
ANSWER_SECONDS = 15.0


class Look(Struct, frozen=True):
    """A request for a steady view that is newer than the request."""

    id: str


class Seen(Struct, frozen=True):
    """The answer: the markers in sight by name, in the odometry frame."""

    id: str
    places: dict[str, Place]


class Lookout:
    """Asks for a view on one thread, and is handed the answer on another."""

    def __init__(self, ask: Callable[[Look], object], seconds: float = ANSWER_SECONDS) -> None:
        self._ask = ask
        self._seconds = seconds
        self._answers: SimpleQueue[Seen] = SimpleQueue()

    def take(self, answer: Seen) -> None:
        self._answers.put(answer)

    def look(self, cancel: Event) -> dict[str, Place]:
        request = Look(uuid.uuid4().hex)
        self._ask(request)
        deadline = time.monotonic() + self._seconds
        while not cancel.is_set():
            if time.monotonic() > deadline:
                raise RobotError(f"perception gave no steady view within {self._seconds:g} s")
            with suppress(Empty):
                answer = self._answers.get(timeout=CANCEL_POLL_SECONDS)
                if answer.id == request.id:
                    return answer.places
        raise CancelledError
