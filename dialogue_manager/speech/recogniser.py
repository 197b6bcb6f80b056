"""What a speech engine must offer."""

from typing import NamedTuple, Protocol

from dialogue_manager.speech.audio import Samples


class Evidence(NamedTuple):
    """What an engine makes of an utterance, before calibration."""

    scores: dict[str, float]
    """A log score for some of the grammar's phrases. Only their differences matter."""
    cues: dict[str, float]
    """Any numbers that help to tell a command from other sound. Calibration weighs them."""
    sound: tuple[float, ...] = ()
    """Optionally, a short utterance as a fixed number of values, from which words are learned."""


class Recogniser(Protocol):
    """An engine that was given a grammar. Sound comes as one channel at 16 kHz."""

    def recognise(self, samples: Samples) -> Evidence:
        """Score an utterance against the grammar."""

    def spot(self, samples: Samples, word: str) -> float:
        """Return how likely it is, from 0 to 1, that a word is said amid other speech.

        Over 0.5, the robot is stopped.
        """
