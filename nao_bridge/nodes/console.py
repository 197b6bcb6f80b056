"""The console node: serves the web page, and speaks for the people in front of it."""

import os
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.messages import ACTION, CHOICE, SURVEY, UTTERANCE, Action, WizardChoice
from dialogue_manager.nodes.dialogue import DialogueNode
from dialogue_manager.nodes.sound import audio_sender, follow_speaking
from dialogue_manager.recording.writer import default_folder
from dialogue_manager.settings import Settings
from dialogue_manager.turn import Distribution
from nao_bridge.briefing import NO_TASK
from nao_bridge.console import requests
from nao_bridge.console.door import Door
from nao_bridge.console.feed import Feed
from nao_bridge.console.server import Refuse, Server, Site
from nao_bridge.console.shelf import Shelf
from nao_bridge.console.story import NoteEvent
from nao_bridge.console.study import Session
from nao_bridge.graph import SIMULATOR
from nao_bridge.moves import STOP
from nao_bridge.nodes.console_views import Views
from nao_bridge.table import read_table
from nao_bridge.terminal.lines import parse_line

if TYPE_CHECKING:
    from nao_bridge.console.ear import Ear

REFRESH_SECONDS = 0.5
STOP_LIFETIME = 5.0
RETRY_SECONDS = 2.0
OTHER_EARS = ("speech", "builtin_speech")


class ConsoleSettings(Settings, frozen=True):
    """In a study, `order` lists the participant's conditions, and `position` counts from 1."""

    domain: str = "nao"
    parameters: str | None = None
    learn: str | None = None
    manager: str = "rules"
    table: str | None = None
    record: str | None = None
    examples: tuple[str, ...] = ()
    task: str | None = None
    final_action: str | None = None
    on_table: bool = True
    engine: str = "moonshine"
    model: str | None = None
    calibration: str | None = None
    participant: str | None = None
    order: tuple[str, ...] = ()
    position: int = 1


