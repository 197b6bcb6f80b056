import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nao_bridge.geometry import Pose, from_frame
from nao_bridge.moves import PICK_UP_RANGE, RELEASE_OFFSET
from nao_bridge.table import read_table

RED = read_table().objects[0].position
NEAR_RED = Pose(RED.x - 0.35, RED.y, 0)


@settings(max_examples=30)
@given(
    distance=st.floats(PICK_UP_RANGE.nearest, PICK_UP_RANGE.farthest),
    direction=st.floats(-1.2, 0.5),
    bearing=st.floats(-PICK_UP_RANGE.bearing, PICK_UP_RANGE.bearing),
    seed=st.integers(0, 1000),
    version=st.sampled_from(["2.1", "2.8"]),
)
def test_an_object_in_range_is_seen_picked_up_and_put_down(
    rig, distance, direction, bearing, seed, version
):
    x, y = RED.x - distance * math.cos(direction), RED.y - distance * math.sin(direction)
    robot = rig(Pose(x, y, direction - bearing), seed=seed, version=version)
    assert "RedObj" in robot.eye.look().places
    assert robot.do("PickUp(RedObj)") == "Done"
    assert robot.actions.carried == robot.world.state().held == "RedObj"
    assert [robot.do("Move(Backward)"), robot.do("Release")] == ["Done", "Done"]
    state = robot.world.state()
    assert robot.actions.carried is state.held is None
    assert math.dist(state.objects["RedObj"], from_frame(state.robot, RELEASE_OFFSET)) < 0.02


def test_naomarks_serve_too(rig):
    robot = rig(NEAR_RED, markers="naomark")
    assert robot.do("PickUp(RedObj)") == "Done"
    assert robot.world.state().held == "RedObj"
    assert not robot.sent("ALVideoDevice.getImageRemote")


def test_it_searches_to_the_side(rig):
    robot = rig(NEAR_RED._replace(theta=-0.9))
    assert "RedObj" not in robot.eye.look().places
    assert robot.do("PickUp(RedObj)") == "Done"


def test_a_released_object_stays_in_view_and_is_at_the_feet(rig):
    robot = rig(NEAR_RED)
    robot.do("PickUp(RedObj)")
    robot.do("Release")
    assert "RedObj" in robot.eye.look().places
    assert robot.do("PickUp(AtFeet)") == "Done"
    assert robot.world.state().held == "RedObj"


@pytest.mark.parametrize(
    ("start", "target"), [(Pose(0.5, 0.5, 0), "RedObj"), (Pose(1.55, 0.5, 0), "AtFeet")]
)
def test_what_is_not_there_is_not_found(rig, start, target):
    robot = rig(start)
    assert robot.do(f"PickUp({target})") == "NotFound"
    assert robot.world.state().robot == start
    assert robot.world.motors.angles["HeadYaw"] == 0


def test_a_missed_grasp_is_seen_to_have_failed(rig):
    robot = rig(NEAR_RED)
    robot.world._grasp = lambda _side: None  # noqa: SLF001
    assert robot.do("PickUp(RedObj)") == "Failed"
    assert robot.actions.carried is None


def test_a_full_hand_takes_nothing_more(rig):
    robot = rig(NEAR_RED)
    robot.do("PickUp(RedObj)")
    assert robot.do("PickUp(BlueObj)") == "Failed"
    assert robot.world.state().held == "RedObj"


def test_it_does_not_follow_an_object_into_the_margin(rig):
    robot = rig(Pose(2.0, 1.0, 0))
    robot.world.tops["RedObj"] = robot.world.tops["RedObj"]._replace(x=2.39, y=1.0)
    assert robot.do("PickUp(RedObj)") == "Refused"
    assert not robot.sent("ALMotion.moveTo")


def test_it_does_not_release_over_the_edge(rig):
    assert rig(Pose(0.22, 0.5, math.pi)).do("Release") == "Refused"


@pytest.mark.parametrize("instruction", ["PickUp(RedObj)", "Release"])
def test_a_stop_at_any_moment_is_prompt_and_the_next_action_recovers(rig, instruction):
    stops = 0
    while True:
        robot = rig(Pose(RED.x - 0.22, RED.y + 0.04, 0))
        if instruction == "Release":
            robot.do("PickUp(RedObj)")
        if robot.do(instruction, cancel_after=0.05 + 0.3 * stops) == "Done":
            break
        stops += 1
        assert not robot.world.state().moving
        assert robot.now() - robot.cancel_at < 1.3
        assert robot.do("Move(Backward,Short)") == "Done"
        assert robot.actions.carried == robot.world.state().held
    assert stops > 20
