import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Point, Pose, compose, from_frame
from nao_bridge.moves import MOVES, PICK_UP_RANGE, RELEASE_OFFSET
from nao_bridge.study.errand import Errand
from nao_bridge.table import Wall, WorldState, read_table

TABLE = read_table()
OBJECTS = {item.name: item.position for item in TABLE.objects}
RED = OBJECTS["RedObj"]
BEFORE_RED = Pose(RED.x - 0.4, RED.y, 0.0)
poses = st.builds(Pose, st.floats(0.25, 1.8), st.floats(0.25, 1.35), st.floats(-3.14, 3.14))


def follow(errand, table, world):
    """Make the moves asked for. Return the first other instruction, the pose and the wall hits."""
    hits = 0
    for _ in range(40):
        instruction = errand.next_instruction(world)
        if instruction not in MOVES:
            return instruction, world.robot, hits
        errand.done(instruction)
        move = MOVES[instruction]
        way = [compose(world.robot, Pose(move.x * i / 10, 0, move.theta)) for i in range(1, 11)]
        assert table.allows(way[-1].point)
        hits += any(table.touches_wall(pose.point) for pose in way)
        world = replace(world, robot=way[-1])
    pytest.fail(f"the errand leads nowhere from {world.robot}")


@settings(max_examples=60)
@given(poses, st.sampled_from(sorted(OBJECTS)))
def test_the_way_to_an_object_avoids_the_walls(start, name):
    assume(all(wall.distance(start.point) > 0.13 for wall in TABLE.walls))
    last, end, hits = follow(Errand(TABLE, name), TABLE, WorldState(0, start, OBJECTS))
    assert (last, hits) == (f"PickUp({name})", 0)
    assert PICK_UP_RANGE.holds(end, OBJECTS[name])


@settings(max_examples=60)
@given(poses)
def test_the_way_back_ends_with_the_object_over_the_landmark(start):
    world = WorldState(0, start, OBJECTS, held="RedObj")
    last, end, _ = follow(Errand(TABLE, "RedObj"), TABLE, world)
    assert last == "Release"
    assert TABLE.landmark.holds(from_frame(end, RELEASE_OFFSET))


def test_a_wall_with_no_way_round_is_crossed():
    table = replace(TABLE, walls=(Wall(Point(1.2, 0), Point(1.2, 1.6)),))
    last, _, hits = follow(Errand(table, "RedObj"), table, WorldState(0, table.start, OBJECTS))
    assert last == "PickUp(RedObj)"
    assert hits > 0


def test_the_wrong_object_is_put_down():
    world = WorldState(0, BEFORE_RED, OBJECTS, held="BlueObj")
    assert Errand(TABLE, "RedObj").next_instruction(world) == "Release"


def test_an_object_released_beside_the_landmark_is_picked_up_again():
    robot = Pose(0.8, 1.1, 3.0)
    world = WorldState(0, robot, {**OBJECTS, "RedObj": from_frame(robot, RELEASE_OFFSET)})
    assert Errand(TABLE, "RedObj").next_instruction(world) == "PickUp(AtFeet)"


def test_a_failed_pick_up_is_tried_from_elsewhere():
    errand = Errand(TABLE, "RedObj")
    errand.failed("PickUp(RedObj)", BEFORE_RED)
    last, end, _ = follow(errand, TABLE, WorldState(0, BEFORE_RED, OBJECTS))
    assert last == "PickUp(RedObj)"
    assert end != BEFORE_RED


def test_a_refused_move_is_not_asked_for_again():
    errand, world = Errand(TABLE, "RedObj"), WorldState(0, Pose(1.1, 0.6, 0.0), OBJECTS)
    assert errand.next_instruction(world) == "Move(Forward)"
    errand.failed("Move(Forward)", world.robot)
    assert errand.next_instruction(world) != "Move(Forward)"


def test_the_target_is_named_in_any_letter_case_or_refused():
    assert Errand(TABLE, "redobj").target == "RedObj"
    with pytest.raises(InputError, match="no object called 'RedOb'; did you mean 'RedObj'"):
        Errand(TABLE, "RedOb")
