"""Publishes the robot's microphone."""

from contextlib import closing

from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.nodes.sound import audio_sender
from dialogue_manager.settings import Settings
from dialogue_manager.speech.audio import Sound, to_wav
from nao_bridge.robot.microphones import LOOPBACK, Microphones
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.workers import Poller

CHECK_SECONDS = 0.5


class AudioSettings(Settings, frozen=True):
    """`listen_url` is where the robot may call back, if it will not use the open connection."""

    url: str
    listen_url: str = LOOPBACK


class AudioNode(GraphNode[AudioSettings]):
    """Without sound it says so, keeps trying, and lets the run go on."""

    settings_type = AudioSettings

    def prepare(self) -> None:
        self._send = audio_sender(self)

    def connect(self) -> None:
        link = self.cleanup.enter_context(closing(QiLink(self.settings.url)))
        self._microphones = Microphones(link, self._publish, self.settings.listen_url)
        self.cleanup.callback(self._microphones.close)

    def start(self) -> None:
        poller = Poller(self._microphones.keep_up, CHECK_SECONDS, self.call_soon, self.complain)
        self.cleanup.callback(poller.close)

    def _publish(self, sound: Sound) -> None:
        if not self.stopping:
            self._send(to_wav(sound))
