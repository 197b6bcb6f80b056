"""A simulated speech recogniser that errs as the one in Lison's (2015) experiment did.

docs/nao-domain.md says where each rate comes from.
"""

import math
from random import Random
from typing import NamedTuple

NBest = dict[str, float]


class Confidence(NamedTuple):
    """A beta distribution of confidence scores."""

    mean: float
    deviation: float

    def draw(self, random: Random) -> float:
        weight = self.mean * (1 - self.mean) / self.deviation**2 - 1
        score = random.betavariate(self.mean * weight, (1 - self.mean) * weight)
        return round(min(0.99, max(0.05, score)), 3)


RIGHT, WRONG, EMPTY = 5.4, 0.52, 1.6
WHEN_RIGHT = Confidence(0.78, 0.14)
WHEN_WRONG = Confidence(0.55, 0.20)
WHEN_SPURIOUS = Confidence(0.52, 0.12)
SPURIOUS_PER_SECOND_MOVING = 0.12
SPURIOUS_PER_SECOND_STILL = 0.025
RUNNER_UP = 0.5
"""How often a result holds a second hypothesis."""

NOISE = {
    "pick it up": 26,
    "and pick it up": 13,
    "take it": 5,
    "hi": 15,
    "left": 12,
    "stop": 9,
    "back": 6,
    "ok": 6,
    "bye": 5,
    "turn right": 2,
    "no": 2,
    "yes": 1,
}
"""What noise is heard as, and how often."""

CONFUSIONS = {
    "left": ("right",),
    "right": ("left",),
    "forward": ("backward", "left"),
    "forwards": ("backwards", "right"),
    "straight": ("right",),
    "back": ("left",),
    "backward": ("forward",),
    "backwards": ("forwards",),
    "around": ("right",),
    "thirty": ("sixty",),
    "sixty": ("thirty",),
    "red": ("blue",),
    "blue": ("red",),
    "yes": ("left",),
    "no": ("ok",),
}


class NoisyRecogniser:
    """Turns words into N-best lists, and now and then hears words in noise."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._listened_until: float | None = None

    def recognise(self, words: str) -> NBest:
        """Return what is heard of an utterance, best first: empty if it went unnoticed."""
        result = self._random.choices(("right", "wrong", "empty"), (RIGHT, WRONG, EMPTY))[0]
        if result == "empty":
            return {}
        mistake = self._mishear(words)
        if result == "right":
            return self._n_best(words, mistake, WHEN_RIGHT)
        return self._n_best(mistake, words, WHEN_WRONG)

    def listen(self, time: float, *, moving: bool) -> NBest:
        """Return what was heard in noise since the last call: mostly nothing."""
        elapsed = 0.0 if self._listened_until is None else time - self._listened_until
        self._listened_until = time
        rate = SPURIOUS_PER_SECOND_MOVING if moving else SPURIOUS_PER_SECOND_STILL
        if self._random.random() < math.exp(-rate * max(0.0, elapsed)):
            return {}
        return {self._noise(): WHEN_SPURIOUS.draw(self._random)}

    def _n_best(self, best: str, second: str, confidence: Confidence) -> NBest:
        score = confidence.draw(self._random)
        share = round(min(score, 1 - score) * self._random.uniform(0.1, 0.7), 3)
        if self._random.random() < RUNNER_UP:
            return {best: score, second: share}
        return {best: score}

    def _mishear(self, utterance: str) -> str:
        """Return the utterance with one word that matters changed, or else a noise phrase."""
        words = utterance.split()
        weak = [place for place, word in enumerate(words) if word in CONFUSIONS]
        if weak and self._random.random() < 0.5:
            place = self._random.choice(weak)
            words[place] = self._random.choice(CONFUSIONS[words[place]])
            return " ".join(words)
        return self._noise(unlike=utterance)

    def _noise(self, unlike: str = "") -> str:
        weights = [0 if phrase == unlike else count for phrase, count in NOISE.items()]
        return self._random.choices(list(NOISE), weights)[0]
