# ruff: noqa: N802
"""The NAOqi services that hear. Both are added to a simulated Nao only when asked for."""

from collections import deque
from random import Random
from typing import Any

from dialogue_manager.speech.audio import RATE, to_pcm
from dialogue_manager.speech.grammar import normalise
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.room import Room
from nao_bridge.sim.voices import Voice
from nao_bridge.study.recogniser import NoisyRecogniser
from nao_bridge.table import WorldState

BLOCK = 1365  # samples, as a robot sends them
ROBOT_VOICE, USER_VOICES = "norman", ("john", "ljspeech")


class ALAudioDevice:
    """One microphone at 16 kHz. Like a robot, it calls `processRemote` on each subscriber."""

    def __init__(self, naoqi: Naoqi) -> None:
        self._naoqi = naoqi
        self._prepared: set[str] = set()
        self.clients: dict[str, Any] = {}

    def setClientPreferences(self, name: str, rate: int, channel: int, _apart: int) -> None:
        if rate != RATE or channel not in range(1, 5):
            raise ValueError(f"only one channel at {RATE} Hz is simulated")
        self._prepared.add(name)

    def subscribe(self, name: str) -> None:
        if name not in self._prepared:
            raise ValueError("the default format, four channels at 48000 Hz, is not simulated")
        self.clients[name] = self._naoqi.find_service(name)

    def unsubscribe(self, name: str) -> None:
        self._prepared.discard(name)
        del self.clients[name]


class Microphone:
    """Sends the room's sound to ALAudioDevice's subscribers as the world's time passes."""

    def __init__(self, naoqi: Naoqi, room: Room | None = None) -> None:
        seed = naoqi.world.seed
        self._world = naoqi.world
        self._room = room or Room(
            seed, Voice(USER_VOICES[seed % 2], seed).say, Voice(ROBOT_VOICE, seed).say_again
        )
        self._device = naoqi.services["ALAudioDevice"] = ALAudioDevice(naoqi)
        self._time = self._world.time
        self._sentences = 0
        self.words: deque[str] = deque(maxlen=10)
        """What the user is about to say. Any thread may add to it."""

    def advance(self, state: WorldState) -> None:
        """Catch up with the world. Its time stands still while a voice is synthesised."""
        while self._time + BLOCK / RATE <= state.time:
            self._time += BLOCK / RATE
            self._send(to_pcm(self._room.next_block(BLOCK, moving=state.moving)))
        while self.words:
            self._room.user_says(self.words.popleft())
        if new := self._world.spoken[self._sentences :]:
            self._sentences += len(new)
            self._room.robot_says(" ".join(new))
        elif not state.speaking:
            self._room.hush()

    def _send(self, data: bytes) -> None:
        stamp = [int(self._time), int(self._time % 1 * 1e6)]
        for name, found in list(self._device.clients.items()):
            try:
                if found.isFinished():
                    text = data.decode("latin-1")
                    found.value().processRemote(1, BLOCK, stamp, text, _async=True)
            except (AttributeError, RuntimeError):  # noqa: PERF203
                self._device.clients.pop(name, None)


class ALSpeechRecognition:
    """The settings of the robot's recogniser."""

    def __init__(self) -> None:
        self.paused = False
        self.parameters = {"NbHypotheses": 1.0}
        self.vocabulary: set[str] = set()
        self.subscribers: set[str] = set()

    def pause(self, paused: bool) -> None:
        self.paused = paused

    def setParameter(self, name: str, value: float) -> None:
        self.parameters[name] = value

    def getLanguage(self) -> str:
        return "English"

    def setLanguage(self, language: str) -> None:
        if language != "English":
            raise ValueError(f"{language} is not installed")

    def setVocabulary(self, phrases: list[str], _word_spotting: bool) -> None:
        if not self.paused:
            raise ValueError("the recogniser must be paused first")
        self.vocabulary = set(phrases)

    def subscribe(self, name: str) -> None:
        self.subscribers.add(name)

    def unsubscribe(self, name: str) -> None:
        self.subscribers.remove(name)


class WordListener:
    """Raises `WordRecognized` from words, not sound. It mishears the robot's own voice too."""

    def __init__(self, naoqi: Naoqi) -> None:
        self._world, self._memory = naoqi.world, naoqi.services["ALMemory"]
        self._service = naoqi.services["ALSpeechRecognition"] = ALSpeechRecognition()
        self._recogniser = NoisyRecogniser(Random(f"recogniser {naoqi.world.seed}"))
        self._was_speaking = False
        self.words: deque[str] = deque(maxlen=10)

    def advance(self, state: WorldState) -> None:
        if self._was_speaking and not state.speaking:
            self.words.append(normalise(self._world.spoken[-1]).removeprefix("should i "))
        self._was_speaking = state.speaking
        service = self._service
        while self.words:
            heard = self._recogniser.recognise(self.words.popleft())
            result = [
                item for pair in heard.items() if pair[0] in service.vocabulary for item in pair
            ]
            del result[2 * round(service.parameters["NbHypotheses"]) :]
            if service.subscribers and not service.paused:
                self._memory.raiseEvent("WordRecognized", result or ["", -3.0])


LISTENERS: dict[str, type[Microphone | WordListener]] = {
    "robot": Microphone,
    "builtin": WordListener,
}
