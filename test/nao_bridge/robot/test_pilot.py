import math
import runpy
from contextlib import closing
from threading import Event

import msgspec
import pytest
from msgspec.structs import replace

from dialogue_manager.resources import share
from nao_bridge.geometry import Pose
from nao_bridge.robot.body import Body
from nao_bridge.robot.link import RobotError
from nao_bridge.robot.permit import Permit
from nao_bridge.robot.pilot import Memo, Pilot
from nao_bridge.robot.poses import Behaviours, read_poses
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.sim.faults import FAULTS, schedule
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

NEAR_RED = Pose(1.92, 0.54, 0)


def soon(robot, fault, seconds=1.0):
    schedule(robot.naoqi, [f"{fault}@{robot.now() + seconds}"])
    return robot.now() + seconds


@pytest.mark.parametrize("fault", ["head-touch", "bumper"])
@pytest.mark.parametrize("instruction", ["Move(Forward)", "PickUp(RedObj)"])
@pytest.mark.parametrize("events", [True, False])
def test_a_touch_ends_walking_and_arm_movement(rig, fault, instruction, events):
    robot = rig(NEAR_RED._replace(theta=0 if "Pick" in instruction else 3))
    schedule(robot.naoqi, [] if events else ["no-events"])
    robot.meanwhile = robot.begin().pilot.sentry.poll
    touched = soon(robot, fault, 1.0 if "Move" in instruction else 3.0)
    assert robot.ask(instruction) == "Stopped"
    assert not robot.world.state().moving
    assert robot.now() - touched < 1.3
    robot.pause(1)
    assert robot.ask("Move(Left)") == "Done"


def test_nothing_moves_while_a_hand_is_on_the_head(rig):
    robot = rig().begin()
    robot.naoqi.services["ALMemory"].raiseEvent("FrontTactilTouched", 1.0)
    assert robot.ask("Move(Forward)") == "Stopped"
    assert not robot.sent("ALMotion.moveTo")


def test_touches_arrive_over_libqi_also_after_a_new_session():
    naoqi = Naoqi(World(read_table()))
    with closing(Server(naoqi, speed=10)) as server, closing(QiLink(server.url)) as link:
        pilot = Pilot(Body(link, read_table(), read_poses()), lambda _: {}, lambda _: None)
        pilot.begin(Event())
        link.close()
        pilot.watch()

        def touch():
            naoqi.at(naoqi.world.time + 1, lambda: FAULTS["head-touch"](naoqi))

        assert pilot.perform("Do(Move(Turn))", Event(), touch) == "Stopped"
        assert (link.epoch, pilot.sentry.polling) == (1, False)


@pytest.mark.parametrize("version", ["2.1", "2.8"])
@pytest.mark.parametrize(
    ("fault", "hazard", "stiff"),
    [
        ("fall", "Fallen", False),
        ("overheat", "Overheated", False),
        ("flat-battery", "FlatBattery", False),
        ("lift", "Lifted", True),
        ("life", "Fault", True),
    ],
)
def test_after_a_hazard_it_never_moves_again(rig, version, fault, hazard, stiff):
    robot = rig(version=version).begin()
    soon(robot, fault)
    robot.ask("Move(Forward)")
    for _ in range(3):
        robot.pause(1)
        robot.pilot.watch()
    robot.calls.clear()
    assert robot.ask("Move(Left)") == robot.ask("Release") == hazard
    assert (robot.calls, robot.world.motors.stiff) == ([], stiff)
    robot.pilot.close()
    assert robot.world.abuses == []


def test_a_walk_ends_with_the_stretch_in_which_a_node_was_lost(rig):
    robot = rig(drift=0).begin()
    for later, cause in (None, "does not answer"), ("second", "was restarted"):
        robot.calls.clear()

        def roll(_cancel, later=later):
            return {"nlu": later if robot.sent("ALMotion.moveTo") else "first"}

        assert robot.ask("Move(Forward)", Permit(roll, Event(), lambda: -1)) == "Interrupted"
        assert robot.sent("ALMotion.moveTo") == [(0.125, 0, 0)]
        assert robot.told[-1].endswith(f"the nlu node {cause}")


def test_an_action_that_expired_while_it_waited_is_not_begun(rig):
    robot = rig().begin()
    robot.calls.clear()
    assert robot.ask("Release", Permit(lambda _: {}, Event(), lambda: 0.5)) == "Interrupted"
    assert robot.calls == []


