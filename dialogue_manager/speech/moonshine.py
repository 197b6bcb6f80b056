"""The Moonshine engine: an English model that writes free text, held to the grammar by search."""

import json
import math
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from dialogue_manager.files import read_yaml
from dialogue_manager.resources import share
from dialogue_manager.speech.audio import RATE, Samples, at_level
from dialogue_manager.speech.decoding import END, Network, most_tokens, search
from dialogue_manager.speech.grammar import Grammar
from dialogue_manager.speech.hub import ModelError, fetch
from dialogue_manager.speech.recogniser import Evidence
from dialogue_manager.speech.spelling import Speller, letters

REPOSITORY = "onnx-community/moonshine-base-ONNX"
REVISION = "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
FILES = ("onnx/encoder_model.onnx", "onnx/decoder_model_merged_quantized.onnx", "tokenizer.json")

LEVEL, DITHER_LEVEL = -23, -55
SHORT = int(1.8 * RATE)
MARGINS = (RATE // 8, RATE // 4)
FEWEST_SAMPLES = RATE // 10
UNLIKELY_RIVAL = -6.0


class Moonshine:
    """Moonshine base, from the Hugging Face cache or from a copy of its repository."""

    def __init__(self, grammar: Grammar, folder: Path | None = None) -> None:
        folder = folder or fetch(REPOSITORY, REVISION, FILES)
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise ModelError(f"{folder} is no copy of {REPOSITORY}: it lacks {missing[0]}")
        encoder, decoder, tokenizer = (folder / file for file in FILES)
        self._grammar = grammar
        self._network = Network(encoder, decoder)
        spellings = read_yaml(share() / "config" / "spellings.yaml", dict[str, list[str]])
        self._speller = Speller(grammar, _read_tokens(tokenizer), spellings)

    def recognise(self, samples: Samples) -> Evidence:
        views = _views(samples)
        phrases: dict[str, float] = defaultdict(float)
        rivals, silences = [], []
        for view in views:
            texts = search(self._network, self._speller, view)
            silences.append(math.exp(texts.pop("")))
            # The model often writes nothing for a single word, so texts are weighed among texts.
            spoken = math.log(max(1 - silences[-1], 1e-3))
            others = [(UNLIKELY_RIVAL, "")]
            for text, score in texts.items():
                if phrase := self._speller.phrases.get(text):
                    phrases[phrase] += math.exp(score - spoken) / len(views)
                else:
                    others.append((score - spoken, text))
            rivals.append(max(others))
        if not phrases:
            return Evidence({}, {})
        best = max(phrases, key=phrases.__getitem__)
        act = self._grammar[best]
        support = math.log(sum(p for text, p in phrases.items() if self._grammar[text] == act))
        likeness = [SequenceMatcher(None, letters(best), text).ratio() for _, text in rivals]
        cues = {
            "support": support,
            "rival": float(np.mean([score for score, _ in rivals])),
            "likeness": float(np.mean(likeness)),
            "silence": float(np.mean(silences)),
            "letters": math.log(len(best)),
            "support_a_letter": support / (len(best) + 4),
            "seconds": math.log(len(samples) / RATE),
        }
        return Evidence({phrase: math.log(p) for phrase, p in phrases.items()}, cues)

    def spot(self, samples: Samples, word: str) -> float:
        """Follow the likeliest text, and return the word's highest probability along the way."""
        whole = letters(word)
        tokens = [token for token, piece in self._speller.letters.items() if piece == whole]
        scores = self._network.begin(_views(samples)[0])[0]
        scores[END] = -math.inf
        scores -= np.logaddexp.reduce(scores)
        highest = 0.0
        for _ in range(most_tokens(samples)):
            highest = max(highest, float(np.exp(scores[tokens]).sum()))
            if (token := int(scores.argmax())) == END:
                break
            scores = self._network.extend([0], [token])[0]
        return highest


def _views(samples: Samples) -> list[Samples]:
    """Return the sounds to decode. On a word or two, the model errs differently in a margin."""
    plain = at_level(np.pad(samples, (0, max(0, FEWEST_SAMPLES - len(samples)))), LEVEL)
    if len(plain) > SHORT:
        return [plain]
    padded = np.pad(plain, MARGINS)
    dither = np.random.default_rng(0).standard_normal(len(padded), np.float32)
    return [plain, padded + at_level(dither, DITHER_LEVEL)]


def _read_tokens(path: Path) -> dict[int, str]:
    try:
        vocabulary = json.loads(path.read_bytes())["model"]["vocab"]
    except (ValueError, KeyError):
        raise ModelError(f"{path} is damaged; delete it and try again") from None
    return {token: text for text, token in vocabulary.items() if not text.startswith("<")}
