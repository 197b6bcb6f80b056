import math

import pytest

from nao_bridge.geometry import Pose, compose, relative, to_frame
from nao_bridge.robot.fence import Bearing, Fence, RefusedError, UnsureError
from nao_bridge.table import read_table

TABLE = read_table()
STEP, ABOUT = Pose(0.125, 0, 0), Pose(0, 0, math.pi)


def walked(*moves):
    fence, feet = Fence(TABLE), Pose(5, 5, 1)
    fence.follow(feet)
    for move in moves:
        fence.follow(feet := compose(feet, move))
    return fence


def show_landmark(fence, truth):
    feet = fence.track.odometry
    fence.see(Bearing(to_frame(truth, TABLE.landmark.position), feet))
    fence.follow(feet)


def test_the_margin_grows_with_walking_and_the_landmark_shrinks_it_once_a_place():
    lap = [*[STEP] * 10, ABOUT] * 2
    margins = [walked(*lap * count).margin for count in range(3)]
    assert TABLE.edge_margin < margins[0] < margins[1] < margins[2]
    fence = walked(*lap * 2)
    show_landmark(fence, TABLE.start)
    assert (shrunk := fence.margin) < margins[1]
    show_landmark(fence, TABLE.start)
    assert fence.margin == shrunk


def test_a_move_that_was_allowed_is_refused_after_much_drift():
    towards_the_edge = [Pose(0, -0.125, 0)]
    walked().check_walk(towards_the_edge)
    drifted = walked(*[*[STEP] * 10, ABOUT] * 4)
    with pytest.raises(UnsureError):
        drifted.check_walk(towards_the_edge)
    drifted.check_walk([Pose(0, 0.125, 0)])


def test_a_sighting_from_another_place_is_not_used():
    fence = walked(*[STEP] * 4)
    before = fence.track.guesses
    fence.see(Bearing(TABLE.landmark.position, Pose(5, 5, 1)))
    fence.follow(fence.track.odometry)
    assert fence.track.guesses == before


def test_after_a_restart_a_move_must_be_safe_from_both_places_until_the_landmark_decides():
    fence = walked(*[STEP] * 13)
    fence.restart()
    fence.follow(Pose(0, 0, 0))
    for unsafe_from_one in [STEP] * 2, [Pose(-0.15, 0, 0)] * 2:
        with pytest.raises(RefusedError):
            fence.check_walk(unsafe_from_one)
    show_landmark(fence, TABLE.start)
    fence.check_walk([STEP] * 2)


def test_when_unsure_the_robot_glances_at_the_landmark(rig):
    robot = rig(Pose(0.45, 0.6, 0.3))
    guess = robot.body.fence.track.guesses[0].blurred(0.15, 0)
    robot.body.fence.track = robot.body.fence.track._replace(guesses=(guess,))
    assert robot.do("Move(Backward,Short)") == "Done"
    assert robot.body.fence.margin < 0.3


@pytest.mark.parametrize("share", [0, 0.1, 0.25, 0.5, 0.9, 1])
def test_after_a_restart_in_mid_turn_the_true_pose_stays_among_the_guesses(share):
    fence = walked(*[STEP] * 4)
    fence.check_walk([ABOUT])
    truth = compose(fence.pose, Pose(0, 0, share * math.pi))
    fence.restart()
    fence.follow(Pose(0, 0, 0))
    fence.follow(STEP)
    show_landmark(fence, truth := compose(truth, STEP))
    assert min(max(map(abs, relative(g.pose, truth))) for g in fence.track.guesses) < 0.04
