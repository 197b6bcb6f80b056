"""The JSON topics that tell of the table. `sim/world` carries `table.WorldState`."""

from typing import Final

from msgspec import Struct

from nao_bridge.geometry import Point

WORLD: Final = "sim/world"
USER: Final = "sim/user"
WORDS: Final = "sim/words"  # a JSON string, which the simulator says aloud as the user
OUTLOOK: Final = "sight/outlook"


class UserReport(Struct, frozen=True):
    """The object that the simulated user wants on the landmark, and whether they have left."""

    goal: str
    finished: bool = False


class Outlook(Struct, frozen=True):
    """The patch of table in view, in the robot's frame, and each marker in the image.

    A detection is a centre and a side, in widths of the image from its top left corner.
    """

    patch: tuple[Point, ...]
    detections: dict[str, tuple[float, float, float]]
