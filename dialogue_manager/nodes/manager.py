"""The manager node: from observations to actions and beliefs."""

import time
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from dialogue_manager.errors import DialogueError
from dialogue_manager.files import read_text, write_text
from dialogue_manager.journal import Journal
from dialogue_manager.learning.live import LiveLearning
from dialogue_manager.learning.posterior import MAX_BYTES
from dialogue_manager.messages import (
    ACTION,
    BELIEF,
    OUTLINE,
    SETUP,
    STATE,
    SURVEY,
    TURN,
    Action,
    Belief,
    Message,
    Observation,
    Survey,
    TurnRecord,
    decode,
)
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.nodes.recorder import NodeRecorder, RecorderSettings
from dialogue_manager.outline import fault, files_of, outline
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import Chooser, ManagerStage
from dialogue_manager.turn import Turn
from dialogue_manager.watcher import DomainWatcher

WATCH_SECONDS = 0.25


class ManagerSettings(RecorderSettings, frozen=True):
    """`action_lifetime` is in seconds of real time, whatever the simulator's speed."""

    domain: str = "nao"
    parameters: str | None = None
    learn: str | None = None
    seed: Annotated[int, Meta(ge=0)] = 0
    action_lifetime: Annotated[float, Meta(gt=0, le=60)] = 5.0
    candidates: Annotated[int, Meta(ge=0)] = 5
    manager: str = "rules"
    reload: bool = True
    reflexes: tuple[str, ...] = ()


class ManagerNode(DialogueNode[ManagerSettings]):
    """Also the one node that reports a malformed or foreign message on a dialogue topic.

    Its result is the path of the recording, if it makes one.
    """

    settings_type = ManagerSettings

    def prepare(self) -> None:
        settings = self.settings
        self._live = live = self._go_on_learning(settings.learn) if settings.learn else None
        domain = (
            live.domain if live else read_domain(settings.domain, parameters=settings.parameters)
        )
        self._began = datetime.now().astimezone()
        graph = decode(settings.graph, dict[str, dict[str, Any]])
        self._chooser = chooser = self.chooser()
        setup = describe(domain, settings.seed, graph, self._began, settings.run)
        self._setup = replace(setup, numbers=chooser.numbers)
        self._watcher = DomainWatcher(domain, live.file if live else None)
        self._outline = outline(chooser.part(domain), files_of(domain), settings.run)
        self._send_outline = self.publisher(OUTLINE)
        self._recorder = NodeRecorder(self, settings)
        self.stage = ManagerStage(
            domain,
            settings.seed,
            settings.run,
            lambda: time.time() + settings.action_lifetime,
            chooser,
        )
        self._senders = {topic: self.publisher(topic) for topic in (ACTION, TURN, BELIEF)}
        self._senders[SETUP] = self.publisher(SETUP, latched=True)
        self._past = self.journal.read(TurnRecord)
        for record in self._past:
            self.stage.redo(record)
        self._save_learning()
        self.sent[ACTION] = 0
        self.taken |= {STATE: {}, SURVEY: {}}
        self.subscribe(SURVEY, Survey, self._keep_survey, report=True)
        self.subscribe(STATE, Observation, self._take, report=True)
        self.subscribe(ACTION, Action, self._check_run, report=True)

    def start(self) -> None:
        folder = self._recorder.open(self._began)
        self.result = folder and str(folder)
        self._send(SETUP, self._setup)
        self._turns = len(self._past)
        self.publish_outline()
        if self.settings.reload:
            self.every(WATCH_SECONDS, self._reload)
        # After a restart, a second recording begins with the dialogue so far, and ids go on.
        self.stage.last_id = self.sent[ACTION] = max(self.stage.last_id, self.sent[ACTION])
        for record in self._past:
            self._recorder.add(TURN, record)
        if not self._past:
            self.publish_turn(self.stage.system.opening, None)

    def on_return(self, node: str) -> None:  # noqa: ARG002
        self.publish_outline()

    def chooser(self) -> Chooser:
        """Return what chooses the actions. A manager that needs no person overrides just this."""
        return Chooser()

    def take_turn(self, observation: Observation) -> None:
        """Deal with an observation. Another kind of manager overrides this."""
        turn = self.stage.observe(observation)
        if observation.variables:
            self.publish_turn(turn, observation)

    def belief(self, stage: ManagerStage, turn: Turn, cause: Observation | None) -> Belief:
        """Explain the turn that is to be published next."""
        belief = stage.belief(cause, self.settings.candidates)
        return replace(belief, turn=self._turns, acts=turn.acts, revision=self._outline.revision)

    def publish_outline(self) -> None:
        self._send_outline(self._outline)

    def _go_on_learning(self, file: str) -> LiveLearning:
        """After a restart, go back to the run's first parameters, since its turns are redone."""
        settings = self.settings
        journal = Journal(settings.journal, f"{self.name}-parameters", self.complain)
        self.cleanup.callback(journal.discard)
        if first := journal.read(str):
            write_text(Path(file).expanduser(), first[0])
        live = LiveLearning(settings.domain, file, None if first else settings.parameters)
        journal.replace(read_text(live.file, MAX_BYTES))
        return live

    def _save_learning(self) -> None:
        try:
            if self._live:
                self._live.save(self.stage.system)
        except DialogueError as error:
            self.complain(f"{error}; the next turn will try again")

    def _reload(self) -> None:
        try:
            if not (domain := self._watcher.poll()):
                return
            domain = domain.with_learning() if self._live else domain
            anew = outline(self._chooser.part(domain), files_of(domain), self.settings.run)
            if anew.revision != self._outline.revision:
                old = self._setup
                setup = describe(domain, old.seed, old.settings, self._began, old.run)
                self.stage.switch(domain)
                self._send(SETUP, replace(setup, from_turn=self._turns))
            self.get_logger().info(f"reloaded {domain.path}")
        except (DialogueError, OSError) as error:
            anew = replace(self._outline, fault=fault(error))
            self.complain(f"{error}; the last good domain keeps running")
        self._outline = anew
        self.publish_outline()

    def _keep_survey(self, survey: Survey) -> None:
        if survey.run == self.settings.run:
            self._recorder.add(SURVEY, survey)
            self.mark_taken(SURVEY, survey.run, survey.source, survey.id)

    def _take(self, observation: Observation) -> None:
        self._recorder.add(STATE, observation)
        if not self.stage.wants(observation):
            return
        self.mark_taken(STATE, observation.run, observation.source, observation.seq)
        try:
            self.take_turn(observation)
        except DialogueError as error:
            self.complain(f"ignored an observation: {error}")

    def publish_turn(self, turn: Turn, cause: Observation | None) -> None:
        record = TurnRecord(self._turns, cause, turn.acts, run=self.settings.run)
        self.journal.append(record)
        for action in self.stage.actions(turn, cause):
            self._send(ACTION, action)
            self.sent[ACTION] = action.id
        self._send(TURN, record)
        try:
            self._send(BELIEF, self.belief(self.stage, turn, cause))
        except DialogueError as error:
            self.complain(f"published no belief: {error}")
        self._turns += 1
        self._save_learning()

    def _send(self, topic: str, message: Message) -> None:
        self._senders[topic](message)
        self._recorder.add(topic, message)

    def _check_run(self, action: Action) -> None:
        if (action.run, action.source) != (self.settings.run, "manager"):
            self._recorder.add(ACTION, action)
        if action.run != self.settings.run:
            self.complain(f"ignored {action}: its run is {action.run}, not {self.settings.run}")
