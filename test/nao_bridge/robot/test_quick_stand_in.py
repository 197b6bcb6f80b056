"""The study's quick robot against the bridge on the full simulator."""

from random import Random

import pytest

from nao_bridge.geometry import Pose
from nao_bridge.moves import MOVES
from nao_bridge.study.quick_robot import QuickRobot


@pytest.mark.parametrize(
    ("start", "instructions"),
    [
        (Pose(1.2, 0.8, 0.0), [*MOVES, "PickUp(AtFeet)"]),
        (Pose(1.65, 0.5, -0.3), ["PickUp(RedObj)", "Release", "PickUp(AtFeet)"]),
        (Pose(0.3, 0.5, 0.0), ["Move(Backward)", "PickUp(BlueObj)"]),
    ],
)
def test_actions_end_alike_and_take_as_long(rig, start, instructions):
    full = rig(start)
    quick = QuickRobot(full.world.table, Random(0))
    for instruction in instructions:
        before = full.now(), quick.time
        quick.begin(instruction)
        while not (outcome := quick.tick()):
            pass
        assert outcome == full.do(instruction)
        assert quick.time - before[1] == pytest.approx(full.now() - before[0], rel=0.08, abs=0.5)
        assert quick.world().robot.point == pytest.approx(full.world.gait.pose.point, abs=0.05)
        assert quick.held == full.world.state().held
