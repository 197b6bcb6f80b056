"""The player node, for a recording by any manager."""

from dialogue_manager.messages import Setup
from dialogue_manager.nodes.player import PlayerNode
from dialogue_manager.stages import Chooser
from nao_bridge.study.baseline_system import recorded_chooser


class AnyPlayerNode(PlayerNode):
    """Replays a baseline's recording with that baseline."""

    def chooser(self, setup: Setup | None) -> Chooser:
        return recorded_chooser(setup)
