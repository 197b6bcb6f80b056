"""A roll call, by which a node learns that all the others are alive just now."""

import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import Final

from msgspec import Struct

ROLL: Final = "dialogue/roll"
PRESENT: Final = "dialogue/present"

ANSWER_SECONDS = 5.0
REPEAT_SECONDS = 0.5
CANCEL_POLL_SECONDS = 0.01


class Roll(Struct, frozen=True):
    """A call to answer, or else the news that a node is back after a restart."""

    run: str | None
    id: str | None = None
    returned: str | None = None


class Present(Struct, frozen=True):
    """An answer. `life` differs for each process that has been this node."""

    id: str
    node: str
    life: str


class RollCall:
    """Calls on one thread, and is handed the answers on another."""

    def __init__(
        self,
        run: str | None,
        nodes: Iterable[str],
        send: Callable[[Roll], object],
        seconds: float = ANSWER_SECONDS,
    ) -> None:
        self._run = run
        self._nodes = sorted(nodes)
        self._send = send
        self._seconds = seconds
        self._answers: SimpleQueue[Present] = SimpleQueue()
        self._latest: str | None = None

    def take(self, answer: Present) -> None:
        # Other nodes call the roll too, and the answers to them would pile up here.
        if answer.id == self._latest:
            self._answers.put(answer)

    def call(self, cancel: Event) -> dict[str, str | None]:
        """Return each node's life, or None for one that did not answer in time."""
        lives: dict[str, str | None] = dict.fromkeys(self._nodes)
        roll = Roll(self._run, uuid.uuid4().hex)
        self._latest = roll.id
        due = began = time.monotonic()
        while None in lives.values() and not cancel.is_set():
            if (now := time.monotonic()) > began + self._seconds:
                break
            if now >= due:
                self._send(roll)
                due = now + REPEAT_SECONDS
            with suppress(Empty):
                answer = self._answers.get(timeout=CANCEL_POLL_SECONDS)
                if answer.id == roll.id and answer.node in lives:
                    lives[answer.node] = answer.life
        return lives
