"""Searches Moonshine's decoder for the likeliest texts, both within a grammar and outside it."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.hub import open_session
from dialogue_manager.speech.spelling import Speller

START, END = 1, 2
MIDDLE = "/layers.3/Add_1_output_0"
GRAMMAR_BEAMS, FREE_BEAMS = 6, 2
TOKENS_A_SECOND, SPARE_TOKENS = 6, 5
# How far, in log probability, a path may trail the best phrase and the best text of all.
BEHIND_PHRASE, BEHIND_ALL = 6.0, 12.0


class Network:
    """The encoder, and the decoder with its cache of one utterance."""

    def __init__(self, encoder: Path, decoder: Path) -> None:
        self._encoder, self._decoder = open_session(encoder, MIDDLE), open_session(decoder)
        self._empty = {
            entry.name: np.zeros((1, entry.shape[1], 0, entry.shape[3]), np.float32)
            for entry in self._decoder.get_inputs()
            if entry.name.startswith("past_key_values")
        }

    def middle(self, samples: Samples) -> NDArray[np.float32]:
        """Return what the fourth of the encoder's eight layers makes of each frame."""
        return np.asarray(self._encoder.run([MIDDLE], {"input_values": samples[None]})[0][0])

    def begin(self, samples: Samples) -> NDArray[np.float32]:
        """Return the log probabilities of the first token, as one row."""
        self._sound = self._encoder.run(None, {"input_values": samples[None]})[0]
        self._cache = dict(self._empty)
        return self._decode([START], cached=False)

    def summary(self) -> tuple[float, ...]:
        """Return the encoder's mean output for the sound that was begun last."""
        return tuple(self._sound[0].mean(axis=0).tolist())

    def extend(self, rows: list[int], tokens: list[int]) -> NDArray[np.float32]:
        """Add a token to each of these rows of the last result, and return the next result."""
        # What is cached of the sound stays one row, which the model broadcasts.
        self._cache |= {
            name: past[rows] for name, past in self._cache.items() if ".decoder." in name
        }
        return self._decode(tokens, cached=True)

    def _decode(self, tokens: list[int], *, cached: bool) -> NDArray[np.float32]:
        inputs = {
            "input_ids": np.array(tokens, np.int64)[:, None],
            "encoder_hidden_states": np.repeat(self._sound, len(tokens), axis=0),
            "use_cache_branch": np.array([cached]),
        }
        logits, *present = self._decoder.run(None, inputs | self._cache)
        for name, values in zip(self._empty, present, strict=True):
            if ".decoder." in name or not cached:
                self._cache[name] = values
        scores = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))


class _Beam(NamedTuple):
    score: float
    text: str
    row: int
    token: int


def most_tokens(samples: Samples) -> int:
    """Return the length past which the model is only repeating itself."""
    return SPARE_TOKENS + int(TOKENS_A_SECOND * len(samples) / RATE)


def search(network: Network, speller: Speller, samples: Samples) -> dict[str, float]:
    """Return log probabilities of texts, each as bare letters and summed over ways to write it."""
    ended: dict[str, float] = {}
    beams = [_Beam(0.0, "", 0, START)]
    scores = network.begin(samples)
    for _ in range(most_tokens(samples)):
        for beam, row in zip(beams, scores, strict=True):
            so_far = ended.get(beam.text, -math.inf)
            ended[beam.text] = float(np.logaddexp(so_far, beam.score + row[END]))
        beams = _survivors(_extensions(beams, scores, speller), ended, speller)
        if not beams:
            break
        scores = network.extend([beam.row for beam in beams], [beam.token for beam in beams])
    return {beam.text: beam.score for beam in beams} | ended


def _extensions(beams: list[_Beam], scores: NDArray[np.float32], speller: Speller) -> list[_Beam]:
    """Return longer paths, best first. One path stands for all that differ only in writing."""
    longer = []
    for place, (beam, row) in enumerate(zip(beams, scores, strict=True)):
        allowed = speller.next_tokens(beam.text)
        tokens = {
            *allowed[np.argsort(-row[allowed])[: 2 * GRAMMAR_BEAMS]].tolist(),
            *np.argpartition(-row, GRAMMAR_BEAMS)[:GRAMMAR_BEAMS].tolist(),
        }
        longer += [
            _Beam(beam.score + float(row[token]), beam.text + speller.letters[token], place, token)
            for token in tokens & speller.letters.keys()
        ]
    merged: dict[tuple[str, bool], _Beam] = {}
    for beam in sorted(longer, reverse=True):
        key = (beam.text, bool(speller.letters[beam.token]))
        if (best := merged.setdefault(key, beam)) is not beam:
            merged[key] = best._replace(score=float(np.logaddexp(best.score, beam.score)))
    return sorted(merged.values(), reverse=True)


def _survivors(beams: list[_Beam], ended: dict[str, float], speller: Speller) -> list[_Beam]:
    phrase = max((s for text, s in ended.items() if text in speller.phrases), default=-math.inf)
    rival = max((s for t, s in ended.items() if t and t not in speller.phrases), default=-math.inf)
    floor = max(phrase - BEHIND_PHRASE, max(ended.values()) - BEHIND_ALL)
    inside = [b for b in beams if b.score > floor and speller.allows(b.text)]
    outside = [b for b in beams if b.score > max(floor, rival) and not speller.allows(b.text)]
    return inside[:GRAMMAR_BEAMS] + outside[:FREE_BEAMS]
