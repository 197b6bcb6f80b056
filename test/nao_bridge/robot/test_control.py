import pytest

from nao_bridge.robot.control import in_control
from nao_bridge.robot.link import RobotError


@pytest.mark.parametrize("version", ["2.1", "2.8"])
def test_it_takes_over_from_autonomous_life_and_leaves_the_robot_resting(rig, version):
    robot = rig(version=version)
    robot.call("ALAutonomousLife.setState", "solitary")
    with in_control(robot, 0.5, pytest.fail):
        assert robot.call("ALAutonomousLife.getState") == "disabled"
        assert not robot.naoqi.services["ALBasicAwareness"].enabled
        assert robot.naoqi.services["ALMotion"].switches["idle posture", "Body"] is False
        assert robot.do("Move(Forward)") == "Done"
    assert (robot.world.motors.posture, robot.world.motors.stiff) == ("Crouch", False)


def test_a_robot_in_safeguard_is_left_alone(rig):
    robot = rig()
    robot.call("ALAutonomousLife.setState", "safeguard")
    robot.calls.clear()
    with pytest.raises(RobotError, match="safeguard"), in_control(robot, 0.5, pytest.fail):
        pass
    assert robot.calls == [("ALAutonomousLife.getState",)]


def test_missing_awareness_costs_only_a_warning(rig):
    robot, warnings = rig(), []
    del robot.naoqi.services["ALBasicAwareness"]
    with in_control(robot, 0.5, warnings.append):
        assert len(warnings) == 1