def test_a_successor_knows_where_the_robot_is_and_what_it_holds(rig):
    robot = rig(NEAR_RED, drift=0).begin()
    robot.ask("PickUp(RedObj)")
    memo = msgspec.json.decode(msgspec.json.encode(robot.pilot.memo), type=Memo)
    robot.call("ALMotion.moveTo", -0.1, 0, 0)
    body = Body(robot, read_table(), read_poses())
    successor = Pilot(body, lambda _: robot.eye.look(fresh=True).places, pytest.fail)
    successor.begin(Event(), memo)
    assert successor.perform("Do(Move(Left))", Event(), lambda: None) == "Done"
    assert body.pose() == pytest.approx(robot.world.state().robot, abs=0.001)
    assert (successor.actions.carried, robot.world.motors.angles["RHand"]) == ("RedObj", 0)


def restart_naoqi(robot, seconds=0):
    robot.close()
    robot.pause(seconds)
    robot.naoqi = Naoqi(robot.world)
    schedule(robot.naoqi, ["life"])
    robot.calls.clear()
    robot.pilot.watch()


def test_a_robot_that_restarts_lying_down_stays_as_it_is_when_put_upright(rig):
    robot = rig().begin()
    robot.world.topple()
    restart_naoqi(robot)
    robot.world.fallen = False
    robot.pilot.watch()
    assert robot.ask("Move(Forward)") == "Fallen"
    robot.pilot.close()
    assert not robot.sent("ALMotion.wakeUp") + robot.sent("ALMotion.rest")


@pytest.mark.parametrize(
    ("start", "seconds", "outcome"),
    [(NEAR_RED, 5, "Done"), (NEAR_RED, 90, "Unsure"), (read_table().start, 90, "Done")],
)
def test_after_a_long_restart_only_the_landmark_lets_it_walk(rig, start, seconds, outcome):
    robot = rig(start).begin()
    restart_naoqi(robot, seconds)
    assert not robot.sent("ALMotion.wakeUp")
    assert robot.ask("Move(Backward,Short)") == outcome


@pytest.mark.parametrize("unseen", [False, True])
def test_a_brief_lift_counts_even_while_the_link_is_down(rig, unseen):
    robot = rig().begin()
    if unseen:
        robot.close()
    for contact in False, True:
        robot.naoqi.services["ALMemory"].raiseEvent("footContactChanged", contact)
        robot.pause(0.5)
    robot.pilot.watch()
    assert robot.ask("Move(Forward)") == "Lifted"


@pytest.mark.parametrize("fault", ["fall", "lift"])
def test_a_robot_that_left_its_feet_unseen_is_not_told_to_rest(rig, fault):
    robot = rig().begin()
    robot.close()
    schedule(robot.naoqi, [fault])
    robot.pilot.close()
    assert not robot.sent("ALMotion.rest")


def test_a_pressed_bumper_allows_only_the_way_back(rig):
    robot = rig().begin()
    robot.naoqi.services["ALMemory"].raiseEvent("RightBumperPressed", 1.0)
    assert [robot.ask("Move(Forward)"), robot.ask("Move(Backward,Short)")] == ["Failed", "Done"]


def test_behaviours_can_stand_in_for_the_poses(rig):
    robot = rig(NEAR_RED)
    robot.body.poses = replace(read_poses(), behaviours=Behaviours("example/pick-up", "nothing"))
    with pytest.raises(RobotError, match="behaviour 'nothing' is not on"):
        robot.begin()
    behaviours = Behaviours("example/pick-up", "example/release")
    robot.body.poses = replace(read_poses(), behaviours=behaviours)
    assert (robot.begin().ask("PickUp(RedObj)"), robot.world.state().held) == ("Done", "RedObj")
    soon(robot, "bumper")
    assert robot.ask("Release") == "Stopped"
    assert not robot.world.state().moving
    assert (robot.ask("Release"), robot.world.state().held) == ("Done", None)
    assert len(robot.sent("ALBehaviorManager.runBehavior")) == 3


def test_a_robot_put_down_far_from_its_mark_asks_for_a_person(rig):
    robot = rig(Pose(0.85, 1.1, math.pi))
    robot.body.fence.track = rig().body.fence.track
    robot.begin().body.fence.see(robot.eye.look().bearing())
    assert robot.ask("Move(Forward)") == "Lost"
    assert not robot.sent("ALMotion.moveTo")


@pytest.mark.parametrize("seed", [0, 1, 102])  # in 102, NAOqi restarts during a half turn
def test_random_commands_and_faults_keep_both_feet_on_the_table(seed):
    trial = runpy.run_path(str(share() / "benchmarks" / "edge.py"))["Trial"]
    result = trial(seed, drift=1).run()
    assert result.nearest >= read_table().robot_radius
    assert result.abuses == []
