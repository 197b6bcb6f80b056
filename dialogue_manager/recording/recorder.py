"""Writes a bag on a thread of its own, so that no disk holds up the dialogue."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

import msgspec

from dialogue_manager.messages import Message, encode
from dialogue_manager.recording.cdr import STRING, pack_text
from dialogue_manager.recording.writer import BagWriter

FLUSH_SECONDS = 0.4
CLOSE_SECONDS = 4.0
MAX_WAITING_BYTES = 32_000_000
NO_RUN = "a recording"


class Recorder:
    """Call it from one thread. `warn` is called from either, once for each kind of loss."""

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float],
        warn: Callable[[str], object],
        open_bag: Callable[[Path], BagWriter] = BagWriter,
    ) -> None:
        self.folder = folder
        self._clock, self._warn = clock, warn
        self._waiting: deque[tuple[str, str, int, bytes]] = deque()
        self._bytes_in = self._bytes_out = 0
        self._losses: set[str] = set()
        self._closing = Event()
        self._thread = Thread(target=self._work, args=(open_bag,), daemon=True)
        self._thread.start()

    def add(self, topic: str, message: Message) -> None:
        """Record a message of the dialogue."""
        if message.run is None:
            # A live manager obeys an observation that names no run, even from `ros2 bag play`.
            message = msgspec.structs.replace(message, run=NO_RUN)
        if self._has_room(2 * MAX_WAITING_BYTES, "dialogue"):
            self._put(topic, STRING, pack_text(encode(message)))

    def add_raw(self, topic: str, kind: str, data: bytes) -> None:
        """Record a serialised message. These are the first to go if the disk is too slow."""
        if self._has_room(MAX_WAITING_BYTES, "sensor"):
            self._put(topic, kind, data)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(CLOSE_SECONDS)
        if self._thread.is_alive():
            self._warn(f"the disk does not answer, so the end of {self.folder} is lost")

    def _has_room(self, limit: int, what: str) -> bool:
        if self._bytes_in - self._bytes_out < limit:
            return self._thread.is_alive()
        if what not in self._losses:
            self._losses.add(what)
            self._warn(f"the disk is too slow, so {self.folder} lacks some {what} messages")
        return False

    def _put(self, topic: str, kind: str, data: bytes) -> None:
        self._bytes_in += len(data)
        self._waiting.append((topic, kind, round(self._clock() * 1e9), data))

    def _work(self, open_bag: Callable[[Path], BagWriter]) -> None:
        try:
            bag = open_bag(self.folder)
            is_last = False
            while not is_last:
                is_last = self._closing.wait(FLUSH_SECONDS)
                for _ in range(len(self._waiting)):
                    message = self._waiting.popleft()
                    bag.write(*message)
                    self._bytes_out += len(message[-1])
                bag.flush()
            bag.close()
        except OSError as error:
            self._waiting.clear()
            self._bytes_out = self._bytes_in
            self._warn(
                f"recording has stopped, and the dialogue goes on: {self.folder}: {error.strerror}"
            )
