"""The base for a user who sees the simulated table."""

from collections.abc import Mapping
from typing import Any

from dialogue_manager.nodes.dialogue import UserNode
from dialogue_manager.settings import S
from nao_bridge.table import WorldState
from nao_bridge.topics import WORLD

# The first view after the robot comes to rest may have been made just before.
VIEWS_TO_SETTLE = 2


class TableUserNode(UserNode[S]):
    """A user who takes a turn when the robot is idle and the view of the table is up to date."""

    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(name, parameters)
        self._views_since_idle = 0
        self.subscribe(WORLD, WorldState, self._see, depth=1)

    def on_world(self, world: WorldState) -> None:
        """See the table, whether or not the robot is at work."""

    def on_turn(self, world: WorldState) -> None:
        """Speak or keep quiet. Called for every view of the table while the robot is idle."""

    def on_idle(self) -> None:
        self._views_since_idle = 0

    def _see(self, world: WorldState) -> None:
        self._views_since_idle += 1
        self.on_world(world)
        if self.idle and self._views_since_idle >= VIEWS_TO_SETTLE:
            self.on_turn(world)
