"""Turns an engine's scores into probabilities that are right as often as they claim."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.speech.grammar import Grammar
from dialogue_manager.speech.recogniser import Evidence

MAX_HYPOTHESES = 5
SMALLEST = 0.005
BINS = 10
FAMILIAR = "familiar"

Weight = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    """A softmax over acts, times a logistic probability that the sound was a command at all."""

    engine: str
    temperature: Annotated[float, Meta(ge=0.01, le=1000)]
    bias: Weight
    weights: dict[str, Weight]
    version: Literal[1, 2, 3] = 1
    word_trust: Weight = 0.0
    """What an act gains in the softmax if the sound is surely one of its `words`."""
    words: dict[str, list[Weight]] = {}
    """For each often recorded phrase, a bias and the weights for its log odds from a sound."""

    def n_best(self, evidence: Evidence, grammar: Grammar) -> dict[str, float]:
        """Return each likely act's best phrase, best first. The rest means "not a command"."""
        if not evidence.scores:
            return {}
        scores = by_act(evidence.scores, grammar)
        known = familiarity(self.words, evidence, grammar)
        familiar = np.array([known.get(grammar[phrase], 0.0) for phrase in scores])
        tempered = np.array(list(scores.values())) / self.temperature + self.word_trust * familiar
        cues = evidence.cues | {FAMILIAR: familiar[tempered.argmax()]}
        if unknown := self.weights.keys() - cues.keys():
            raise InputError(f"the calibration weighs '{min(unknown)}', which the engine lacks")
        command = logistic(self.bias + sum(w * cues[name] for name, w in self.weights.items()))
        shares = np.exp(tempered - np.logaddexp.reduce(tempered)) * command
        ranked = sorted(zip(shares.tolist(), scores, strict=True), reverse=True)[:MAX_HYPOTHESES]
        return {text: math.floor(p * 1e4) / 1e4 for p, text in ranked if p >= SMALLEST}


def logistic(log_odds: float) -> float:
    """Return the probability that has these log odds."""
    return (1 + math.tanh(log_odds / 2)) / 2


def familiarity(
    words: Mapping[str, list[float]], evidence: Evidence, grammar: Grammar
) -> dict[str, float]:
    """Return how much a sound is like the recordings of each act's words, from 0 to 1."""
    if not (words and evidence.sound):
        return {}
    if any(len(weights) != 1 + len(evidence.sound) for weights in words.values()):
        raise InputError("the calibration's words were learned with another model; fit it again")
    odds = np.array(list(words.values())) @ (1, *evidence.sound)
    shares = np.exp(odds - np.logaddexp.reduce(odds, initial=0))
    acts: dict[str, float] = defaultdict(float)
    for word, share in zip(words, shares.tolist(), strict=True):
        if word in grammar:
            acts[grammar[word]] += share
    return acts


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
