"""The node of a simulated user who speaks aloud."""

from random import Random

from dialogue_manager.messages import Action
from nao_bridge.nodes.simulated_user import SimulatedUserSettings
from nao_bridge.nodes.table_user import TableUserNode
from nao_bridge.study.goal_user import GoalUser
from nao_bridge.study.user import SimulatedUser
from nao_bridge.table import WorldState, read_table
from nao_bridge.topics import USER, WORDS, UserReport

CHARACTERS_A_SECOND = 12
PATIENCE = 1.5
"""The seconds that the user waits for a reaction after their last word."""


class SpeakingUserNode(TableUserNode[SimulatedUserSettings]):
    """Has the simulator voice its words in the room. It publishes no `u_u` itself."""

    settings_type = SimulatedUserSettings

    def prepare(self) -> None:
        settings = self.settings
        random = Random(f"user {settings.seed}")
        table = read_table(settings.table)
        kind = GoalUser if settings.goals else SimulatedUser
        self._user = kind(table, random, settings.goal, settings.max_turns)
        self._send_report, self._send_words = self.publisher(USER), self.publisher(WORDS)
        self._silent_until = 0.0

    def start(self) -> None:
        self._report()

    def on_return(self, node: str) -> None:  # noqa: ARG002
        self._report()

    def on_action(self, action: Action) -> None:
        if action.action:
            self._user.hear(action.action)

    def on_world(self, world: WorldState) -> None:
        if world.time >= self._silent_until and not self._user.finished:
            self._speak(self._user.watch(world), world)

    def on_turn(self, world: WorldState) -> None:
        if world.time >= self._silent_until and not self._user.finished:
            self._speak(self._user.take_turn(world), world)
            if self._user.finished:
                self._report()

    def _speak(self, words: str | None, world: WorldState) -> None:
        if words:
            self._silent_until = world.time + len(words) / CHARACTERS_A_SECOND + PATIENCE
            self._send_words(words)

    def _report(self) -> None:
        self._send_report(UserReport(self._user.goal, self._user.finished))
