"""A simulated user who states the goal, and leaves the way to the robot."""

from random import Random

from nao_bridge.study.errand import Errand
from nao_bridge.study.route import Leg
from nao_bridge.study.user import SimulatedUser
from nao_bridge.table import WorldState


class _WholeErrand(Errand):
    def wants(self, instruction: str) -> bool:
        return instruction == f"Bring({self.target})"

    def _plan(self, world: WorldState) -> Leg:  # noqa: ARG002
        return (f"Bring({self.target})",)


class GoalUser(SimulatedUser):
    """Has the other user's habits, but only ever wants the whole errand. It never steers."""

    errand_type = _WholeErrand

    def _way_to_ask(self, wish: str, world: WorldState) -> str:  # noqa: ARG002
        """Have a robot that has halted carry on. If it does not, spell the goal out."""
        return "RepeatLast" if wish == self._last_movement and not self._waiting else wish

    def _words_for(self, act: str, random: Random) -> str:
        if act == "RepeatLast":
            return random.choice(("carry on", "continue", "keep going"))
        if not act.startswith("Bring("):
            return super()._words_for(act, random)
        verb, thing = random.choice(("bring", "take")), random.choice(("object", "cylinder", "one"))
        return f"{verb} the {self.goal.removesuffix('Obj').lower()} {thing} to the landmark"
