"""The speech node for the robot's own recogniser."""

from contextlib import closing

from dialogue_manager.messages import UTTERANCE
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.nodes.sound import follow_speaking
from dialogue_manager.settings import Settings
from dialogue_manager.speech.grammar import grammar_path, read_grammar
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.recognition import BuiltInRecogniser
from nao_bridge.robot.workers import Poller

CHECK_SECONDS = 0.5


class BuiltInSpeechSettings(Settings, frozen=True):
    """`language` must be installed on the robot."""

    url: str
    domain: str = "nao"
    language: str = "English"


class BuiltInSpeechNode(DialogueNode[BuiltInSpeechSettings]):
    """Publishes ALSpeechRecognition's results as `u_u`."""

    settings_type = BuiltInSpeechSettings

    def prepare(self) -> None:
        self._grammar = read_grammar(grammar_path(self.settings.domain))

    def connect(self) -> None:
        link = self.cleanup.enter_context(closing(QiLink(self.settings.url)))
        self._recogniser = BuiltInRecogniser(
            link,
            self._grammar,
            lambda u_u: self.call_soon(self.observe, {UTTERANCE: u_u}),
            self.now,
            self.settings.language,
        )
        self.cleanup.callback(self._recogniser.close)
        follow_speaking(self, self._recogniser.note_speaking)

    def start(self) -> None:
        self._poller = Poller(
            self._recogniser.keep_up, CHECK_SECONDS, self.call_soon, self.complain
        )
        self.cleanup.callback(self._poller.close)

    def is_busy(self) -> bool:
        return not (self._recogniser.listening or self._poller.fault)
