"""The speech node, for a stream of sound and for sound files."""

from collections import deque
from functools import partial
from pathlib import Path
from typing import Literal

from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import UTTERANCE
from dialogue_manager.nodes.dialogue import DialogueNode, UserNode
from dialogue_manager.nodes.sound import LAGGING, follow_audio, follow_speaking
from dialogue_manager.settings import Settings
from dialogue_manager.speech.audio import Sound, from_wav
from dialogue_manager.speech.hearing import Hearing
from dialogue_manager.speech.listener import Listener, SpeechOptions, Utterance
from dialogue_manager.speech.microphone import recording


class SpeechSettings(Settings, frozen=True):
    """With `listen: robot`, sound comes from the `audio` topic, whoever publishes it."""

    listen: Literal["robot", "microphone"] = "robot"
    device: str | int | None = None
    wav: tuple[str, ...] = ()
    domain: str = "nao"
    engine: str = "moonshine"
    model: str | None = None
    calibration: str | None = None

    @property
    def options(self) -> SpeechOptions:
        return SpeechOptions(self.domain, self.engine, self.model, self.calibration)


class SpeechNode(DialogueNode[SpeechSettings]):
    """Publishes `u_u`. If it cannot hear, it says why, and the run goes on with typed input."""

    settings_type = SpeechSettings

    def prepare(self) -> None:
        self._robot_speaking: bool | str = False
        self._lagging = False
        self._send_lagging = self.publisher(LAGGING)
        self._last_problem = ""
        load = partial(Listener.load, self.settings.options, self.complain)
        self._hearing = Hearing(load, self._publish, self.complain)
        self.cleanup.callback(self._hearing.close)
        follow_speaking(self, self._note_speaking)
        if self.settings.listen == "robot":
            follow_audio(self, self._take_wav)

    def start(self) -> None:
        try:
            if self.settings.listen == "microphone":
                self.cleanup.enter_context(recording(self.settings.device, self._take))
        except DialogueError as error:
            self.complain(error)
        else:
            self._hearing.start()

    def step(self) -> None:
        super().step()
        if self._lagging != self._hearing.lagging:
            self._lagging = not self._lagging
            self._send_lagging(self._lagging)

    def is_busy(self) -> bool:
        return self._hearing.busy

    def _note_speaking(self, speaking: bool | str) -> None:
        self._robot_speaking = speaking

    def _take_wav(self, wav: bytes) -> None:
        try:
            self._take(from_wav(wav))
        except DialogueError as error:
            if str(error) != self._last_problem:
                self.complain(error)
            self._last_problem = str(error)

    def _take(self, sound: Sound) -> None:
        if self._hearing.ready:
            self._hearing.add(sound, self._robot_speaking)

    def _publish(self, utterance: Utterance) -> None:
        if utterance.u_u and not self.stopping:
            self.observe({UTTERANCE: utterance.u_u})


class SoundFilesNode(UserNode[SpeechSettings]):
    """Says each utterance of the files once the robot is idle, as a script does."""

    settings_type = SpeechSettings

    def prepare(self) -> None:
        listener = Listener.load(self.settings.options, self.complain)
        self._waiting: deque[dict[str, float]] = deque()
        for name in self.settings.wav:
            heard = [each.u_u for each in listener.transcribe(Path(name)) if each.u_u]
            if not heard:
                self.complain(f"{name}: heard no command")
            self._waiting += heard

    def on_idle(self) -> None:
        # After a restart, the files' commands must not be carried out a second time.
        if self._waiting and not self.rejoined:
            self.say(self._waiting.popleft())
        else:
            self.stop()
