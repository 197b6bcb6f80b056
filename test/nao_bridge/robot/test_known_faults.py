"""Faults that people have reported with Nao drivers, in the order of docs/robot.md."""

import math
import socket
import subprocess
import sys
from contextlib import closing, suppress
from threading import Thread

import pytest

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose
from nao_bridge.isolation import free_url
from nao_bridge.robot.camera import GREY, QVGA, Camera
from nao_bridge.robot.fence import RefusedError
from nao_bridge.robot.link import LinkError
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.sim.faults import schedule
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

NEAR_RED = Pose(1.75, 0.5, 0)


@pytest.fixture
def server():
    with closing(Server(Naoqi(World(read_table())), speed=20)) as running:
        yield running


def port_of(url):
    return int(url.rpartition(":")[2])


def test_1_the_camera_works_after_seven_clients_died(server):
    for _ in range(7):
        with closing(QiLink(server.url)) as link:
            link.call("ALVideoDevice.subscribeCamera", "ours", 1, QVGA, GREY, 5)
    with closing(QiLink(server.url)) as link:
        assert len(link.call("ALVideoDevice.getSubscribers")) == 6
        with closing(Camera(link, "ours", QVGA, GREY)) as camera:
            assert camera.frame().pixels.any()
        assert link.call("ALVideoDevice.getSubscribers") == []


@pytest.mark.parametrize("version", ["2.1", "2.8"])
def test_3_missing_optional_services_cost_only_a_warning(rig, version):
    robot = rig(NEAR_RED, version=version)
    for name in "ALBasicAwareness", "ALAutonomousLife", "ALBattery", "ALSystem":
        del robot.naoqi.services[name]
    robot.begin().pilot.watch()
    assert robot.ask("PickUp(RedObj)") == "Done"
    (warning,) = robot.told
    assert "ALBasicAwareness" in warning


def test_4_a_password_does_not_switch_tls_on_and_tls_on_a_plain_port_is_explained(
    server, monkeypatch
):
    monkeypatch.setenv("NAO_PASSWORD", "hunter2")
    with closing(QiLink(server.url)) as link:
        assert link.call("ALMotion.robotIsWakeUp")
    with pytest.raises(LinkError, match="speak no TLS on port 9559") as raised:
        QiLink(server.url.replace("tcp", "tcps"), seconds=0.3)
    assert "hunter2" not in str(raised.value)


def test_5_connections_that_are_dropped_at_once_are_tried_again():
    url, servers, dropped = free_url(), [], []
    door = socket.create_server(("127.0.0.1", port_of(url)))

    def drop():
        with door:
            for _ in range(3):
                connection, _ = door.accept()
                dropped.append(connection)
                connection.close()

    class Patient(QiLink):
        def pause(self, _seconds):
            if len(dropped) == 3:
                dropper.join()
                servers.append(Server(Naoqi(World(read_table())), port_of(url)))

    dropper = Thread(target=drop, daemon=True)
    dropper.start()
    with closing(Patient(url, seconds=30)) as link, closing(servers[0]):
        assert link.call("ALMotion.robotIsWakeUp")


def test_6_a_closed_and_a_silent_port_meet_the_deadline_with_advice():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for url in free_url(), f"tcp://127.0.0.1:{silent.getsockname()[1]}":
            with pytest.raises(LinkError, match=rf"{url}.*2\.8 listen at tcp://HOST:9559"):
                QiLink(url, seconds=0.2)


def test_6_a_walk_that_timed_out_is_not_sent_again(rig):
    robot = rig(drift=0).begin()
    schedule(robot.naoqi, [f"lag@{robot.now() + 1}"])
    robot.naoqi.at(robot.now() + 3, robot.close)  # as the heartbeat does
    assert robot.ask("Move(Forward)") == "Interrupted"
    while not robot.connected:
        with suppress(LinkError):
            robot.pilot.watch()
    robot.pause(10)
    assert len(robot.sent("ALMotion.moveTo")) == 1
    assert robot.ask("Move(Forward)") == "Done"
    assert robot.body.pose() == pytest.approx(robot.world.state().robot)


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, 1e300])
def test_7_a_malformed_goal_never_reaches_the_robot(rig, number):
    robot = rig()
    for move in Pose(number, 0, 0), Pose(0, number, 0), Pose(5, 0, number):
        with pytest.raises(RefusedError):
            robot.body.walk(move)
    with pytest.raises(InputError):
        robot.body.move_joints({"HeadYaw": number})
    assert robot.world.abuses == []
    robot.attempt("ALMotion.moveTo", 0, 0, number)
    assert len(robot.world.abuses) == 1


def test_8_the_head_wanders_until_control_is_taken(rig):
    def head_moves():
        before = robot.world.motors.angles["HeadYaw"]
        robot.pause(1)
        return robot.world.motors.angles["HeadYaw"] != before

    robot = rig(NEAR_RED)
    schedule(robot.naoqi, ["life"])
    assert head_moves()
    robot.begin()
    assert not head_moves()
    assert robot.ask("PickUp(RedObj)") == "Done"


def test_9_nothing_seen_while_walking_is_trusted(rig):
    robot = rig(Pose(0.85, 1.1, math.pi))
    assert robot.eye.look().bearing()
    walk, views = robot.start("ALMotion.moveTo", 0.1, 0, 0), []
    while not walk.isFinished():
        views.append(robot.eye.look())
        robot.pause(0.2)
    assert any(view.places for view in views)
    assert not any(view.steady or view.bearing() for view in views)


def test_10_without_qi_the_platforms_are_named_and_the_dialogue_tools_work():
    program = "import sys; sys.modules['qi'] = None; from nao_bridge.cli.main import main; "
    program += "sys.exit(main(['check', 'nao']) or main(['virtual-robot', '--port', '0']))"
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert "0 warnings" in ran.stdout
    (line,) = ran.stderr.splitlines()
    assert "Linux on x86_64" in line
