"""The Moonshine engine: an English model that writes free text, held to the grammar by search."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dialogue_manager.files import read_yaml
from dialogue_manager.resources import share
from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.calibration import by_act, logistic
from dialogue_manager.speech.decoding import END, Network, most_tokens, search
from dialogue_manager.speech.grammar import Grammar
from dialogue_manager.speech.hub import ModelError, fetch
from dialogue_manager.speech.recogniser import Evidence
from dialogue_manager.speech.spelling import Speller, letters
from dialogue_manager.speech.spotting import Spotter
from dialogue_manager.speech.views import SHORT, plain, views

REPOSITORY = "onnx-community/moonshine-base-ONNX"
REVISION = "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
FILES = ("onnx/encoder_model.onnx", "onnx/decoder_model_merged_quantized.onnx", "tokenizer.json")

UNLIKELY_RIVAL = math.exp(-6)
HOPELESS, CLEAR_SENTENCE, CLEAR_WORD = -9.0, -3.0, -0.7
"""Log probabilities of the best act, beyond which a further view is not worth its time."""
FOLLOWED_ODDS = 100
"""Makes 1% even odds: that is ten times the most that the simulated robot's voice alone got."""


class _Reading(NamedTuple):
    """The probabilities of one view's texts: in the grammar, outside it, and of no text."""

    phrases: dict[str, float]
    others: dict[str, float]
    silence: float


class Moonshine:
    """Moonshine base, from the Hugging Face cache or from a copy of its repository."""

    def __init__(self, grammar: Grammar, folder: Path | None = None) -> None:
        folder = folder or fetch(REPOSITORY, REVISION, FILES)
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise ModelError(f"{folder} is no copy of {REPOSITORY}: it lacks {missing[0]}")
        encoder, decoder, tokenizer = (folder / file for file in FILES)
        self._grammar = grammar
        self._network = Network(encoder, decoder)
        spellings = read_yaml(
            share() / "config" / "spellings.yaml", dict[str, list[str]], as_text=True
        )
        self._speller = Speller(grammar, _read_tokens(tokenizer), spellings)
        self._spotter = Spotter.read(share() / "config" / "stop-spotter.json")

    def recognise(self, samples: Samples) -> Evidence:
        readings: list[_Reading] = []
        sound: tuple[float, ...] = ()
        for view in views(samples):
            readings.append(self._read(view))
            if not sound and len(samples) <= SHORT:
                sound = self._network.summary()
            phrases = _mean([reading.phrases for reading in readings])
            scores = {phrase: math.log(p) for phrase, p in phrases.items()}
            acts = by_act(scores, self._grammar)
            if _settled(max(acts.values(), default=-math.inf), len(readings), len(samples)):
                break
        if not acts:
            return Evidence({}, {})
        best = max(acts, key=acts.__getitem__)
        return Evidence(scores, _cues(best, acts[best], readings, len(samples) / RATE), sound)

    def spot(self, samples: Samples, word: str) -> float:
        if word != self._spotter.word:
            return self._follow(samples, word)
        return logistic(self._spotter.log_odds(self._network.middle(plain(samples))))

    def _read(self, view: Samples) -> _Reading:
        texts = search(self._network, self._speller, view)
        silence = math.exp(texts.pop(""))
        phrases: dict[str, float] = defaultdict(float)
        others: dict[str, float] = defaultdict(float)
        for text, score in texts.items():
            # The model often writes nothing for a single word, so texts are weighed among texts.
            probability = math.exp(score) / max(1 - silence, 1e-3)
            if phrase := self._speller.phrases.get(text):
                phrases[phrase] += probability
            else:
                others[text] += probability
        return _Reading(phrases, others, silence)

    def _follow(self, samples: Samples, word: str) -> float:
        """Spot a word that has no detector, by its highest probability along the likeliest text."""
        whole = letters(word)
        tokens = [token for token, piece in self._speller.letters.items() if piece == whole]
        scores = self._network.begin(plain(samples))[0]
        scores[END] = -math.inf
        scores -= np.logaddexp.reduce(scores)
        highest = 0.0
        for _ in range(most_tokens(samples)):
            highest = max(highest, float(np.exp(scores[tokens]).sum()))
            if (token := int(scores.argmax())) == END:
                break
            scores = self._network.extend([0], [token])[0]
        return FOLLOWED_ODDS * highest / (FOLLOWED_ODDS * highest + 1 - highest)


def _settled(support: float, readings: int, length: int) -> bool:
    if length > SHORT:
        return support > CLEAR_SENTENCE
    return readings > 1 and not HOPELESS < support < CLEAR_WORD


def _cues(best: str, support: float, readings: list[_Reading], seconds: float) -> dict[str, float]:
    """Compare the best act with the texts outside the grammar. Calibration files use the names."""
    rivals = [
        max([(UNLIKELY_RIVAL, ""), *((p, text) for text, p in reading.others.items())])
        for reading in readings
    ]
    likeness = [SequenceMatcher(None, letters(best), text).ratio() for _, text in rivals]
    # A rival that the views agree on was probably said. Noise gives each view another.
    agreed = UNLIKELY_RIVAL + max(_mean([r.others for r in readings], _once).values(), default=0)
    probability = min(1.0, math.exp(support))
    return {
        "support": support,
        "rival": fmean(math.log(p) for p, _ in rivals),
        "likeness": fmean(likeness),
        "silence": fmean(reading.silence for reading in readings),
        "letters": math.log(len(best)),
        "support_a_letter": support / (len(best) + 4),
        "seconds": math.log(seconds),
        "agreed_rival": agreed,
        "share": probability / (probability + agreed),
        "odds": support - math.log(1.01 - probability),
        "length": len(best),
        "views": len(readings),
    }


def _mean(tables: list[dict[str, float]], key: Callable[[str], str] = str) -> dict[str, float]:
    mean: dict[str, float] = defaultdict(float)
    for table in tables:
        for text, probability in table.items():
            mean[key(text)] += probability / len(tables)
    return {text: probability for text, probability in mean.items() if probability}


def _once(text: str) -> str:
    return re.sub(r"^(.{2,}?)\1+$", r"\1", text)


def _read_tokens(path: Path) -> dict[int, str]:
    try:
        vocabulary = json.loads(path.read_bytes())["model"]["vocab"]
    except (ValueError, KeyError):
        raise ModelError(f"{path} is damaged; delete it and try again") from None
    return {token: text for text, token in vocabulary.items() if not text.startswith("<")}