class ConsoleNode(DialogueNode[ConsoleSettings]):
    """Its result is true if a study's participant has finished with this dialogue."""

    settings_type = ConsoleSettings
    watches_status = True

    def prepare(self) -> None:
        settings = self.settings
        self._feed = Feed()
        self._views = Views(self, self._feed)
        self._send = {topic: self.publisher(topic) for topic in (ACTION, CHOICE, SURVEY)}
        self._send_audio = audio_sender(self)
        self.sent |= {ACTION: 0, SURVEY: 0}
        self._ear: Ear | None = None
        self._sounded = 0.0
        self._robot_speaking: bool | str = False
        follow_speaking(self, self._note_speaking)
        # Two listeners in one room would each pass the same command on.
        self._listens = set(OTHER_EARS).isdisjoint(settings.nodes)
        self._session = None
        task = settings.task or (None if settings.on_table else NO_TASK)
        if settings.participant:
            self._session = Session(
                settings.participant, settings.order, settings.position, settings.task
            )
            task = self._session.task
            for stage in self.journal.read(str):
                self._session.skip_to(stage)
            self._feed.set("study", self._session.view())
        setup = {
            "table": read_table(settings.table),
            "domain": settings.domain,
            "manager": settings.manager,
            "examples": settings.examples,
            "task": task,
            "on_table": settings.on_table and not settings.final_action,
            "simulated": SIMULATOR.name in settings.nodes,
            "listens": self._listens,
        }
        self._feed.set("setup", setup)

    def start(self) -> None:
        settings, door = self.settings, Door.inherited or Door()
        folder = Path(settings.record).expanduser() if settings.record else default_folder()
        shelf = Shelf(folder, settings.domain, settings.learn or settings.parameters)
        self._site = Site(door, self._feed, shelf, self._queue_request, self._queue_sound)
        self.cleanup.enter_context(closing(Server(self._site)))
        self.every(REFRESH_SECONDS, self._refresh)
        # Printed, not logged: logs are kept, and go out on /rosout.
        lines = f"Console: {door.address}\n"
        if self._session:
            lines += f"For the researcher: {door.address}&researcher\n"
        with suppress(OSError):
            os.write(1, lines.encode())

    def now(self) -> float:
        """Take simulated time from the table, which spares this node the clock's messages."""
        if SIMULATOR.name not in self.settings.nodes:
            return super().now()
        world = self._views.story.world
        return world.time if world else 0.0

    def step(self) -> None:
        super().step()
        self._feed.set("idle", self.roster.idle())

    def _refresh(self) -> None:
        self._views.refresh(watched=bool(self._site.tabs))
        self._feed.set("ear", self._ear and self._ear.state)
        # The run goes on until the manager has recorded every answer.
        if self.result and self.roster.last_taken(SURVEY, self.name) >= self.sent[SURVEY]:
            self.stop()

    def _queue_request(self, request: requests.Request, refuse: Refuse) -> None:
        self.call_soon(self._try, request, refuse)

    def _queue_sound(self, samples: bytes) -> None:
        self.call_soon(self._hear, samples)

    def _try(self, request: requests.Request, refuse: Refuse) -> None:
        try:
            match request:
                case requests.Stop():
                    self._stop_robot()
                case requests.Say(text):
                    self._say(parse_line(text))
                case requests.Choose(action, ticket):
                    if self.settings.manager != "wizard":
                        raise InputError("the rules choose; start with --manager wizard")
                    self._send[CHOICE](WizardChoice(action, ticket, run=self.settings.run))
                case _:
                    self._advance(request)
        except DialogueError as error:
            refuse(error)

    def _stop_robot(self) -> None:
        """Go straight to the robot's nodes, whatever state the manager or its domain is in."""
        number = self.sent[ACTION] = self.sent[ACTION] + 1
        expires = time.time() + STOP_LIFETIME
        self._send[ACTION](Action(number, expires, STOP, source=self.name, run=self.settings.run))
        self._feed.add(NoteEvent("Stop was pressed"))

    def _is_in_dialogue(self) -> bool:
        return not self._session or self._session.stage == "dialogue"

    def _say(self, nbest: Distribution | None) -> None:
        if not self._is_in_dialogue():
            raise InputError("no dialogue of the study is under way")
        if nbest:
            self.observe({UTTERANCE: nbest})

    def _advance(self, request: requests.Answer | requests.Proceed) -> None:
        if not (session := self._session):
            raise InputError("no study is running")
        if isinstance(request, requests.Answer):
            survey = session.answer(request.stage, request.ratings, self.settings.run)
            self.sent[SURVEY] += 1
            self._send[SURVEY](replace(survey, source=self.name, id=self.sent[SURVEY]))
        else:
            session.proceed(request.stage)
        if session.stage == "experience" and (world := self._views.story.world) and world.moving:
            self._stop_robot()
        self.journal.replace(session.stage)
        self.result = session.stage == "over"
        self._feed.set("study", session.view())

    def _note_speaking(self, speaking: bool | str) -> None:
        self._robot_speaking = speaking

    def _hear(self, samples: bytes) -> None:
        from dialogue_manager.speech.options import SpeechOptions
        from nao_bridge.console.ear import Ear

        if not (self._listens and self._is_in_dialogue()):
            return
        before, self._sounded = self._sounded, time.monotonic()
        is_anew = self._sounded - before > RETRY_SECONDS
        if not self._ear or (is_anew and self._ear.state == "failed"):
            given = self.settings
            options = SpeechOptions(given.domain, given.engine, given.model, given.calibration)
            self._ear = Ear(options, self._queue_speech, self.complain)
            self.cleanup.callback(self._ear.close)
        self._send_audio(self._ear.hear(samples, robot_speaking=self._robot_speaking))

    def _queue_speech(self, nbest: Distribution) -> None:
        if self._is_in_dialogue():
            self.call_soon(self.observe, {UTTERANCE: nbest})
