"""Versions of one sound, on which a model errs in different ways."""

from collections.abc import Iterator

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from dialogue_manager.speech.audio import RATE, Samples, at_level

LEVEL, DITHER_LEVEL = -23, -55
FEWEST_SAMPLES = RATE // 10
WORD, SHORT, SENTENCE = int(1.15 * RATE), int(1.8 * RATE), 3 * RATE
MARGINS = (RATE // 8, RATE // 4)
SLOWER = 0.9

SIZE, STEP = 512, 128
NOISE_PERCENTILE, NOISE_FACTOR = 20, 1.5
ECHO_STEPS, ECHO_SHARE = 8, 0.15
LEAST_GAIN = 0.3


def views(samples: Samples) -> Iterator[Samples]:
    """Yield the sounds to decode. The shorter an utterance, the more there is time for."""
    sound = plain(samples)
    if len(sound) > SHORT:
        yield sound
    if len(sound) <= SENTENCE:
        yield _in_margins(cleaned(sound))
    if len(sound) <= WORD:
        yield np.tile(sound, 2)
    if len(sound) <= SHORT:
        yield _in_margins(soxr.resample(sound, SLOWER, 1))


def plain(samples: Samples) -> Samples:
    """Return a sound at the level, and of the least length, that the model needs."""
    return at_level(np.pad(samples, (0, max(0, FEWEST_SAMPLES - len(samples)))), LEVEL)


def cleaned(samples: Samples) -> Samples:
    """Return a sound with less steady noise and less echo, by spectral subtraction."""
    window = np.hanning(SIZE + 1)[:-1]
    padded = np.pad(samples, (SIZE // 2, SIZE // 2 + -len(samples) % STEP))
    spectra = np.fft.rfft(sliding_window_view(padded, SIZE)[::STEP] * window)
    power = np.abs(spectra) ** 2
    smooth = _blurred(power, 5)
    noise = NOISE_FACTOR * np.percentile(smooth, NOISE_PERCENTILE, axis=0)
    echo = ECHO_SHARE * np.pad(smooth, ((ECHO_STEPS, 0), (0, 0)))[:-ECHO_STEPS]
    gain = np.maximum(1 - (noise + echo) / (_blurred(power, 3) + 1e-12), LEAST_GAIN)
    pieces = np.fft.irfft(spectra * gain) * window * STEP / (window @ window)
    places = STEP * np.arange(len(pieces))[:, None] + np.arange(SIZE)
    joined = np.bincount(places.ravel(), pieces.ravel())
    return joined[SIZE // 2 : -SIZE // 2].astype(np.float32)


def _blurred(power: NDArray[np.float64], steps: int) -> NDArray[np.float64]:
    """Return the mean over some steps and three frequencies."""
    padded = np.pad(power, ((steps // 2,) * 2, (1, 1)), "symmetric")
    return np.asarray(sliding_window_view(padded, (steps, 3)).mean(axis=(2, 3)))


def _in_margins(samples: Samples) -> Samples:
    padded = np.pad(at_level(samples, LEVEL), MARGINS)
    dither = np.random.default_rng(0).standard_normal(len(padded), np.float32)
    return padded + at_level(dither, DITHER_LEVEL)
