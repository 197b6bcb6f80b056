"""The robot's front microphone."""

import uuid
from collections.abc import Callable

import numpy as np

from dialogue_manager.speech.audio import RATE, Sound
from nao_bridge.robot.link import CALL_SECONDS, RobotError
from nao_bridge.robot.qi_link import QiLink

FRONT, INTERLEAVED = 3, 0
LOOPBACK = "tcp://127.0.0.1:0"
SILENT_SECONDS = 2.0


class _Receiver:
    """The service that ALAudioDevice calls."""

    def __init__(self, take: Callable[[Sound], object]) -> None:
        self.__take = take

    def processRemote(self, channels: int, frames: int, _time: object, data: str | bytes) -> None:  # noqa: N802
        # A server written in Python can send a binary only as text.
        raw = data.encode("latin-1", "replace") if isinstance(data, str) else data
        if channels > 0 and frames > 0 and len(raw) == 2 * channels * frames:
            samples = np.frombuffer(raw, "<i2").reshape(frames, channels)
            self.__take(Sound((samples / 32768).astype(np.float32), RATE))


class Microphones:
    """Passes on the robot's sound, from another thread, for as long as `keep_up` is called."""

    def __init__(
        self, link: QiLink, take: Callable[[Sound], object], listen_url: str = LOOPBACK
    ) -> None:
        self._link, self._take, self._listen_url = link, take, listen_url
        self._name = ""
        self._service: int | None = None
        self._subscribed = False
        self._last_sound = self._asked = 0.0

    def keep_up(self) -> None:
        """Subscribe if need be. Raise `RobotError` for as long as no sound comes."""
        if self._link.restore() or self._service is None:
            self._register()
        if not self._subscribed:
            self._asked = self._link.now()
            preferences = (self._name, RATE, FRONT, INTERLEAVED)
            self._link.call("ALAudioDevice.setClientPreferences", *preferences)
            self._link.call("ALAudioDevice.subscribe", self._name)
            self._subscribed = True
        if self._link.now() - self._last_sound > SILENT_SECONDS:
            if self._link.now() - self._asked > SILENT_SECONDS:
                self._link.attempt("ALAudioDevice.unsubscribe", self._name)
                self._subscribed = False
            raise RobotError(
                f"no sound has come from {self._link.url} for {SILENT_SECONDS:g} s; if the robot "
                "cannot call back, set the audio node's listen_url to this machine's address"
            )

    def close(self) -> None:
        """Undo it all, since a call that arrives while the process exits would crash it."""
        if self._service is not None and self._link.connected:
            self._link.attempt("ALAudioDevice.unsubscribe", self._name)
            self._link.wait(self._link.session.unregisterService(self._service, _async=True), 1)

    def _register(self) -> None:
        # NAOqi refuses a name that it still holds for an earlier connection.
        self._name, self._service = f"NaoDialogueAudio{uuid.uuid4().hex[:8]}", None
        self._subscribed, self._last_sound = False, self._link.now()
        session = self._link.session
        try:
            if not session.endpoints():
                session.listen(self._listen_url)
            registered = session.registerService(self._name, _Receiver(self._hear), _async=True)
            self._service = registered.value(round(CALL_SECONDS * 1000))
        except RuntimeError as error:
            raise RobotError(f"cannot listen for sound on {self._listen_url}: {error}") from None

    def _hear(self, sound: Sound) -> None:
        self._last_sound = self._link.now()
        self._take(sound)
