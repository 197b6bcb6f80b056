"""Speaks each action's wording."""

from concurrent.futures import Future
from contextlib import closing
from functools import partial

from dialogue_manager.messages import Action
from dialogue_manager.nodes.dialogue import ActionNode
from dialogue_manager.nodes.sound import speaking_sender
from dialogue_manager.settings import Settings
from nao_bridge.moves import STOP
from nao_bridge.robot.link import RobotError
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.voice import say
from nao_bridge.robot.workers import Jobs

MAX_SENTENCES = 5


class VoiceSettings(Settings, frozen=True):
    """The voice node's parameters."""

    url: str


class VoiceNode(ActionNode[VoiceSettings]):
    """Says sentences in order. A stop, or a backlog that is too long, drops the older ones."""

    settings_type = VoiceSettings

    def prepare(self) -> None:
        self._send_speaking = speaking_sender(self)
        self._send_speaking(False)

    def connect(self) -> None:
        self._link = self.cleanup.enter_context(closing(QiLink(self.settings.url)))
        self._jobs = self.cleanup.enter_context(closing(Jobs(self.call_soon, self._check)))

    def handles(self, action: Action) -> bool:
        return bool(action.wording) or action.action == STOP

    def perform(self, action: Action) -> None:
        if action.action == STOP or len(self._jobs) >= MAX_SENTENCES:
            self._jobs.cancel_all()
        if action.wording:
            self._send_speaking(action.wording)
        self._jobs.add(partial(say, self._link, action.wording or ""))

    def is_busy(self) -> bool:
        return bool(self._jobs)

    def _check(self, ended: Future[None]) -> None:
        if not self._jobs:
            self._send_speaking(False)
        try:
            ended.result()
        except RobotError as error:
            self.complain(error)
