# ruff: noqa: N802
"""ALBehaviorManager, with two behaviours that stand in for a lab's own."""

from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.body_services import Later
from nao_bridge.sim.motors import POSTURES
from nao_bridge.sim.task import Task
from nao_bridge.sim.world import World

SPEED = 0.15
HAND_AT_THE_END = {"example/pick-up": 0.0, "example/release": 1.0}


class ALBehaviorManager:
    """Each behaviour crouches, reaches out, and closes or opens the right hand."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._running = Task(ended=True)
        self._movement = Task(ended=True)
        self._poses: list[dict[str, float]] = []

    def isBehaviorInstalled(self, name: str) -> bool:
        return name in HAND_AT_THE_END

    def runBehavior(self, name: str) -> Later:
        if name not in HAND_AT_THE_END:
            raise ValueError(f"there is no behaviour called '{name}'")
        hand = HAND_AT_THE_END[name]
        self._poses = [
            POSTURES["Crouch"],
            {"RHand": 1 - hand},
            read_poses().arm.reach,
            {"RHand": hand},
        ]
        self._running = Task()
        return Later(self._running)

    def stopBehavior(self, _name: str) -> None:
        self._movement.end(completed=False)
        self._world.motors.kill(())
        self._running.end(completed=False)

    def advance(self) -> None:
        if self._movement.ended and not self._running.ended:
            if self._poses:
                self._movement = self._world.motors.glide(self._poses.pop(0), SPEED)
            else:
                self._running.end(completed=True)
