import math

import pytest

from nao_bridge.geometry import Pose
from nao_bridge.navigation.remainder import Remainder

FORWARD, BACK, HALF_TURN = Pose(0.2, 0, 0), Pose(-0.2, 0, 0), Pose(0, 0, math.pi)


@pytest.mark.parametrize(
    ("move", "now", "left"),
    [
        (FORWARD, (1.05, 1.02, 0), (0.15, 0, 0)),
        (BACK, (0.95, 1, 0), (-0.15, 0, 0)),
        (FORWARD, (0.3, 0.5, 0), FORWARD),
        (FORWARD, (1.3, 1, 0), (0, 0, 0)),
        (HALF_TURN, (1.1, 1, 1), (0, 0, math.pi - 1)),
        (HALF_TURN, (1, 1, -0.05), HALF_TURN),
        (HALF_TURN, (1, 1, -3.1), (0, 0, 0)),
        (Pose(0, 0, -1), (1, 1, -0.25), (0, 0, -0.75)),
    ],
)
def test_what_is_left_is_a_share_of_the_move_wherever_the_robot_is(move, now, left):
    begun = Remainder((move, FORWARD)).begun_at(Pose(1, 1, 0))
    assert begun.left_at(Pose(*now)).moves == (pytest.approx(left), FORWARD)
