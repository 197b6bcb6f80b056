"""Finds one word under another voice.

Moonshine's decoder, and the last layers of its encoder, follow only the louder speaker. A middle
layer still holds both, and a linear detector reads the word from there.
"""

from itertools import pairwise
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from dialogue_manager.files import read_text

EDGES = (-12, -6, -2, 3, 9)
"""The stretches that are averaged, in frames of 24 ms around the word's loudest moment."""
BORDER = 8
"""The frames at each end of a sound in which too little of a word would lie."""


def stretches(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return, for each frame, the means of the stretches around it in one row."""
    margin = max(map(abs, EDGES))
    sums = np.cumsum(np.pad(frames, ((margin, margin), (0, 0))), axis=0)
    places = margin + np.arange(len(frames))
    return np.hstack([(sums[places + b] - sums[places + a]) / (b - a) for a, b in pairwise(EDGES)])


class Spotter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A detector of one word. benchmarks/speech_spotter.py fits it."""

    version: Literal[1]
    word: str
    bias: float
    weights: list[float]

    @classmethod
    def read(cls, path: Path) -> "Spotter":
        return msgspec.json.decode(read_text(path), type=cls)

    def log_odds(self, frames: NDArray[np.float32]) -> float:
        """Return the log odds of the word at its likeliest place."""
        odds = stretches(frames)[BORDER:-BORDER] @ np.array(self.weights) + self.bias
        return float(odds.max(initial=-np.inf))
