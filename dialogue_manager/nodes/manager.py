"""The manager node: from observations to actions and beliefs."""

import time
from typing import Annotated

from msgspec import Meta

from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import ACTION, BELIEF, STATE, Action, Observation
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.settings import Settings
from dialogue_manager.stages import ManagerStage
from dialogue_manager.turn import Turn


class ManagerSettings(Settings, frozen=True):
    """`action_lifetime` is in seconds of real time, whatever the simulator's speed."""

    domain: str = "nao"
    seed: Annotated[int, Meta(ge=0)] = 0
    action_lifetime: Annotated[float, Meta(gt=0, le=60)] = 5.0
    candidates: Annotated[int, Meta(ge=0)] = 5


class ManagerNode(DialogueNode[ManagerSettings]):
    """Also the one node that reports a malformed or foreign message on a dialogue topic."""

    settings_type = ManagerSettings

    def prepare(self) -> None:
        settings = self.settings
        self._stage = ManagerStage(
            read_domain(settings.domain),
            settings.seed,
            settings.run,
            lambda: time.time() + settings.action_lifetime,
        )
        self._send_action = self.publisher(ACTION)
        self._send_belief = self.publisher(BELIEF)
        self.sent[ACTION] = 0
        self.taken[STATE] = {}
        self.subscribe(STATE, Observation, self._take, report=True)
        self.subscribe(ACTION, Action, self._check_run, report=True)

    def start(self) -> None:
        self._publish(self._stage.system.opening, None)

    def _take(self, observation: Observation) -> None:
        if not self._stage.wants(observation):
            return
        self.mark_taken(STATE, observation.run, observation.source, observation.seq)
        try:
            turn = self._stage.observe(observation)
        except DialogueError as error:
            self.complain(f"ignored an observation: {error}")
            return
        if observation.variables:
            self._publish(turn, observation)

    def _publish(self, turn: Turn, cause: Observation | None) -> None:
        for action in self._stage.actions(turn, cause):
            self._send_action(action)
            self.sent[ACTION] = action.id
        try:
            self._send_belief(self._stage.belief(cause, self.settings.candidates))
        except DialogueError as error:
            self.complain(f"published no belief: {error}")

    def _check_run(self, action: Action) -> None:
        if action.run != self.settings.run:
            self.complain(f"ignored {action}: its run is {action.run}, not {self.settings.run}")
