"""Brings sound of any rate, sample format and channel count to what the recognisers take."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from dialogue_manager.errors import InputError, LimitError

RATE = 16_000
MIN_RATE, MAX_RATE = 8_000, 192_000
MAX_CHANNELS = 16
MAX_MESSAGE_SECONDS = 30
BLOCK_FRAMES = 8192
# A program that writes to a pipe cannot know the length, and claims about 2 or 4 GB.
UNKNOWN_LENGTH = 0x7FFF_0000
LOUDEST = 2.0**31

Samples = NDArray[np.float32]


class Sound(NamedTuple):
    """Samples from -1 to 1: a row for each moment, and a column for each channel if several."""

    samples: Samples
    rate: int


class Converter:
    """Mixes a stream down and resamples it, with no click between its blocks."""

    def __init__(self) -> None:
        self._rate = RATE
        self._stream = soxr.ResampleStream(RATE, RATE, 1)

    def convert(self, sound: Sound) -> Samples:
        held = np.empty(0, np.float32)
        if sound.rate != self._rate:
            self._rate = sound.rate
            held = self.finish()
        mono = sound.samples.mean(axis=1) if sound.samples.ndim > 1 else sound.samples
        return np.concatenate([held, self._stream.resample_chunk(mono)])

    def finish(self) -> Samples:
        """Return what the filter still holds, and begin a new stream."""
        held: Samples = self._stream.resample_chunk(np.empty(0, np.float32), last=True)
        self._stream = soxr.ResampleStream(self._rate, RATE, 1)
        return held


def read_blocks(path: Path) -> Iterator[Sound]:
    """Yield a sound file piece by piece, so that its length costs no memory."""
    try:
        with path.open("rb") as file:
            yield from _blocks(file, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def read_mono(path: Path) -> Samples:
    """Return all of a short sound file, as one channel at `RATE`."""
    converter = Converter()
    return np.concatenate([*map(converter.convert, read_blocks(path)), converter.finish()])


def from_wav(data: bytes) -> Sound:
    """Return the sound in an audio message, which is a small WAV file."""
    blocks = []
    for block in _blocks(io.BytesIO(data), "the audio message"):
        blocks.append(block.samples)
        if (len(blocks) - 1) * BLOCK_FRAMES > MAX_MESSAGE_SECONDS * block.rate:
            raise LimitError(f"the audio message is longer than {MAX_MESSAGE_SECONDS} s")
    return Sound(np.concatenate(blocks), block.rate)


def to_wav(sound: Sound) -> bytes:
    """Return a sound as a 16-bit WAV file."""
    file = io.BytesIO()
    soundfile.write(file, sound.samples, sound.rate, "PCM_16", format="WAV")
    return file.getvalue()


def to_pcm(samples: Samples) -> bytes:
    """Return samples as signed 16-bit little-endian numbers."""
    return (np.clip(samples, -1, 1) * 32767).round().astype("<i2").tobytes()


def level(samples: Samples) -> float:
    """Return the mean power in decibels, where 0 is full scale."""
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-12))


def at_level(samples: Samples, decibels: float) -> Samples:
    """Return a sound scaled to a mean power."""
    return (samples * 10 ** ((decibels - level(samples)) / 20)).astype(np.float32)


def _blocks(file: BinaryIO, name: str) -> Iterator[Sound]:
    if not file.seekable():
        raise InputError(f"{name} is a pipe; save the sound as a file first")
    if not file.read(1):
        raise InputError(f"{name} is empty")
    file.seek(0)
    try:
        with soundfile.SoundFile(file) as source:
            _check(source, name)
            while len(block := source.read(BLOCK_FRAMES, "float32", always_2d=True)):
                if not (np.abs(block) <= LOUDEST).all():
                    raise InputError(f"{name} is damaged: some samples are not finite numbers")
                yield Sound(block, source.samplerate)
    except soundfile.LibsndfileError as error:
        reason = error.error_string.rstrip(".")
        raise InputError(f"{name} is not a readable WAV or FLAC file ({reason})") from None


def _check(source: soundfile.SoundFile, name: str) -> None:
    # libsndfile reads a cut-off file without complaint, and says so only in its log.
    sizes = re.search(r"^ *data : (\d+) \(should be (\d+)\)", source.extra_info, re.MULTILINE)
    if sizes and int(sizes[2]) < int(sizes[1]) < UNKNOWN_LENGTH:
        raise InputError(f"{name} is cut off: it has {sizes[2]} of its {sizes[1]} bytes of sound")
    if not source.frames:
        raise InputError(f"{name} holds no sound, only a header")
    if not MIN_RATE <= source.samplerate <= MAX_RATE:
        raise LimitError(
            f"{name} is sampled at {source.samplerate} Hz; the range is {MIN_RATE} to {MAX_RATE}"
        )
    if source.channels > MAX_CHANNELS:
        raise LimitError(f"{name} has {source.channels} channels; the limit is {MAX_CHANNELS}")
