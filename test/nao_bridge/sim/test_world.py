import math

import pytest
from msgspec.structs import replace

from nao_bridge.geometry import Point, Pose, from_frame, relative
from nao_bridge.moves import RELEASE_OFFSET
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

TABLE = read_table()
RED = TABLE.objects[0].position


def finish(world, task):
    began = world.time
    while not task.ended:
        world.step(0.01)
    return world.time - began


def beside_red(error=(0, 0), table=TABLE):
    start = Pose(RED.x - RELEASE_OFFSET.x + error[0], RED.y - RELEASE_OFFSET.y + error[1], 0)
    return World(replace(table, start=start), drift=0)


def grasp(world, posture="Crouch"):
    finish(world, world.take_posture(posture, 1))
    for targets in {"RHand": 1}, read_poses().arm.reach, {"RHand": 0}:
        finish(world, world.motors.glide(targets, 1))
    return world.state().held


def test_it_walks_at_eight_centimetres_a_second_after_a_lead_in():
    world = World(TABLE)
    task = world.walk(Pose(0.24, 0, 0), {})
    world.step(0.59)
    assert world.state().robot == TABLE.start
    assert finish(world, task) == pytest.approx(3 + 0.6, abs=0.03)
    assert task.completed


def test_the_truth_drifts_from_odometry_by_the_seed_and_not_by_the_step():
    def walked(seed, step):
        world = World(TABLE, seed)
        origin = world.gait.odometry
        world.walk(Pose(1, 0, 0), {})
        for _ in range(round(15 / step)):
            world.step(step)
        assert relative(origin, world.gait.odometry) == pytest.approx((1, 0, 0), abs=1e-9)
        return relative(TABLE.start, world.state().robot)

    assert 0.001 < math.dist(walked(1, 5), (1, 0, 0)) < 0.15
    assert walked(1, 5) == pytest.approx(walked(1, 0.02))
    assert walked(1, 5) != pytest.approx(walked(2, 5))


def test_a_stop_finishes_the_step_that_has_begun():
    world = World(TABLE, drift=0)
    task = world.walk(Pose(0.25, 0, 0), {})
    world.step(1.2)
    finish(world, world.gait.stop(world.time))
    assert not task.completed
    assert world.state().robot.x - TABLE.start.x == pytest.approx(0.08)


def test_each_pass_through_a_wall_is_one_hit_however_fast_time_runs():
    world = World(TABLE, drift=0)
    for hits, distance in enumerate((0.8, -0.8), 1):
        world.walk(Pose(distance, 0, 0), {})
        world.step(60)
        assert world.state().wall_hits == hits


@pytest.mark.parametrize(
    ("error", "held"),
    [((0, 0), "RedObj"), ((-0.02, 0.02), "RedObj"), ((-0.04, 0), None), ((0, 0.06), None)],
)
def test_a_grasp_needs_the_hand_at_the_object(error, held):
    assert grasp(beside_red(error)) == held


def test_a_grasp_needs_a_crouch():
    assert grasp(beside_red(), "StandInit") is None


@pytest.mark.parametrize(("landmark", "delivered"), [(1.6, ("RedObj",)), (1.4, ())])
def test_an_object_goes_with_the_hand_and_drops_where_it_opens(landmark, delivered):
    table = replace(TABLE, landmark=replace(TABLE.landmark, position=Point(landmark, RED.y)))
    world = beside_red(table=table)
    grasp(world)
    finish(world, world.take_posture("StandInit", 1))
    finish(world, world.walk(Pose(-0.5, 0, 0), {}))
    assert world.state().delivered == ()
    finish(world, world.take_posture("Crouch", 1))
    for targets in read_poses().arm.reach, {"RHand": 1}:
        finish(world, world.motors.glide(targets, 1))
    state = world.state()
    assert state.objects["RedObj"] == pytest.approx(from_frame(state.robot, RELEASE_OFFSET))
    assert (state.held, state.delivered) == (None, delivered)


def test_a_joint_keeps_to_its_limit_and_speed_and_takes_one_task_at_a_time():
    world = World(TABLE)
    first = world.motors.glide({"HeadYaw": 9}, 0.1)
    second = world.motors.glide({"HeadYaw": 0}, 1)
    assert finish(world, first) == pytest.approx(2.0857 / 0.7, abs=0.02)
    assert world.motors.angles["HeadYaw"] == 2.0857
    finish(world, second)
    assert world.motors.angles["HeadYaw"] == 0


def test_a_resting_robot_does_not_move():
    world = World(TABLE)
    finish(world, world.rest())
    assert not world.walk(Pose(0.1, 0, 0), {}).completed
    assert not world.take_posture("StandInit", 1).completed
    assert not world.state().moving


def test_sentences_take_time_and_wait_their_turn():
    world = World(TABLE)
    first, second = world.say("x" * 14), world.say("x" * 28)
    assert finish(world, first) == pytest.approx(1.3, abs=0.02)
    assert world.state().speaking
    assert finish(world, second) == pytest.approx(2.3, abs=0.02)
    assert not world.state().speaking
