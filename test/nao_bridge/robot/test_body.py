import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose, compose, relative
from nao_bridge.moves import MOVES
from nao_bridge.robot.fence import RefusedError
from nao_bridge.robot.link import RobotError


@pytest.mark.parametrize("version", ["2.1", "2.8"])
@pytest.mark.parametrize("name", MOVES)
def test_each_move_ends_where_it_should(rig, name, version):
    robot = rig(drift=0, version=version)
    target = compose(robot.world.table.start, MOVES[name])
    assert robot.do(name) == "Done"
    assert relative(robot.world.state().robot, target) == pytest.approx((0, 0, 0), abs=1e-3)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*MOVES, *["Move(Forward)"] * 6]), min_size=15, max_size=30))
def test_no_commands_lead_into_the_margin_or_to_a_long_stretch(rig, names):
    robot = rig(drift=0)
    for name in names:
        before = robot.world.state().robot
        if robot.do(name) != "Done":
            assert robot.world.state().robot == before
        assert robot.world.table.edge_distance(robot.world.state().robot.point) > 0.1999
    for x, y, theta in robot.sent("ALMotion.moveTo"):
        assert math.hypot(x, y) <= 0.15
        assert abs(theta) <= 3.1415


def test_a_move_towards_the_edge_is_refused_whole(rig):
    robot = rig(Pose(0.42, 0.5, math.pi))
    assert robot.do("Move(Forward)") == "Refused"
    assert not robot.sent("ALMotion.moveTo")
    assert robot.do("Move(Forward,Short)") == "Done"


def test_a_robot_in_the_margin_may_turn_and_leave_it(rig):
    robot = rig()
    robot.body.pose()
    robot.call("ALMotion.moveTo", -0.28, 0, 0, seconds=20)
    moves = ["Move(Backward,Short)", "Move(Left)", "Move(Forward,Short)"]
    assert [robot.do(move) for move in moves] == ["Refused", "Done", "Done"]


@pytest.mark.parametrize("move", [(math.nan, 0, 0), (0, math.inf, 0), (0, 0, math.nan)])
def test_a_walk_that_is_not_finite_is_never_sent(rig, move):
    robot = rig()
    with pytest.raises(RefusedError):
        robot.body.walk(Pose(*move))
    assert not robot.sent("ALMotion.moveTo")


@pytest.mark.parametrize(
    "targets",
    [
        {"RElbowRoll": 0.0},
        {"HeadYaw": math.nan},
        {"HeadYaw": 1.0, "HeadPitch": 0.5},
        {"LKneePitch": 1.0},
    ],
)
def test_an_unsafe_joint_target_is_never_sent(rig, targets):
    robot = rig()
    with pytest.raises(InputError):
        robot.body.move_joints(targets)
    assert not robot.sent("ALMotion.angleInterpolationWithSpeed")


def test_odometry_shows_that_a_walk_did_not_happen(rig):
    robot = rig(version="2.1")
    robot.world.motors.stiff = False
    with pytest.raises(RobotError, match=r"ended 0\.10 m"):
        robot.do("Move(Forward,Short)")


def test_a_walk_stops_within_a_step(rig):
    robot = rig(drift=0)
    assert robot.do("Move(Forward)", cancel_after=0.9) == "Stopped"
    state = robot.world.state()
    assert not state.moving
    assert state.robot.x - robot.world.table.start.x == pytest.approx(0.04)


def test_actions_are_known_whatever_their_case(rig):
    actions = rig().actions
    assert actions.resolve("do(move(left, short))") == "Do(Move(Left,Short))"
    with pytest.raises(InputError, match=r"unknown action 'Do\(Fly\)'"):
        actions.resolve("Do(Fly)")
