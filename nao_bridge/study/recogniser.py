"""A simulated speech recogniser that errs as the one behind a wizard corpus did."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Probability
from nao_bridge.study.stored import Stored, read_stored

NBest = dict[str, float]
Counts = dict[str, Annotated[int, Meta(ge=1, le=10**9)]]
Spread = Annotated[float, Meta(ge=0, le=0.5)]
Confidences = dict[str, tuple[Probability, Spread]]
"""A mean and a standard deviation for each act that has its own, and for `ANY` other."""

SHIPPED = "recogniser.yaml"
ANY = "any"
LOWEST, HIGHEST = 0.05, 0.99
BORROWED_MISTAKES = 5.0
"""How many mistakes of all acts are added to each act's own, which are few."""


class Results(Struct, frozen=True, forbid_unknown_fields=True):
    """Results that were not what the user said: how often each act was heard, and how surely."""

    acts: Counts
    confidence: Confidences


class Stray(Results, frozen=True):
    """Results that no instruction was behind: motor noise, or chat."""

    per_second: Annotated[float, Meta(ge=0, le=10)]


class RecogniserModel(Stored, frozen=True):
    """The content of `config/recogniser.yaml`, which docs/study.md explains."""

    turns: int
    missed: Probability
    misheard: Probability
    between_speakers: Spread
    when_repeated: Annotated[float, Meta(ge=-1, le=1)]
    right: Confidences
    wrong: Results
    confusions: dict[str, Counts]
    moving: Stray
    still: Stray
    phrases: dict[str, Counts]

    def __post_init__(self) -> None:
        super().__post_init__()
        results = (self.wrong, self.moving, self.still)
        if any(ANY not in each for each in (self.right, *(each.confidence for each in results))):
            raise InputError(f"each table of confidences needs a row '{ANY}'")
        for counts in (*(each.acts for each in results), *self.confusions.values()):
            if unworded := [act for act in counts if not self.phrases.get(act)]:
                raise InputError(f"{unworded[0]} is heard, but has no phrases")


@cache
def _shipped() -> RecogniserModel:
    return read_stored(RecogniserModel, None, SHIPPED)


def read_recogniser(path: str | Path | None = None) -> RecogniserModel:
    """Read a fitted recogniser, or the shipped one."""
    return read_stored(RecogniserModel, path, SHIPPED) if path else _shipped()


class NoisyRecogniser:
    """Hears one speaker, and now and then hears words in noise. A result has one hypothesis."""

    def __init__(self, random: Random, model: RecogniserModel | None = None) -> None:
        self._model = model = model or read_recogniser()
        self._random = random
        self._clarity = random.gauss(0, model.between_speakers)
        self._listened_until: float | None = None

    def recognise(self, words: str, act: str = ANY, *, is_repeated: bool = False) -> NBest:
        """Return what is heard of an utterance: nothing if it went unnoticed."""
        model = self._model
        if self._random.random() < model.missed:
            return {}
        if self._random.random() < model.misheard and (mistakes := self._mistakes(act)):
            return self._invent(mistakes, model.wrong.confidence)
        shift = self._clarity + is_repeated * model.when_repeated
        return {words: self._confidence(model.right, act, shift)}

    def listen(self, time: float, *, moving: bool) -> NBest:
        """Return the stray result since the last call: mostly nothing."""
        elapsed = 0.0 if self._listened_until is None else time - self._listened_until
        self._listened_until = time
        stray = self._model.moving if moving else self._model.still
        is_quiet = self._random.random() < math.exp(-stray.per_second * max(0.0, elapsed))
        return {} if is_quiet or not stray.acts else self._invent(stray.acts, stray.confidence)

    def _mistakes(self, act: str) -> dict[str, float]:
        every, own = self._model.wrong.acts, self._model.confusions.get(act, {})
        total = sum(every.values())
        return {
            heard: own.get(heard, 0) + BORROWED_MISTAKES * count / total
            for heard, count in every.items()
            if heard != act
        }

    def _invent(self, acts: Mapping[str, float], confidences: Confidences) -> NBest:
        act = self._pick(acts)
        return {self._pick(self._model.phrases[act]): self._confidence(confidences, act)}

    def _pick(self, weights: Mapping[str, float]) -> str:
        return self._random.choices(list(weights), list(weights.values()))[0]

    def _confidence(self, confidences: Confidences, act: str, shift: float = 0.0) -> float:
        """Draw from a beta distribution."""
        mean, deviation = confidences.get(act) or confidences[ANY]
        mean = _clamped(mean + shift)
        weight = max(1.0, mean * (1 - mean) / max(deviation, 0.001) ** 2 - 1)
        return round(_clamped(self._random.betavariate(mean * weight, (1 - mean) * weight)), 3)


def _clamped(score: float) -> float:
    return min(HIGHEST, max(LOWEST, score))
