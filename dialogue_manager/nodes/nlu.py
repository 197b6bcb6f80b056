"""The NLU node: from an N-best list to a distribution over the user's acts."""

import msgspec

from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import OUTLINE, Observation, Outline
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.rules.reader import PRIORS, read_domain
from dialogue_manager.settings import Settings
from dialogue_manager.stages import NluStage


class NluSettings(Settings, frozen=True):
    """The domain must be the manager's."""

    domain: str = "nao"


class NluNode(DialogueNode[NluSettings]):
    """Sends each utterance on again, with its act, under its own source and number."""

    settings_type = NluSettings

    def prepare(self) -> None:
        self._stage = NluStage(read_domain(self.settings.domain, parameters=PRIORS))
        self._revision: str | None = None
        self.follow_observations(self._relay)
        self.subscribe(OUTLINE, Outline, self._follow_manager)

    def _follow_manager(self, outline: Outline) -> None:
        """Read the domain again whenever the manager has."""
        if outline.run != self.settings.run:
            return
        known, self._revision = self._revision, outline.revision
        try:
            if known not in (None, outline.revision):
                self._stage = NluStage(read_domain(self.settings.domain, parameters=PRIORS))
        except DialogueError as error:
            self.complain(f"{error}; the last good domain keeps running")

    def _relay(self, observation: Observation) -> None:
        if not self._stage.wants(observation):
            return
        try:
            answer = self._stage.interpret(observation, self.name)
        except DialogueError as error:
            self.complain(f"ignored an utterance: {error}")
            # Its speaker waits until the manager has taken an observation of this number.
            answer = msgspec.structs.replace(observation, variables={}, via=self.name)
        self.send_observation(answer)
