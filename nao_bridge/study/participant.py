"""A simulated user as the robot hears them: through the noisy recogniser."""

from random import Random

from nao_bridge.study.recogniser import NBest, NoisyRecogniser
from nao_bridge.study.user import MAX_TURNS, SimulatedUser
from nao_bridge.table import Table, WorldState


class Participant:
    """Turns views of the table into recognition results. An empty result is not passed on."""

    def __init__(
        self, table: Table, seed: int, goal: str | None = None, max_turns: int = MAX_TURNS
    ) -> None:
        self.user = SimulatedUser(table, Random(f"user {seed}"), goal, max_turns)
        self._recogniser = NoisyRecogniser(Random(f"recogniser {seed}"))

    def watch(self, world: WorldState) -> NBest:
        """Return what is heard at any moment: an objection, or noise."""
        noise = self._recogniser.listen(world.time, moving=world.moving)
        return {} if self.user.finished else self._recognise(self.user.watch(world)) or noise

    def take_turn(self, world: WorldState) -> NBest:
        """Return what is heard while the robot waits for the user."""
        return self._recognise(self.user.take_turn(world))

    def _recognise(self, words: str | None) -> NBest:
        return self._recogniser.recognise(words) if words else {}
