"""A simulated user as the robot hears them: through the noisy recogniser."""

from random import Random
from typing import NamedTuple

from nao_bridge.study.goal_user import GoalUser
from nao_bridge.study.recogniser import NBest, NoisyRecogniser, RecogniserModel
from nao_bridge.study.user import MAX_TURNS, SimulatedUser
from nao_bridge.table import Table, WorldState


class Heard(NamedTuple):
    """A recognition result, and the truth behind it, which no manager may see.

    `words` and their `act` are None for a stray result. A `Simulation` adds the user's `wish`.
    """

    hypotheses: NBest
    words: str | None = None
    act: str | None = None
    wish: str | None = None


class Participant:
    """Turns views of the table into recognition results. An empty result is not passed on."""

    def __init__(
        self,
        table: Table,
        seed: int,
        goal: str | None = None,
        max_turns: int = MAX_TURNS,
        recogniser: RecogniserModel | None = None,
        *,
        goals: bool = False,
    ) -> None:
        kind = GoalUser if goals else SimulatedUser
        self.user = kind(table, Random(f"user {seed}"), goal, max_turns)
        self._recogniser = NoisyRecogniser(Random(f"recogniser {seed}"), recogniser)

    def watch(self, world: WorldState) -> Heard | None:
        """Return what is heard at any moment: an objection, or a stray result."""
        stray = self._recogniser.listen(world.time, moving=world.moving)
        if self.user.finished:
            return None
        if objection := self._recognise(self.user.watch(world)):
            return objection
        # The rate of stray results was fitted to waiting time, so long wordings must add none.
        return Heard(stray) if stray and (world.moving or not world.speaking) else None

    def take_turn(self, world: WorldState) -> Heard | None:
        """Return what is heard while the robot waits for the user."""
        return self._recognise(self.user.take_turn(world))

    def _recognise(self, words: str | None) -> Heard | None:
        if not (words and (act := self.user.last_act)):
            return None
        hypotheses = self._recogniser.recognise(words, act, is_repeated=self.user.is_repeating)
        return Heard(hypotheses, words, act) if hypotheses else None
