import math
from contextlib import ExitStack, closing

import numpy as np
import pytest
import qi
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

FACING_RED = replace(read_table(), start=Pose(1.85, 0.5, 0))


@pytest.fixture
def serve():
    """Start a simulated Nao, and return a plain libqi session with it."""
    with ExitStack() as stack:

        def start(version="2.8", speed=50):
            naoqi = Naoqi(World(FACING_RED), version)
            server = stack.enter_context(closing(Server(naoqi, speed=speed)))
            session = stack.enter_context(closing(qi.Session()))
            session.connect(server.url)
            return session

        yield start


@pytest.mark.parametrize(
    ("version", "result", "degrees"), [("2.1", None, 60.9), ("2.8", True, 56.3)]
)
def test_the_version_shows(serve, version, result, degrees):
    session = serve(version)
    assert session.service("ALSystem").systemVersion().startswith(version)
    assert session.service("ALMotion").moveTo(0.05, 0, 0, [["MaxStepX", 0.02]]) is result
    assert session.service("ALVideoDevice").getHorizontalFOV(1) == math.radians(degrees)


def test_stop_move_ends_a_blocking_walk(serve):
    motion = serve(speed=10).service("ALMotion")
    walk = motion.moveTo(100.0, 0, 0, _async=True)
    while not motion.moveIsActive():
        assert walk.isRunning()
    assert motion.stopMove()
    assert walk.value() is False


def test_bad_calls_fail_and_leave_it_running(serve):
    motion = serve().service("ALMotion")
    with pytest.raises(RuntimeError, match="finite"):
        motion.moveTo(math.nan, 0, 0)
    with pytest.raises(RuntimeError, match="no joint called Tail"):
        motion.getAngles(["Tail"], True)
    assert motion.getAngles("HeadYaw", True) == [0]


def test_the_cameras_show_the_table_from_the_heads_pose(serve):
    session = serve()
    video = session.service("ALVideoDevice")

    def red_columns(camera):
        handle = video.subscribeCamera("test", camera, 1, 11, 5)
        image = video.getImageRemote(handle)
        assert (*image[:4], image[7]) == (320, 240, 3, 11, camera)
        pixels = np.frombuffer(image[6].encode("latin-1"), np.uint8).reshape(240, 320, 3)
        return np.nonzero((pixels[..., 0] > 180) & (pixels[..., 1] < 60))[1]

    assert red_columns(1).mean() == pytest.approx(160, abs=3)
    assert not red_columns(0).size
    session.service("ALMotion").angleInterpolationWithSpeed("HeadYaw", 0.4, 1.0)
    assert red_columns(1).mean() > 200


def test_a_name_has_six_camera_handles(serve):
    video = serve().service("ALVideoDevice")
    handles = [video.subscribeCamera("test", 1, 0, 0, 5) for _ in range(7)]
    assert len(set(handles[:6])) == 6
    assert handles[6] == ""
    assert video.getImageRemote("") is None


def test_naomarks_come_in_the_documented_format(serve):
    session = serve()
    memory = session.service("ALMemory")
    session.service("ALVideoDevice").setActiveCamera(1)
    assert memory.getData("LandmarkDetected") == []
    session.service("ALLandMarkDetection").subscribe("test", 100, 0.0)
    stamp, [(shape, ids)], in_torso, in_robot, camera = memory.getData("LandmarkDetected")
    assert (len(stamp), len(shape), ids, len(in_torso), camera) == (2, 6, [84], 6, "CameraBottom")
    assert in_robot[2] == pytest.approx(0.46, abs=0.01)
    distance = FACING_RED.marker_size / (2 * math.tan(shape[3] / 2))
    assert distance == pytest.approx(math.dist(in_robot[:3], (0.25, 0, 0.18)), abs=0.02)


def test_a_port_in_use_is_one_clear_error():
    naoqi = Naoqi(World(FACING_RED))
    with closing(Server(naoqi)) as server:
        assert server.url.startswith("tcp://127.0.0.1:")
        with pytest.raises(InputError, match="cannot listen on port"):
            Server(naoqi, int(server.url.rpartition(":")[2]))
