"""Turns an engine's scores into probabilities that are right as often as they claim."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.speech.grammar import Grammar
from dialogue_manager.speech.recogniser import Evidence

MAX_HYPOTHESES = 5
SMALLEST = 0.005
BINS = 10

Weight = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    """A softmax over acts, times a logistic probability that the sound was a command at all."""

    engine: str
    temperature: Annotated[float, Meta(ge=0.01, le=1000)]
    bias: Weight
    weights: dict[str, Weight]

    def n_best(self, evidence: Evidence, grammar: Grammar) -> dict[str, float]:
        """Return each likely act's best phrase, best first. The rest means "not a command"."""
        if not evidence.scores:
            return {}
        if unknown := self.weights.keys() - evidence.cues.keys():
            raise InputError(f"the calibration weighs '{min(unknown)}', which the engine lacks")
        odds = self.bias + sum(w * evidence.cues[name] for name, w in self.weights.items())
        command = (1 + math.tanh(odds / 2)) / 2
        scores = by_act(evidence.scores, grammar)
        tempered = np.array(list(scores.values())) / self.temperature
        shares = np.exp(tempered - np.logaddexp.reduce(tempered)) * command
        ranked = sorted(zip(shares.tolist(), scores, strict=True), reverse=True)[:MAX_HYPOTHESES]
        return {text: math.floor(p * 1e4) / 1e4 for p, text in ranked if p >= SMALLEST}


def by_act(scores: Mapping[str, float], grammar: Grammar) -> dict[str, float]:
    """Return each act's summed log score, under its best phrase."""
    best: dict[str, str] = {}
    summed: dict[str, float] = {}
    for phrase in sorted(scores, key=scores.__getitem__, reverse=True):
        leader = best.setdefault(grammar[phrase], phrase)
        summed[leader] = float(np.logaddexp(summed.get(leader, -math.inf), scores[phrase]))
    return summed


def calibration_error(claims: Sequence[tuple[float, bool]]) -> float:
    """Return the mean gap between probability claimed and share right, over ten equal bins."""
    gaps = [0.0] * BINS
    for probability, right in claims:
        gaps[min(int(probability * BINS), BINS - 1)] += probability - right
    return sum(map(abs, gaps)) / len(claims)
