"""All that the page shows, kept once however many tabs read it, and however slowly."""

import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from threading import Lock
from typing import NamedTuple

import msgspec
from msgspec import Raw

MAX_HISTORY_BYTES = 20_000_000
MAX_EVENTS_A_BATCH = 200


@dataclass
class Cursor:
    """How far one tab has read."""

    events: int = 0
    state: dict[str, bytes] = field(default_factory=dict)
    frame: bytes | None = None


class Batch(NamedTuple):
    """JSON with the `events` and `state` that a tab lacks, and the camera's frame if it is new."""

    text: bytes
    frame: bytes | None


class Feed:
    """A history of events, and the latest value of all else. Writing never waits for a reader."""

    def __init__(self, history_bytes: int = MAX_HISTORY_BYTES) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self._events: deque[bytes] = deque()  # compressed, since beliefs are wordy
        self._room = history_bytes
        self._forgotten = 0
        self._state: dict[str, bytes] = {}
        self._frame: bytes | None = None
        self._lock = Lock()

    def add(self, event: object) -> None:
        """Append to the history, whose oldest events make room."""
        text = msgspec.json.encode(event)
        with self._lock:
            self._events.append(zlib.compress(text))
            self._room -= len(text)
            while self._room < 0 and len(self._events) > 1:
                self._room += len(zlib.decompress(self._events.popleft()))
                self._forgotten += 1
        self.on_change()

    def set(self, name: str, value: object) -> None:
        """Replace a part of the state."""
        if (text := msgspec.json.encode(value)) != self._state.get(name):
            with self._lock:
                self._state[name] = text
            self.on_change()

    def show(self, frame: bytes) -> None:
        """Replace the camera's frame."""
        if frame != self._frame:
            self._frame = frame
            self.on_change()

    def read(self, cursor: Cursor) -> Batch | None:
        """Return what is new to a tab, if anything, and move its cursor on."""
        with self._lock:
            first = max(cursor.events - self._forgotten, 0)
            events = list(islice(self._events, first, first + MAX_EVENTS_A_BATCH))
            cursor.events = self._forgotten + first + len(events)
            state = {
                name: text for name, text in self._state.items() if text != cursor.state.get(name)
            }
        latest = self._frame
        frame = None if latest is cursor.frame else latest
        if not (events or state or frame):
            return None
        cursor.state.update(state)
        cursor.frame = latest
        news = {
            "events": [Raw(zlib.decompress(event)) for event in events],
            "state": {name: Raw(text) for name, text in state.items()},
            "more": len(events) == MAX_EVENTS_A_BATCH,
        }
        return Batch(msgspec.json.encode(news), frame)
