"""A simulated user as the robot hears them: through the noisy recogniser."""

from random import Random
from typing import NamedTuple

from nao_bridge.study.recogniser import NBest, NoisyRecogniser
from nao_bridge.study.user import MAX_TURNS, SimulatedUser
from nao_bridge.table import Table, WorldState


class Heard(NamedTuple):
    """A recognition result, and the truth behind it, which no manager may see.

    `words` and their `act` are None for noise. `wish` is `SimulatedUser.wish`.
    """

    hypotheses: NBest
    words: str | None
    act: str | None
    wish: str | None


class Participant:
    """Turns views of the table into recognition results. An empty result is not passed on."""

    def __init__(
        self, table: Table, seed: int, goal: str | None = None, max_turns: int = MAX_TURNS
    ) -> None:
        self.user = SimulatedUser(table, Random(f"user {seed}"), goal, max_turns)
        self._recogniser = NoisyRecogniser(Random(f"recogniser {seed}"))

    def watch(self, world: WorldState) -> Heard | None:
        """Return what is heard at any moment: an objection, or noise."""
        noise = self._recogniser.listen(world.time, moving=world.moving)
        if self.user.finished:
            return None
        heard = self._recognise(self.user.watch(world), world)
        return heard or (Heard(noise, None, None, self.user.wish(world)) if noise else None)

    def take_turn(self, world: WorldState) -> Heard | None:
        """Return what is heard while the robot waits for the user."""
        return self._recognise(self.user.take_turn(world), world)

    def _recognise(self, words: str | None, world: WorldState) -> Heard | None:
        if words and (hypotheses := self._recogniser.recognise(words)):
            return Heard(hypotheses, words, self.user.last_act, self.user.wish(world))
        return None
