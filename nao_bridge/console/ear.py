"""Passes the browser's microphone to the speech pipeline."""

from collections.abc import Callable

import numpy as np

from dialogue_manager.speech.audio import RATE, Sound, to_wav
from dialogue_manager.speech.hearing import Hearing
from dialogue_manager.speech.listener import Listener, SpeechOptions, Utterance
from dialogue_manager.turn import Distribution


class Ear:
    """Loads its model on a thread of its own. `heard` and `complain` are called on that."""

    def __init__(
        self,
        options: SpeechOptions,
        heard: Callable[[Distribution], object],
        complain: Callable[[str], object],
    ) -> None:
        def take(utterance: Utterance) -> None:
            if utterance.u_u:
                heard(utterance.u_u)

        self._hearing = Hearing(lambda: Listener.load(options, complain), take, complain)
        self._hearing.start()

    @property
    def state(self) -> str:
        if self._hearing.ready:
            return "ready"
        return "loading" if self._hearing.busy else "failed"

    def hear(self, samples: bytes, *, robot_speaking: bool | str) -> bytes:
        """Take 16-bit samples, and return them as a WAV file.

        What comes while the model loads is dropped: by then it would be a stale command.
        """
        sound = Sound((np.frombuffer(samples, "<i2") / 32768).astype(np.float32), RATE)
        if self._hearing.ready:
            self._hearing.add(sound, robot_speaking)
        return to_wav(sound)

    def close(self) -> None:
        self._hearing.close()
