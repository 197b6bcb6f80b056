"""Goal-level commands on the full simulator. The rig's table file misplaces every object."""

import math
from random import Random
from threading import Event

import msgspec
import pytest
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Point, Pose
from nao_bridge.moves import LONGEST_STRETCH
from nao_bridge.robot.body import Body
from nao_bridge.robot.permit import InterruptedActionError
from nao_bridge.robot.pilot import Memo, Pilot
from nao_bridge.study.errand_robot import ErrandRobot
from nao_bridge.study.tables import random_table
from nao_bridge.table import read_table


@pytest.mark.parametrize("seed", [0, 1])
def test_an_errand_goes_as_on_the_quick_robot(rig, seed):
    table = random_table(read_table(), seed)
    full, quick = rig(table.start, seed=seed, table=table).begin(), ErrandRobot(table, Random(seed))
    reports, permits = [], []
    full.actions.report = reports.append
    assert full.ask("Bring(RedObj)", lambda: permits.append(len(full.calls))) == "Done"
    assert (full.world.state().delivered, full.world.state().wall_hits) == (("RedObj",), 0)
    walks = [n for n, call in enumerate(full.calls) if call[0] == "ALMotion.moveTo"]
    assert all(any(a < n <= b for n in permits) for a, b in zip([0, *walks], walks, strict=False))
    assert max(abs(complex(x, y)) for x, y, _ in full.sent("ALMotion.moveTo")) <= LONGEST_STRETCH
    quick.begin("Bring(RedObj)")
    while not quick.tick():
        pass
    assert (quick.progress, quick.time) == (reports, pytest.approx(full.now(), rel=0.15))


def test_a_delivered_object_is_left_alone_unless_someone_has_taken_it_away(rig):
    table = read_table()
    near = replace(table, objects=(replace(table.objects[0], position=Point(0.8, 1.1)),))
    robot = rig(Pose(0.45, 0.9, 0.5), table=near).begin()
    there = robot.world.tops["RedObj"]
    assert robot.ask("Bring(RedObj)") == "Done"
    walks = len(robot.sent("ALMotion.moveTo"))
    assert (robot.ask("Bring(RedObj)"), len(robot.sent("ALMotion.moveTo"))) == ("Done", walks)
    robot.world.tops["RedObj"] = there
    assert robot.ask("Bring(RedObj)") == "Done"
    assert table.landmark.holds(robot.world.state().objects["RedObj"])


def test_a_stop_or_a_lost_permit_ends_an_errand_within_the_stretch(rig):
    robot = rig().begin()
    assert robot.do("Bring(BlueObj)", cancel_after=10) == "Stopped"
    robot.cancel_at, walks = float("inf"), len(robot.sent("ALMotion.moveTo"))

    def permit():
        if len(robot.sent("ALMotion.moveTo")) > walks:
            raise InterruptedActionError("a node is gone")

    assert robot.ask("Bring(BlueObj)", permit) == "Interrupted"
    assert len(robot.sent("ALMotion.moveTo")) == walks + 1


def test_after_a_restart_far_from_the_landmark_no_errand_begins(rig):
    robot = rig(Pose(1.9, 0.7, 0.0)).begin()
    robot.body.fence.distrust()
    assert robot.ask("GoTo(RedObj)") == "Unsure"
    assert not robot.sent("ALMotion.moveTo")


def test_only_goal_level_moves_mind_the_walls(rig):
    robot = rig(Pose(0.55, 0.4, 0.0)).begin()
    assert (robot.ask("Move(Forward,25)"), robot.world.state().wall_hits) == ("Blocked", 0)
    assert (robot.ask("Move(Forward)"), robot.world.state().wall_hits) == ("Done", 1)


def test_the_rest_is_never_that_of_an_older_move(rig):
    robot, cancelled = rig(drift=0).begin(), Event()
    assert robot.do("Move(Forward,20)", cancel_after=0.1) == "Stopped"
    cancelled.set()
    assert robot.pilot.perform("Do(Move(Left,45))", cancelled, lambda: None) == "Stopped"
    assert robot.ask("Move(Rest)") == "Done"
    assert robot.world.gait.pose == pytest.approx((0.45, 0.5, 0.785), abs=0.01)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(("seconds", "walks"), [(0.1, 0), (1.5, 1)])
def test_a_move_stopped_as_it_settles_or_walks_is_finished(rig, restarted, seconds, walks):
    robot = rig(Pose(1.2, 0.6, 0.0), drift=0).begin()
    pilot, journal = robot.pilot, []
    robot.body.fence.on_change = lambda: journal.append(msgspec.json.encode(robot.pilot.memo))
    robot.body.move_joints(robot.body.poses.head.down)
    robot.cancel_at = robot.now() + seconds
    assert pilot.perform("Do(Move(Forward,30))", robot.cancel, lambda: None) == "Stopped"
    assert len(robot.sent("ALMotion.moveTo")) == walks
    if restarted:
        body = Body(robot, robot.body.table, robot.body.poses)
        pilot = Pilot(body, lambda _: robot.eye.look(fresh=True).places, pytest.fail)
        pilot.begin(Event(), msgspec.json.decode(journal[-1], type=Memo))
    assert pilot.perform("Do(Move(Rest))", Event(), lambda: None) == "Done"
    assert robot.world.gait.pose == pytest.approx((1.5, 0.6, 0.0), abs=0.01)


def test_a_resumed_turn_stays_on_the_spot_though_the_robot_finds_itself_elsewhere(rig):
    robot = rig(drift=0).begin()
    assert robot.do("Move(Left,90)", cancel_after=1) == "Stopped"
    fence = robot.body.fence
    (guess,) = fence.track.guesses
    moved = guess._replace(pose=guess.pose._replace(y=guess.pose.y + 0.4))
    fence.track = fence.track._replace(guesses=(moved,))
    assert robot.do("Move(Rest)") == "Done"
    assert robot.world.gait.pose == pytest.approx((0.45, 0.5, math.pi / 2), abs=0.01)


@pytest.mark.parametrize("action", ["Do(Bring(GreenObj))", "Move(Left,45)", "Do(Move(Left,400))"])
def test_an_unknown_goal_is_an_error(rig, action):
    with pytest.raises(InputError):
        rig().actions.resolve(action)


def test_an_action_that_is_no_movement_is_told_to_need_a_wording(rig):
    with pytest.raises(InputError, match="'Farewell'; give it a wording"):
        rig().actions.resolve("Farewell")
