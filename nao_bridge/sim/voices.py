"""Synthetic voices, for the simulated user and the simulated robot."""

import json
from functools import lru_cache

import numpy as np
import soxr

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.speech.audio import RATE, Samples
from dialogue_manager.speech.hub import ModelError, fetch, open_session

REPOSITORY = "rhasspy/piper-voices"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
VOICES = {
    "bryce": "en/en_US/bryce/medium/en_US-bryce-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "kristin": "en/en_US/kristin/medium/en_US-kristin-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "norman": "en/en_US/norman/medium/en_US-norman-medium.onnx",
}
QUIET = 0.02
"""The share of the peak below which the start and end of a sentence are cut off."""
MARGIN = RATE // 25


class Voice:
    """A Piper voice. The same seed and the same texts give the same sound."""

    def __init__(self, name: str, seed: int = 0) -> None:
        if name not in VOICES:
            raise InputError(f"no voice is called '{name}'{suggestion(name, VOICES)}")
        try:
            from piper_tts import PiperConfig, PiperVoice
        except ModuleNotFoundError:
            raise ModelError("simulated speech needs Piper: pip install '.[voices]'") from None
        import onnxruntime

        model, settings = VOICES[name], f"{VOICES[name]}.json"
        folder = fetch(REPOSITORY, REVISION, (model, settings))
        onnxruntime.set_seed(seed)
        config = PiperConfig.from_dict(json.loads((folder / settings).read_bytes()))
        self._piper = PiperVoice(open_session(folder / model), config)
        self.say_again = lru_cache(maxsize=64)(self.say)

    def say(self, text: str) -> Samples:
        """Return the text spoken, with no silence around it."""
        sentence = text if text.endswith((".", "!", "?")) else f"{text}."
        # Piper reads what stands in double square brackets as phonemes.
        parts = self._piper.synthesize(sentence.replace("[", " "))
        samples = np.concatenate([np.zeros(1, np.float32), *(p.audio_float_array for p in parts)])
        loud = np.flatnonzero(np.abs(samples) >= QUIET * np.abs(samples).max())
        spoken = samples[max(0, loud[0] - MARGIN) : loud[-1] + MARGIN]
        resampled: Samples = soxr.resample(spoken, self._piper.config.sample_rate, RATE)
        return resampled
