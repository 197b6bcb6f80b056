"""The JSON topics of a simulated run. `sim/world` carries `table.WorldState`."""

from typing import Final

from msgspec import Struct

WORLD: Final = "sim/world"
USER: Final = "sim/user"


class UserReport(Struct, frozen=True):
    """The object that the simulated user wants on the landmark, and whether they have left."""

    goal: str
    finished: bool = False
