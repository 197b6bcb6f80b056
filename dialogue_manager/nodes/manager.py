"""The manager node: from observations to actions and beliefs."""

import time
from datetime import datetime
from itertools import count
from typing import Annotated, Any

from msgspec import Meta

from dialogue_manager.errors import DialogueError
from dialogue_manager.messages import (
    ACTION,
    BELIEF,
    SETUP,
    STATE,
    TURN,
    Action,
    Message,
    Observation,
    TurnRecord,
    decode,
)
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.nodes.recorder import NodeRecorder, RecorderSettings
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import ManagerStage
from dialogue_manager.turn import Turn


class ManagerSettings(RecorderSettings, frozen=True):
    """`action_lifetime` is in seconds of real time, whatever the simulator's speed."""

    domain: str = "nao"
    seed: Annotated[int, Meta(ge=0)] = 0
    action_lifetime: Annotated[float, Meta(gt=0, le=60)] = 5.0
    candidates: Annotated[int, Meta(ge=0)] = 5


class ManagerNode(DialogueNode[ManagerSettings]):
    """Also the one node that reports a malformed or foreign message on a dialogue topic.

    Its result is the path of the recording, if it makes one.
    """

    settings_type = ManagerSettings

    def prepare(self) -> None:
        settings = self.settings
        domain = read_domain(settings.domain)
        self._began = datetime.now().astimezone()
        graph = decode(settings.graph, dict[str, dict[str, Any]])
        self._setup = describe(domain, settings.seed, graph, self._began, settings.run)
        self._recorder = NodeRecorder(self, settings)
        self._stage = ManagerStage(
            domain,
            settings.seed,
            settings.run,
            lambda: time.time() + settings.action_lifetime,
        )
        self._senders = {topic: self.publisher(topic) for topic in (ACTION, TURN, BELIEF)}
        self._senders[SETUP] = self.publisher(SETUP, latched=True)
        self._past = self.journal.read(TurnRecord)
        for record in self._past:
            self._stage.redo(record)
        self.sent[ACTION] = 0
        self.taken[STATE] = {}
        self.subscribe(STATE, Observation, self._take, report=True)
        self.subscribe(ACTION, Action, self._check_run, report=True)

    def start(self) -> None:
        folder = self._recorder.open(self._began)
        self.result = folder and str(folder)
        self._send(SETUP, self._setup)
        self._turns = count(len(self._past))
        # After a restart, a second recording begins with the dialogue so far, and ids go on.
        self._stage.last_id = self.sent[ACTION] = max(self._stage.last_id, self.sent[ACTION])
        for record in self._past:
            self._recorder.add(TURN, record)
        if not self._past:
            self._publish(self._stage.system.opening, None)

    def _take(self, observation: Observation) -> None:
        self._recorder.add(STATE, observation)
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
        record = TurnRecord(next(self._turns), cause, turn.acts, run=self.settings.run)
        self.journal.append(record)
        for action in self._stage.actions(turn, cause):
            self._send(ACTION, action)
            self.sent[ACTION] = action.id
        self._send(TURN, record)
        try:
            self._send(BELIEF, self._stage.belief(cause, self.settings.candidates))
        except DialogueError as error:
            self.complain(f"published no belief: {error}")

    def _send(self, topic: str, message: Message) -> None:
        self._senders[topic](message)
        self._recorder.add(topic, message)

    def _check_run(self, action: Action) -> None:
        if (action.run, action.source) != (self.settings.run, "manager"):
            self._recorder.add(ACTION, action)
        if action.run != self.settings.run:
            self.complain(f"ignored {action}: its run is {action.run}, not {self.settings.run}")
