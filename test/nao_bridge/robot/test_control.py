from threading import Event

import pytest

from nao_bridge.robot.link import CancelledError, RobotError
from nao_bridge.sim.faults import schedule


@pytest.mark.parametrize("version", ["2.1", "2.8"])
def test_it_takes_over_in_order_and_leaves_the_robot_resting(rig, version):
    robot = rig(version=version)
    schedule(robot.naoqi, ["life"])
    robot.begin()
    order = ["setState", "wakeUp", "setBreathEnabled", "goToPosture", "moveInit"]
    assert [m for name, *_ in robot.calls if (m := name.split(".")[1]) in order] == order
    assert not robot.naoqi.services["ALBasicAwareness"].enabled
    assert robot.naoqi.services["ALMotion"].switches["idle posture", "Body"] is False
    assert (robot.ask("Move(Forward)"), robot.told) == ("Done", [])
    robot.calls.clear()
    robot.pilot.close()
    assert (robot.calls[0], robot.calls[-1]) == (("ALMotion.stopMove",), ("ALMotion.rest",))
    assert (robot.world.motors.posture, robot.world.motors.stiff) == ("Crouch", False)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (None, "safeguard"),
        ("fall", "LyingBelly"),
        ("lift", "off the table"),
        ("overheat", "80 degrees"),
        ("flat-battery", "5%"),
    ],
)
def test_a_robot_in_trouble_is_left_alone(rig, fault, cause):
    robot = rig()
    robot.world.life = "solitary" if fault else "safeguard"
    schedule(robot.naoqi, filter(None, [fault]))
    with pytest.raises(RobotError, match=cause):
        robot.begin()
    robot.pilot.close()
    assert all(name.split(".")[1].startswith("get") for name, *_ in robot.calls)


def test_a_start_that_is_cut_short_still_ends_at_rest(rig):
    robot, closing = rig(), Event()
    schedule(robot.naoqi, ["life"])
    robot.naoqi.at(3.0, closing.set)
    with pytest.raises(CancelledError):
        robot.pilot.begin(closing)
    robot.pilot.close()
    assert (robot.world.motors.posture, robot.world.motors.stiff) == ("Crouch", False)
