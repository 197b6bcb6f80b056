"""The navigator on the study's quick robot. test_errands.py has it on the full simulator."""

import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Point, Pose
from nao_bridge.moves import PICK_UP_RANGE
from nao_bridge.navigation.steps import moves_in
from nao_bridge.study.errand_robot import ErrandRobot
from nao_bridge.study.tables import random_table
from nao_bridge.table import Wall, read_table

TABLE = read_table()
RED, BLUE = TABLE.objects


def do(robot, instruction, stop_after=math.inf):
    robot.begin(instruction)
    stop_at = robot.time + stop_after
    while not (outcome := robot.tick()):
        if robot.time >= stop_at:
            robot.begin("Stop")
            stop_at = math.inf
    return outcome


def on(table=TABLE, **changes):
    return ErrandRobot(replace(table, **changes), Random(0))


@settings(max_examples=10)
@given(st.integers(0, 10_000), st.floats(0, 90))
def test_an_errand_on_any_table_can_be_stopped_and_resumed_clear_of_the_walls(seed, seconds):
    robot = on(random_table(TABLE, seed))
    assert do(robot, "Bring(RedObj)", seconds) in ("Stopped", "Done")
    outcome = do(robot, "Bring(RedObj)")
    assert (outcome == "Done") == (robot.world().delivered == ("RedObj",))
    assert outcome in ("Done", "Unsure")
    assert robot.world().wall_hits == 0


def test_both_objects_fit_on_the_landmark():
    near = replace(RED, position=Point(1.2, 1.2)), replace(BLUE, position=Point(1.2, 0.8))
    robot = on(objects=near, walls=())
    assert [do(robot, f"Bring({item.name})") for item in near] == ["Done", "Done"]
    assert robot.world().delivered == ("BlueObj", "RedObj")
    assert math.dist(*robot.world().objects.values()) > 1.5 * RED.radius


def test_a_corrected_robot_puts_the_wrong_object_down_first():
    robot = on(start=Pose(1.65, 0.5, 0.0))
    assert do(robot, "PickUp(RedObj)") == "Done"
    assert do(robot, "Bring(BlueObj)") == "Done"
    assert (robot.world().delivered, robot.held) == (("BlueObj",), None)


def test_going_to_an_object_ends_with_it_in_plain_view_and_it_is_remembered():
    robot = on()
    for place in "BlueObj", "Landmark", "BlueObj":
        assert do(robot, f"GoTo({place})") == "Done"
    assert PICK_UP_RANGE.holds(robot.world().robot, BLUE.position)
    assert robot.progress == ["Searching", "Found"]


def test_an_object_that_is_put_down_after_going_to_the_landmark_lands_on_it():
    robot = on()
    for instruction in "GoTo(RedObj)", "PickUp(RedObj)", "GoTo(Landmark)", "Release":
        assert do(robot, instruction) == "Done"
    assert robot.world().delivered == ("RedObj",)


def test_an_object_that_has_been_moved_is_searched_for():
    robot = on(start=Pose(1.5, 0.5, 0.0))
    do(robot, "GoTo(RedObj)")
    robot.world().objects["RedObj"] = elsewhere = Point(1.2, 1.2)
    assert do(robot, "GoTo(RedObj)") == "Done"
    assert PICK_UP_RANGE.holds(robot.world().robot, elsewhere)


def test_a_search_for_an_absent_object_ends():
    robot = on()
    del robot.world().objects["RedObj"]
    assert do(robot, "Bring(RedObj)") == "NotFound"
    assert (robot.world().wall_hits, robot.time < 400) == (0, True)


@pytest.mark.parametrize("errand", ["GoTo(Landmark)", "Move(Forward,60)"])
def test_a_wall_right_across_is_never_crossed(errand):
    robot = on(start=Pose(1.3, 0.8, math.pi), walls=(Wall(Point(0.9, 0.0), Point(0.9, 1.6)),))
    assert do(robot, errand) == "Blocked"
    assert robot.world().robot.point == (1.3, 0.8)


def test_an_object_is_not_taken_through_a_wall():
    wall = Wall(Point(1.2, 0.0), Point(1.2, 0.7))
    robot = on(
        start=Pose(0.9, 0.5, 0), walls=(wall,), objects=(replace(RED, position=Point(1.27, 0.5)),)
    )
    assert do(robot, "GoTo(RedObj)") == "Done"
    assert robot.world().wall_hits == 0
    assert wall.start.x < robot.world().robot.x or robot.world().robot.y > wall.end.y


@pytest.mark.parametrize("seconds", [0.25, 1.5, 4.0, 7.0])
def test_the_rest_of_two_moves_ends_where_they_would_have(seconds):
    moves, start = "Move(Left,90) then Move(Forward,40)", Pose(0.45, 0.5, 0.0)
    robot = on(start=start)
    assert do(robot, moves, seconds) == "Stopped"
    for _ in range(2):
        assert do(robot, "Move(Rest)") == "Done"
        assert robot.world().robot == pytest.approx((0.45, 0.9, math.pi / 2), abs=0.06)


def test_a_move_that_is_stopped_before_it_begins_is_the_one_resumed():
    robot = on()
    robot.begin("Move(Left,90)")
    assert (do(robot, "Stop"), do(robot, "Move(Rest)")) == ("Stopped", "Done")
    assert robot.world().robot.theta == pytest.approx(math.pi / 2, abs=0.06)


def test_two_moves_are_refused_as_one():
    robot = on()
    assert do(robot, "Move(Right,90) then Move(Forward,40)") == "Refused"
    assert robot.world().robot == TABLE.start


@given(st.integers(1, 360))
def test_any_angle_is_turned_in_parts_that_a_pose_can_hold(degrees):
    turns = [move.theta for move in moves_in(f"move(RIGHT, {degrees})")]
    assert sum(turns) == pytest.approx(-math.radians(degrees))
    assert min(turns) > -math.pi


@pytest.mark.parametrize("amount", ["0", "361", "9" * 50, "-5", "1e2", "nan"])
def test_an_amount_past_the_limits_is_an_error(amount):
    with pytest.raises(InputError):
        on().begin(f"Move(Forward,{amount})")
