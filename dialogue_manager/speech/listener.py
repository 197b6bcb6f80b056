"""The whole pipeline: a stream of sound in, calibrated N-best lists out."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dialogue_manager.speech.audio import Samples, Sound, level, read_blocks
from dialogue_manager.speech.calibration import Calibration
from dialogue_manager.speech.endpointing import (
    FRAME_SECONDS,
    MAX_SECONDS,
    Endpointer,
    Framer,
    Segment,
    VoiceDetector,
)
from dialogue_manager.speech.grammar import (
    Grammar,
    grammar_path,
    read_grammar,
    stop_word,
    times_said,
)
from dialogue_manager.speech.options import SpeechOptions
from dialogue_manager.speech.recogniser import Recogniser

__all__ = ["Listener", "SpeechOptions", "Utterance"]

# These count frames of 32 ms.
ECHO = 10
WINDOW, SHORTEST_WINDOW, HOP = 36, 24, 6
SEARCH_ON = 3 * HOP  # a word at the very end of the voice needs its looks too
ENDLESS = 940

SPOTTED, FINDS = 0.5, 2
"""The word must be found in so many windows in a row. What only resembles it seldom is."""
SURE_STOP = 0.95
"""What a spotted stop is given. It is a choice: a needless stop costs less than a missed one."""
LOUD = -35


class Utterance(NamedTuple):
    """Something heard, with its times in seconds. `u_u` is empty if it was surely no command."""

    start: float
    end: float
    u_u: dict[str, float]


class Listener:
    """Hears commands. While the robot speaks, it hears only the word that stops it."""

    def __init__(
        self,
        grammar: Grammar,
        recogniser: Recogniser,
        calibration: Calibration,
        detector: VoiceDetector,
        warn: Callable[[str], object],
    ) -> None:
        self._grammar, self._stop_word = grammar, stop_word(grammar)
        self._recogniser, self._calibration = recogniser, calibration
        self._detector, self._warn = detector, warn
        self.reset()

    @classmethod
    def load(cls, options: SpeechOptions, warn: Callable[[str], object] = str) -> "Listener":
        """Load a domain's grammar and an engine. `warn` is told of what hinders hearing."""
        grammar = read_grammar(grammar_path(options.domain))
        recogniser = options.load_recogniser(grammar)
        return cls(grammar, recogniser, options.read_calibration(warn), VoiceDetector(), warn)

    @property
    def in_speech(self) -> bool:
        return self._endpointer.in_speech

    def reset(self) -> None:
        """Begin a new stream, at time 0."""
        self._detector.reset()
        self._framer, self._endpointer = Framer(), Endpointer(self._detector)
        self._window: deque[Samples] = deque(maxlen=WINDOW)
        self._recognised: tuple[Segment, Utterance] | None = None
        self._echo = self._unspotted = self._loud = 0
        self._announced = self._own_stops = self._rest_of_word = self._finds = self._search = 0

    def hear(self, sound: Sound, *, robot_speaking: bool | str = False) -> list[Utterance]:
        """Return the utterances that end within the next block of the stream.

        `robot_speaking` is best given as all the robot's words since it began to speak.
        """
        before, self._announced = self._announced, times_said(self._stop_word, robot_speaking)
        self._own_stops += max(0, self._announced - before)
        frames = self._framer.split(sound)
        return [heard for frame in frames for heard in self._take(frame, bool(robot_speaking))]

    def finish(self) -> list[Utterance]:
        """Return what the end of the stream ends, and begin a new stream."""
        heard = [each for frame in self._framer.finish() for each in self._take(frame, False)]
        if last := self._endpointer.finish():
            heard.append(self._recognise(last))
        self.reset()
        return heard

    def transcribe(self, path: Path) -> Iterator[Utterance]:
        """Yield the utterances of a sound file."""
        self.reset()
        for block in read_blocks(path):
            yield from self.hear(block)
        yield from self.finish()

    def _take(self, frame: Samples, robot_speaking: bool) -> Iterator[Utterance]:
        self._echo = ECHO if robot_speaking else max(0, self._echo - 1)
        if self._rest_of_word:
            self._rest_of_word -= 1
        else:
            self._window.append(frame)
        was_skipping = self._endpointer.skipping
        if ended := self._endpointer.feed(frame, skip=self._echo > 0):
            self._window.clear()
            yield self._recognise(ended)
        elif self._endpointer.candidate:
            # Work during the pause that may end the utterance, so that the result is ready then.
            self._recognise(self._endpointer.candidate)
        if self._endpointer.skipping and not (was_skipping or self._echo):
            self._warn(f"ignored speech or noise that went on for over {MAX_SECONDS} s")
        self._search = SEARCH_ON if self._endpointer.skipping else max(0, self._search - 1)
        if self._search and not self.in_speech:
            yield from self._spot()
        else:
            self._own_stops = self._finds = self._search = 0
        is_speech = self.in_speech or self._endpointer.skipping
        self._loud = self._loud + 1 if level(frame) > LOUD and not is_speech else 0
        if self._loud == ENDLESS:
            self._warn(f"heard only loud noise for {ENDLESS * FRAME_SECONDS:.0f} s")

    def _recognise(self, segment: Segment) -> Utterance:
        if not self._recognised or self._recognised[0] is not segment:
            evidence = self._recogniser.recognise(segment.samples)
            u_u = self._calibration.n_best(evidence, self._grammar)
            self._recognised = segment, Utterance(segment.start, segment.end, u_u)
        return self._recognised[1]

    def _spot(self) -> Iterator[Utterance]:
        self._unspotted += 1
        if not self._stop_word or self._unspotted < HOP or len(self._window) < SHORTEST_WINDOW:
            return
        self._unspotted = 0
        found = self._recogniser.spot(np.concatenate(self._window), self._stop_word) > SPOTTED
        self._finds = self._finds + 1 if found else 0
        if self._finds < FINDS:
            return
        end = self._endpointer.time
        start = end - len(self._window) * FRAME_SECONDS
        self._window.clear()
        self._finds, self._rest_of_word = 0, HOP
        # Whose it was is unknown, so as many are passed over as the robot's words hold.
        if self._own_stops:
            self._own_stops -= 1
        else:
            yield Utterance(start, end, {self._stop_word: SURE_STOP})
