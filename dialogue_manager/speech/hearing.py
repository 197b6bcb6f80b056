"""Runs a listener on a thread of its own, so that taking in sound never waits for recognition."""

from collections import deque
from collections.abc import Callable
from threading import Condition, Thread

from dialogue_manager.errors import DialogueError
from dialogue_manager.speech.audio import Sound
from dialogue_manager.speech.listener import Listener, Utterance

MAX_BACKLOG_SECONDS = 10.0
MAX_BLOCKS = 2000
STALL_SECONDS = 5.0
"""How late a block may be before the utterance that it would carry on is given up."""


class Hearing:
    """A bounded queue of sound. `heard` and `complain` are called on its thread."""

    def __init__(
        self,
        load: Callable[[], Listener],
        heard: Callable[[Utterance], object],
        complain: Callable[[str], object],
    ) -> None:
        self._load, self._heard, self._complain = load, heard, complain
        self._blocks: deque[tuple[Sound, bool | str]] = deque()
        self._backlog = 0.0
        self._changed = Condition()
        self._closing = self._gap = self._working = False
        self.ready = False
        """Whether the model is loaded, and sound is being taken from the queue."""
        self._thread = Thread(target=self._work, daemon=True)

    @property
    def lagging(self) -> bool:
        return self.ready and self._backlog > 1

    @property
    def busy(self) -> bool:
        """Tell whether the model is loading, or an utterance is under way or may be waiting."""
        return self._thread.is_alive() and (not self.ready or self._working or self.lagging)

    def start(self) -> None:
        self._thread.start()

    def add(self, sound: Sound, robot_speaking: bool | str = False) -> None:
        """Queue a block, from any thread. If too much is waiting, that is dropped as stale."""
        with self._changed:
            if self._backlog > MAX_BACKLOG_SECONDS or len(self._blocks) >= MAX_BLOCKS:
                self._blocks.clear()
                self._backlog, self._gap = 0.0, True
            self._blocks.append((sound, robot_speaking))
            self._backlog += len(sound.samples) / sound.rate
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(timeout=3)

    def _work(self) -> None:
        try:
            self._listen(self._load())
        except DialogueError as error:
            self._complain(str(error))
        finally:
            self.ready = False

    def _listen(self, listener: Listener) -> None:
        self.ready = True
        seconds = 0.0
        while True:
            with self._changed:
                patience = seconds + STALL_SECONDS if self._working else None
                self._changed.wait_for(lambda: self._blocks or self._closing, patience)
                if self._closing:
                    return
                if came := bool(self._blocks):
                    sound, robot_speaking = self._blocks.popleft()
                    self._backlog -= (seconds := len(sound.samples) / sound.rate)
                    gap, self._gap = self._gap, False
            if not came:
                # Else the run would never be idle, and later sound would end a stale command.
                listener.reset()
                self._working = False
                self._complain("the sound broke off within an utterance, which was dropped")
                continue
            if gap:
                self._complain(f"recognition fell {MAX_BACKLOG_SECONDS:g} s behind; sound was lost")
                listener.reset()
            # What follows a gap may be the end of a sentence, so it is passed over too.
            for utterance in listener.hear(sound, robot_speaking=robot_speaking or gap):
                self._heard(utterance)
            self._working = listener.in_speech
