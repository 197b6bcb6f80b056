import socket
from contextlib import closing
from threading import Event

import pytest

from dialogue_manager.errors import InputError
from nao_bridge.isolation import free_url
from nao_bridge.robot.link import CancelledError, RobotError
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

ENDLESS_WALK = ("ALMotion.moveTo", 1.5, 0, 0, [["MaxStepX", 0.001]])
STOP = ("ALMotion.stopMove",)


def serve(**options):
    return closing(Server(Naoqi(World(read_table())), speed=20, **options))


def test_an_address_without_a_scheme_is_explained():
    with pytest.raises(InputError, match="tcp://HOST:9559"):
        QiLink("127.0.0.1")


def test_a_closed_port_names_the_address():
    url = free_url()
    with pytest.raises(RobotError, match=f"connecting failed on {url}"):
        QiLink(url, seconds=0.3)


def test_a_silent_port_meets_the_deadline():
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(RobotError, match="no answer"),
    ):
        QiLink(f"tcp://127.0.0.1:{silent.getsockname()[1]}", seconds=0.2)


def test_a_failed_connection_is_tried_again():
    url, servers = free_url(), []

    class LinkThatWaitsForTheRobot(QiLink):
        def pause(self, _seconds):
            servers.append(serve(port=int(url.rpartition(":")[2])))

    with closing(LinkThatWaitsForTheRobot(url)) as link, servers[0]:
        assert link.call("ALMotion.robotIsWakeUp")


@pytest.mark.parametrize("name", ["ALMotion.fly", "ALWings.fly", "ALMemory.getData"])
def test_every_failure_is_one_line_that_names_the_call(name):
    with serve() as server, closing(QiLink(server.url)) as link:
        with pytest.raises(RobotError, match=f"^{name} failed[^\n]*$"):
            link.call(name, "nothing")
        assert link.call("ALMotion.robotIsWakeUp")


def test_a_call_has_a_deadline():
    with (
        serve() as server,
        closing(QiLink(server.url)) as link,
        pytest.raises(RobotError, match="no answer"),
    ):
        link.call(*ENDLESS_WALK, seconds=0.05)


def test_a_cancelled_task_has_ended_on_the_robot():
    cancel = Event()
    with (
        serve(watch=lambda state: state.moving and cancel.set()) as server,
        closing(QiLink(server.url)) as link,
    ):
        with pytest.raises(CancelledError):
            link.run(ENDLESS_WALK, STOP, cancel)
        assert not link.call("ALMotion.moveIsActive")


def test_an_overdue_task_is_halted(rig):
    robot = rig()
    with pytest.raises(RobotError, match="did not end within 60 s"):
        robot.run(ENDLESS_WALK, STOP, Event())
    assert not robot.world.state().moving


def test_a_robot_that_is_gone_gives_an_error_but_none_in_clean_up():
    with serve() as server:
        link = QiLink(server.url)
        link.call("ALMotion.robotIsWakeUp")
    with closing(link):
        link.attempt("ALMotion.rest")
        with pytest.raises(RobotError, match="lost the link"):
            link.run(ENDLESS_WALK, STOP, Event())
