"""What is left of a measured or double move, so that it can be resumed."""

from typing import NamedTuple

from nao_bridge.geometry import Pose, compose, relative, wrap


class Remainder(NamedTuple):
    """Moves not yet finished, each straight or on the spot. Once begun, the first has an `end`."""

    moves: tuple[Pose, ...] = ()
    end: Pose | None = None

    def begun_at(self, pose: Pose) -> "Remainder":
        return Remainder(self.moves, compose(pose, self.moves[0]))

    def left_at(self, pose: Pose) -> "Remainder":
        """Return the moves, with the first cut to the share that is still to be made.

        The way to its end would not do: the landmark may since have shown the robot to be
        elsewhere, and it must neither walk farther than it was told nor walk when told to turn.
        """
        if not self.end:
            return self
        move, gap = self.moves[0], relative(pose, self.end)
        if move.theta:
            # Measured from its middle, a half turn's beginning cannot be taken for its end.
            share = 0.5 + wrap(gap.theta - move.theta / 2) / move.theta
        else:
            share = gap.x / move.x if move.x else 0.0
        share = min(max(share, 0.0), 1.0)
        return Remainder((Pose(*(share * part for part in move)), *self.moves[1:]))
