"""The manager node with a baseline in charge."""

from dialogue_manager.nodes.manager import ManagerNode, ManagerSettings
from dialogue_manager.stages import Chooser
from nao_bridge.study.baseline_system import Baseline
from nao_bridge.study.baselines import read_numbers


class BaselineSettings(ManagerSettings, frozen=True):
    """Each baseline's file, in place of the shipped one. `manager` says which is in charge."""

    automaton: str | None = None
    factored: str | None = None


class BaselineNode(ManagerNode):
    """The automaton or the factored model responds to the user."""

    settings_type = BaselineSettings

    def chooser(self) -> Chooser:
        name = self.settings.manager
        return Baseline(read_numbers(name, getattr(self.settings, name, None)))
