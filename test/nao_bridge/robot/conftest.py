import math
from threading import Event

import pytest
from msgspec.structs import replace

from nao_bridge.robot.body import Body
from nao_bridge.robot.eyes import open_eye
from nao_bridge.robot.pilot import Pilot
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

TABLE, POSES = read_table(), read_poses()


class Rig(DirectLink):
    """The bridge on a simulated Nao, with a record of its calls."""

    def __init__(
        self, start=TABLE.start, *, seed=0, drift=1, version="2.8", markers="aruco", table=TABLE
    ):
        table = replace(table, start=start)
        self.world = World(table, seed, drift)
        super().__init__(Naoqi(self.world, version))
        self.calls = []
        self.cancel, self.cancel_at = Event(), math.inf
        # The bridge is told wrong places for the objects, so it has to look.
        objects = tuple(replace(item, position=table.start.point) for item in table.objects)
        told = replace(table, objects=objects)
        self.body = Body(self, told, POSES)
        self.eye = open_eye(self, told, "test", markers, "4X4_250")
        self.told = []
        self.pilot = Pilot(self.body, lambda _: self.eye.look(fresh=True).places, self.told.append)
        self.actions = self.pilot.actions

    def start(self, name, *arguments):
        self.calls.append((name, *arguments))
        return super().start(name, *arguments)

    def pause(self, seconds):
        super().pause(seconds)
        if self.now() >= self.cancel_at:
            self.cancel.set()

    def do(self, instruction, cancel_after=math.inf):
        self.cancel, self.cancel_at = Event(), self.now() + cancel_after
        return self.actions.perform(f"Do({instruction})", self.cancel)

    def begin(self):
        self.pilot.begin(Event())
        return self

    def ask(self, instruction, permit=lambda: None):
        """Do an action as the motion node does, with the pilot in charge."""
        return self.pilot.perform(f"Do({instruction})", Event(), permit)

    def sent(self, name):
        return [call[1:] for call in self.calls if call[0] == name]


@pytest.fixture(scope="session")
def rig():
    return Rig
