"""What a navigator asks of a robot, and the moves that an instruction names."""

import math
import re
from collections.abc import Generator
from typing import Literal, NamedTuple

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Point, Pose
from nao_bridge.moves import MOVES, gist

LARGEST_AMOUNT = 360  # degrees or centimetres
UNITS = {
    "left": Pose(0.0, 0.0, math.radians(1)),
    "right": Pose(0.0, 0.0, math.radians(-1)),
    "forward": Pose(0.01, 0.0, 0.0),
    "backward": Pose(-0.01, 0.0, 0.0),
}
_PLAIN = {gist(name): move for name, move in MOVES.items()}
_MEASURED = re.compile(rf"move\(({'|'.join(UNITS)}),([0-9]{{1,9}})\)")


class Walk(NamedTuple):
    """Walk to a pose that is given relative to the robot."""

    move: Pose


class Look(NamedTuple):
    """Turn the head, and answer with a `View`. `down` looks at the feet instead."""

    yaw: float = 0.0
    down: bool = False


class Hand(NamedTuple):
    """Pick up an object that is within reach, or with no name put down what is held."""

    take: str | None


class Report(NamedTuple):
    """Say how the errand is going."""

    progress: Literal["Searching", "Found", "Carrying"]


View = dict[str, Point]  # the markers in sight by name, from the feet
Step = Walk | Look | Hand | Report
# A step that fails ends the whole, so only a look has an answer.
Steps = Generator[Step, View, None]


def moves_in(instruction: str) -> list[Pose]:
    """Return the moves of `Move(Left,45)` or `Move(Left) then Move(Forward)`; else none."""
    if gist(instruction) in _PLAIN:
        return []
    moves = []
    for name in gist(instruction).split("then", 1):
        if name in _PLAIN:
            moves.append(_PLAIN[name])
        elif not (found := _MEASURED.fullmatch(name)):
            return []
        elif not 1 <= (amount := int(found[2])) <= LARGEST_AMOUNT:
            raise InputError(f"a move is of 1 to {LARGEST_AMOUNT} degrees or centimetres")
        else:
            # A pose cannot hold more than half a turn.
            count = math.ceil(amount / 179) if UNITS[found[1]].theta else 1
            moves += [Pose(*(part * amount / count for part in UNITS[found[1]]))] * count
    return moves
