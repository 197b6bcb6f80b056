import math

import pytest

from nao_bridge.geometry import Point, Pose, to_frame
from nao_bridge.robot.camera import GREY, QVGA, Camera
from nao_bridge.robot.link import RobotError
from nao_bridge.table import LANDMARK


def error_of(robot, name, truth):
    place = robot.eye.look().places[name]
    seen = to_frame(robot.world.gait.odometry, Point(place.x, place.y))
    return math.dist(seen, to_frame(robot.world.gait.pose, truth))


@pytest.mark.parametrize("markers", ["aruco", "naomark"])
@pytest.mark.parametrize("version", ["2.1", "2.8"])
def test_an_object_is_placed_within_a_centimetre(rig, markers, version):
    robot = rig(Pose(1.8, 0.6, -0.1), markers=markers, version=version)
    assert error_of(robot, "RedObj", robot.world.state().objects["RedObj"]) < 0.01


def test_the_landmark_is_seen_too(rig):
    robot = rig(Pose(0.8, 1.0, 3.0))
    assert error_of(robot, LANDMARK, robot.world.table.landmark.position) < 0.01


def test_a_view_taken_while_walking_is_not_steady(rig):
    robot = rig()
    assert robot.eye.look().steady
    robot.start("ALMotion.moveTo", 0.1, 0, 0)
    robot.pause(0.8)
    assert not robot.eye.look().steady


def test_a_frozen_camera_gives_no_fresh_view(rig):
    robot = rig()
    video = robot.naoqi.services["ALVideoDevice"]
    video.getImageRemote = lambda _: [2, 2, 1, 0, 7, 0, bytearray(4)]
    with pytest.raises(RobotError, match="no new frame"):
        robot.eye.look(fresh=True)


def test_handles_left_by_crashes_are_cleared(rig):
    robot = rig()
    other = robot.call("ALVideoDevice.subscribeCamera", "someone_else", 0, 0, 0, 5)
    for _ in range(8):
        camera = Camera(robot, "crashing", QVGA, GREY)
        assert camera.frame().pixels.shape == (240, 320, 1)
    camera.close()
    assert robot.call("ALVideoDevice.getSubscribers") == [other]


def test_a_lost_handle_is_replaced(rig):
    robot = rig()
    camera = Camera(robot, "mine", QVGA, GREY)
    camera.frame()
    robot.call("ALVideoDevice.unsubscribe", "mine_0")
    assert camera.frame().pixels.any()


def test_a_short_image_is_an_error(rig):
    robot = rig()
    robot.naoqi.services["ALVideoDevice"].getImageRemote = lambda _: [2, 2, 1, 0, 0, 0, "abc"]
    with pytest.raises(RobotError, match="2x2x1 image came with 3 bytes"):
        robot.eye.look()
