"""What the two baseline managers have in common."""

from abc import ABC, abstractmethod

from dialogue_manager.turn import Distribution
from nao_bridge.moves import STOP
from nao_bridge.study.acts import NONE, Scene, movement

# The lowest confidences at which a word stops the robot. Safety is not left to a baseline.
STOP_FROM, NO_FROM = 0.05, 0.5


class Policy(ABC):
    """Call `choose` for each utterance, and then `follow` for each action that was taken.

    Attributes are replaced and never changed in place, so `copy.copy` gives a separate policy.
    """

    VARIABLES: tuple[str, ...]
    last_move = NONE

    def choose(self, acts: Distribution, scene: Scene) -> str:
        """Return the action for the user's act, or `None` as text."""
        action = self._choose(acts, scene)
        objects = scene.moving and acts.get("Disconfirm", 0.0) >= NO_FROM
        return STOP if objects or acts.get("Stop", 0.0) >= STOP_FROM else action

    def follow(self, action: str) -> None:
        """Go on from an action, whoever chose it."""
        self.last_move = movement(action) or self.last_move
        self._follow(action)

    def utilities(self) -> dict[str, float]:
        """Return the actions that the last choice weighed, if it weighed any."""
        return {}

    @abstractmethod
    def beliefs(self) -> dict[str, Distribution]:
        """Return the marginals of `VARIABLES`."""

    @abstractmethod
    def _choose(self, acts: Distribution, scene: Scene) -> str: ...

    @abstractmethod
    def _follow(self, action: str) -> None: ...
