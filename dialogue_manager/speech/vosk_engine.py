"""The Vosk engine, in grammar mode, for a model in any language."""

import json
import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from dialogue_manager.speech.audio import RATE, Samples, to_pcm
from dialogue_manager.speech.grammar import Grammar
from dialogue_manager.speech.hub import ModelError
from dialogue_manager.speech.recogniser import Evidence

UNKNOWN = "[unk]"
ALTERNATIVES = 10
# With the models' own beams, a result seldom has a second alternative. Kaldi takes the last value.
WIDER_SEARCH = "\n--beam=15\n--lattice-beam=8\n"
FAR_BEHIND = 10.0


class Vosk:
    """A Kaldi model in a folder. It must be a small one, since the large ones take no grammar."""

    def __init__(self, grammar: Grammar, folder: Path | None = None) -> None:
        if folder is None:
            raise ModelError("Vosk needs a model: name its folder with --model (docs/speech.md)")
        if not (folder / "am" / "final.mdl").is_file():
            raise ModelError(f"{folder} is no unpacked Vosk model: it lacks am/final.mdl")
        if not (folder / "graph" / "HCLr.fst").is_file():
            raise ModelError(f"{folder} takes no grammar (no graph/HCLr.fst); use a small model")
        # NumPy must be imported first, as it is above, or a later use of libqi aborts the process.
        import vosk

        vosk.SetLogLevel(-2)
        model = _load(vosk, folder)
        words = {word for phrase in grammar for word in phrase.split()}
        if unknown := sorted(word for word in words if model.vosk_model_find_word(word) < 0):
            raise ModelError(
                f"the model in {folder} lacks {len(unknown)} of the grammar's words, such as: "
                f"{', '.join(unknown[:8])}; is it for this language? Else take them out"
            )
        phrases = [*grammar, *[UNKNOWN] * (model.vosk_model_find_word(UNKNOWN) >= 0)]
        self._grammar = grammar
        self._decoder = vosk.KaldiRecognizer(model, RATE, json.dumps(phrases, ensure_ascii=False))
        self._decoder.SetMaxAlternatives(ALTERNATIVES)

    def recognise(self, samples: Samples) -> Evidence:
        texts = self._decode(samples)
        # Grammar mode only knows pairs of words, so it also gives texts outside the grammar.
        scores = {text: score for text, score in texts.items() if text in self._grammar}
        if not scores:
            return Evidence({}, {})
        best = max(scores, key=scores.__getitem__)
        act = self._grammar[best]
        others = [score for text, score in texts.items() if self._grammar.get(text) != act]
        seconds = len(samples) / RATE
        cues = {
            "lead": min(FAR_BEHIND, scores[best] - max(others, default=-math.inf)),
            "score_a_second": scores[best] / seconds,
            "alternatives": math.log(len(texts)),
            "letters": math.log(len(best)),
            "seconds": math.log(seconds),
        }
        return Evidence(scores, cues)

    def spot(self, samples: Samples, word: str) -> float:
        texts = self._decode(samples)
        total = np.logaddexp.reduce(list(texts.values()))
        return sum(math.exp(score - total) for text, score in texts.items() if word in text.split())

    def _decode(self, samples: Samples) -> dict[str, float]:
        """Return texts with their log scores, which Vosk calls confidences."""
        self._decoder.AcceptWaveform(to_pcm(samples))
        texts: dict[str, float] = {}
        for found in json.loads(self._decoder.FinalResult()).get("alternatives", []):
            texts.setdefault(found["text"].strip(), found["confidence"])
        return texts


def _load(vosk: Any, folder: Path) -> Any:  # noqa: ANN401
    """Load a model through links, since its beams can be set only in one of its files."""
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        try:
            (copy / "conf").mkdir()
            for entry in (*folder.iterdir(), *(folder / "conf").iterdir()):
                link = copy / entry.relative_to(folder)
                if entry.name == "model.conf":
                    link.write_text(entry.read_text() + WIDER_SEARCH)
                elif entry.name != "conf":
                    link.symlink_to(entry.resolve())
            return vosk.Model(temporary)
        except Exception:  # noqa: BLE001 (Vosk raises the base class)
            raise ModelError(f"Vosk cannot load the model in {folder}; unpack it again") from None
