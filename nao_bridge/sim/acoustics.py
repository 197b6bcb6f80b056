"""The noises of the robot and the echo of its room. They are invented, not recorded."""

import numpy as np
from numpy.random import Generator

from dialogue_manager.speech.audio import RATE, Samples, at_level

REVERBERATION = 0.4
"""The seconds in which an echo falls by 60 dB."""
DIRECT_OVER_ECHO = 3.0
"""In decibels: a person about a metre away, in an office."""
STEP = 0.5


def in_room(samples: Samples, random: Generator) -> Samples:
    """Return a sound with its echo, which makes it `REVERBERATION` seconds longer."""
    time = np.arange(int(REVERBERATION * RATE)) / RATE
    response = random.normal(size=len(time)) * 10 ** (-3 * time / REVERBERATION) * (time > 0.003)
    response *= 10 ** (-DIRECT_OVER_ECHO / 20) / np.linalg.norm(response)
    response[0] = 1.0
    response /= np.linalg.norm(response)
    length = len(samples) + len(response)
    size = 1 << length.bit_length()
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum)[:length].astype(np.float32)


def hiss(length: int, random: Generator, slope: float = 1.0) -> Samples:
    """Return noise whose power falls as frequency to the `slope`: 0 is white and 1 pink."""
    frequencies = np.maximum(np.fft.rfftfreq(length, 1 / RATE), 100)
    spectrum = np.fft.rfft(random.normal(size=length)) / frequencies ** (slope / 2)
    return at_level(np.fft.irfft(spectrum, length).astype(np.float32), 0)


def fan(length: int, random: Generator) -> Samples:
    """Return the fan in the robot's head: rushing air and the hum of the blades."""
    phase = 2 * np.pi * random.uniform(180, 320) * np.arange(length) / RATE
    hum = sum(np.sin(k * phase) / k for k in range(1, 5))
    return at_level(np.asarray(hiss(length, random) + 0.4 * hum), 0)


def motors(length: int, random: Generator) -> Samples:
    """Return a walk: gears that whine and rattle with each step, and feet that hit the table."""
    time = np.arange(length) / RATE + random.uniform(0, STEP)
    noise = fan(length, random).astype(float)
    for _ in range(3):
        effort = np.abs(np.sin(np.pi * time / STEP + random.uniform(0, np.pi)))
        phase = 2 * np.pi * np.cumsum(random.uniform(250, 900) * (0.7 + 0.3 * effort)) / RATE
        whine = sum(np.sin(k * phase) / k for k in range(1, 6))
        noise += effort * (0.5 * whine + 0.4 * hiss(length, random, slope=0.3))
    noise += 3 * np.exp(-(time % STEP) / 0.025) * hiss(length, random, slope=2)
    return at_level(noise.astype(np.float32), 0)
