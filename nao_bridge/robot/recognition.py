"""The robot's own speech recogniser, ALSpeechRecognition."""

import math
from collections.abc import Callable
from typing import Any

from dialogue_manager.speech.grammar import STOP, Grammar, normalise, stop_word, times_said
from nao_bridge.robot.link import TASK_SECONDS, Link

SUBSCRIBER = "NaoDialogue"
HYPOTHESES = 5.0
ECHO_SECONDS = 1.5
"""How long after the robot's last word a result may still be of that word."""


class BuiltInRecogniser:
    """Gives the grammar's phrases to the robot, and passes on what it hears, uncalibrated."""

    def __init__(
        self,
        link: Link,
        grammar: Grammar,
        heard: Callable[[dict[str, float]], object],
        clock: Callable[[], float],
        language: str = "English",
    ) -> None:
        self._link, self._grammar, self._heard = link, grammar, heard
        self._clock, self._language = clock, language
        self._own_voice_until = -math.inf
        self._stop_word, self._says_stop = stop_word(grammar), False
        self.listening = False

    def keep_up(self) -> None:
        """Set the recogniser up, at first and after the link was down."""
        link = self._link
        if link.restore():
            self.listening = False
        # Autonomous Life uses the recogniser too, and resets its language when it is switched off.
        if self.listening or link.optional("ALAutonomousLife.getState") not in (None, "disabled"):
            return
        link.optional("ALSpeechRecognition.unsubscribe", SUBSCRIBER)
        link.call("ALSpeechRecognition.pause", True)
        try:
            self._configure()
        finally:
            link.attempt("ALSpeechRecognition.pause", False)
        link.call("ALSpeechRecognition.subscribe", SUBSCRIBER)
        link.follow("WordRecognized", self._take)
        self.listening = True

    def note_speaking(self, speaking: bool | str) -> None:
        if speaking:
            self._says_stop = times_said(self._stop_word, speaking) > 0
        if speaking or self._own_voice_until == math.inf:
            self._own_voice_until = math.inf if speaking else self._clock() + ECHO_SECONDS

    def close(self) -> None:
        self._link.attempt("ALSpeechRecognition.unsubscribe", SUBSCRIBER)

    def _configure(self) -> None:
        link = self._link
        # A change of language that overlaps another call can need a reboot.
        if link.call("ALSpeechRecognition.getLanguage") != self._language:
            link.call("ALSpeechRecognition.setLanguage", self._language, seconds=TASK_SECONDS)
        link.optional("ALSpeechRecognition.setAudioExpression", False)  # no beeps
        link.call("ALSpeechRecognition.setParameter", "NbHypotheses", HYPOTHESES)
        vocabulary = list(self._grammar)
        link.call("ALSpeechRecognition.setVocabulary", vocabulary, False, seconds=TASK_SECONDS)

    def _take(self, result: list[Any]) -> None:
        pairs = zip(map(normalise, result[::2]), result[1::2], strict=False)
        scores = {text: score for text, score in pairs if text in self._grammar and 0 < score <= 1}
        # The confidences are not shares of a whole.
        total = max(1.0, sum(scores.values()))
        if self._clock() < self._own_voice_until:
            best = max(scores, key=scores.__getitem__, default="")
            is_own = self._says_stop and self._stop_word in best.split()
            scores = {best: scores[best]} if self._grammar.get(best) == STOP and not is_own else {}
        if scores:
            self._heard({text: math.floor(s / total * 1e4) / 1e4 for text, s in scores.items()})
