"""What reaches the simulated robot's microphones: its fan, its motors, its voice and the user's."""

from collections.abc import Callable

import numpy as np
import soxr

from dialogue_manager.speech.audio import RATE, Samples, at_level
from nao_bridge.sim.acoustics import fan, in_room, motors
from nao_bridge.sim.world import CHARACTERS_A_SECOND, SPEECH_LEAD_SECONDS

# Decibels below full scale.
USER, OWN_VOICE, MOTORS, FAN = -26, -22, -36, -52
LOOP = 8 * RATE
MAX_WAITING = 60 * RATE

Speak = Callable[[str], Samples]


class Room:
    """Mixes the sounds, a block at a time."""

    def __init__(self, seed: int, user: Speak, robot: Speak) -> None:
        self._random = np.random.default_rng(seed)
        self._user, self._robot = user, robot
        self._fan = at_level(fan(LOOP, self._random), FAN)
        self._motors = at_level(motors(LOOP, self._random), MOTORS)
        self._position = 0
        self._said = self._own = np.empty(0, np.float32)

    def user_says(self, words: str) -> None:
        spoken = in_room(at_level(self._user(words.capitalize()), USER), self._random)
        self._said = np.concatenate([self._said, spoken])[:MAX_WAITING]

    def robot_says(self, text: str) -> None:
        """Add the robot's voice, hurried if need be to end when the world says it does."""
        voice = self._robot(text)
        if len(voice) > (length := round(len(text) / CHARACTERS_A_SECOND * RATE)) > 0:
            voice = soxr.resample(voice, len(voice), length)
        voice = np.pad(at_level(voice, OWN_VOICE), (round(SPEECH_LEAD_SECONDS * RATE), 0))
        self._own = in_room(voice, self._random)

    def hush(self) -> None:
        """Leave only a trace of echo of the robot's voice."""
        self._own = self._own[: RATE // 10]

    def next_block(self, length: int, *, moving: bool) -> Samples:
        places = np.arange(self._position, self._position + length) % LOOP
        self._position += length
        block = self._motors[places] if moving else self._fan[places]
        for voice in self._said[:length], self._own[:length]:
            block[: len(voice)] += voice
        self._said, self._own = self._said[length:], self._own[length:]
        return block


def voiceless(seed: int) -> Room:
    """Return a room that needs no voice model: each sentence is a puff of noise."""
    puff = fan(RATE // 2, np.random.default_rng(abs(seed)))
    return Room(abs(seed), lambda _: puff, lambda _: puff)
