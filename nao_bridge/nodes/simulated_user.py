"""The node of the simulated user."""

from typing import Annotated

from msgspec import Meta

from dialogue_manager.messages import Action
from dialogue_manager.settings import Settings
from nao_bridge.nodes.table_user import TableUserNode
from nao_bridge.study.participant import Participant
from nao_bridge.study.recogniser import read_recogniser
from nao_bridge.study.user import MAX_TURNS
from nao_bridge.table import WorldState, read_table
from nao_bridge.topics import USER, UserReport


class SimulatedUserSettings(Settings, frozen=True):
    """`goal` is the object to fetch; without it, the seed chooses one.

    With `goals`, the user asks for the whole errand, and not for each step.
    """

    table: str | None = None
    seed: int = 0
    goal: str | None = None
    goals: bool = False
    recogniser: str | None = None
    max_turns: Annotated[int, Meta(ge=1)] = MAX_TURNS


class SimulatedUserNode(TableUserNode[SimulatedUserSettings]):
    """Publishes what a noisy recogniser hears of a simulated user."""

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
        self._report = self.publisher(USER)

    def start(self) -> None:
        self._report(UserReport(self._user.goal))

    def on_return(self, node: str) -> None:  # noqa: ARG002
        self._report(UserReport(self._user.goal, self._user.finished))

    def on_action(self, action: Action) -> None:
        if action.action:
            self._user.hear(action.action)

    def on_world(self, world: WorldState) -> None:
        heard = self._participant.watch(world)
        # On a slow machine the user waits longer for the graph, which must not add noise.
        if heard and (heard.words or world.moving or self.idle):
            self.say(heard.hypotheses)

    def on_turn(self, world: WorldState) -> None:
        if self._user.finished:
            return
        if heard := self._participant.take_turn(world):
            self.say(heard.hypotheses)
        if self._user.finished:
            self._report(UserReport(self._user.goal, finished=True))
