"""The node of the simulated user."""

from typing import Annotated

from msgspec import Meta

from dialogue_manager.messages import Action
from dialogue_manager.settings import Settings
from nao_bridge.nodes.table_user import TableUserNode
from nao_bridge.study.participant import Participant
from nao_bridge.study.recogniser import read_recogniser
from nao_bridge.study.speaker import Speaker
from nao_bridge.study.user import MAX_TURNS
from nao_bridge.table import WorldState, read_table
from nao_bridge.topics import USER, WORDS, UserReport


class SimulatedUserSettings(Settings, frozen=True):
    """`goal` is the object to fetch; without it, the seed chooses one.

    With `goals`, the user asks for the whole errand, and not for each step.
    """

    table: str | None = None
    seed: int = 0
    goal: str | None = None
    goals: bool = False
    listen: str | None = None
    recogniser: str | None = None
    max_turns: Annotated[int, Meta(ge=1)] = MAX_TURNS


class SimulatedUserNode(TableUserNode[SimulatedUserSettings]):
    """Publishes what a noisy recogniser hears or, if the robot listens, speaks aloud."""

    settings_type = SimulatedUserSettings

    def prepare(self) -> None:
        settings = self.settings
        table = read_table(settings.table)
        self._participant = Participant(
            table,
            settings.seed,
            settings.goal,
            settings.max_turns,
            read_recogniser(settings.recogniser),
            goals=settings.goals,
        )
        self._user = self._participant.user
        self._speaker = Speaker(self.publisher(WORDS)) if settings.listen else None
        self._send_report = self.publisher(USER)

    def start(self) -> None:
        self._report()

    def on_return(self, node: str) -> None:  # noqa: ARG002
        self._report()

    def on_action(self, action: Action) -> None:
        if action.action:
            self._user.hear(action.action)

    def on_world(self, world: WorldState) -> None:
        if not self._speaker:
            heard = self._participant.watch(world)
            # On a slow machine the user waits longer for the graph, which must not add noise.
            if heard and (heard.words or world.moving or self.idle):
                self.say(heard.hypotheses)
        elif self._may_speak(world):
            self._speaker.say(self._user.watch(world), world.time)

    def on_turn(self, world: WorldState) -> None:
        if not self._may_speak(world):
            return
        if self._speaker:
            self._speaker.say(self._user.take_turn(world), world.time)
        elif heard := self._participant.take_turn(world):
            self.say(heard.hypotheses)
        if self._user.finished:
            self._report()

    def _may_speak(self, world: WorldState) -> bool:
        return not self._user.finished and (not self._speaker or self._speaker.is_ready(world.time))

    def _report(self) -> None:
        self._send_report(UserReport(self._user.goal, self._user.finished))
