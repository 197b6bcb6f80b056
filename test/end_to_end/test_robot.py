"""`nao-dialogue robot`, against a simulated Nao in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from dialogue_manager.resources import share
from nao_bridge.geometry import relative
from nao_bridge.isolation import free_url
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.robot.senses import odometry

PROGRAM = "import sys; from nao_bridge.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", PROGRAM]
# A walk is over too soon for a test to be sure of catching it. So, asked by a file, Nao freezes.
FREEZING = """
import pathlib, signal, sys
from nao_bridge.sim.world import World

def walk(*arguments, walk=World.walk, request=pathlib.Path(sys.argv.pop(1))):
    task = walk(*arguments)
    if request.exists():
        request.unlink()
        signal.raise_signal(signal.SIGSTOP)
    return task

World.walk = walk
"""


@pytest.fixture
def url():
    return free_url()


@pytest.fixture
def nao(url, tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            port = url.rpartition(":")[2]
            program = [sys.executable, "-c", FREEZING + PROGRAM, tmp_path / "freeze"]
            command = [*program, "virtual-robot", "--port", port, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(process.kill)
            process.stdout.readline()
            return process

        yield start


@pytest.fixture
def robot(sim, url):
    return lambda *arguments: sim(url, "--json", *arguments, command="robot")


@pytest.fixture
def freeze_in_walk(tmp_path):
    """Type a command, and return once the robot's process has stopped as the walk began."""

    def freeze(process, run, command):
        (tmp_path / "freeze").touch()
        run.type(command)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED)

    return freeze


def until_walking(link):
    """Return the odometry at the start of a walk, once it is under way."""
    origin = odometry(link)
    while odometry(link) == origin:
        link.pause(0.005)
    return origin


def assert_given_back(url):
    with closing(QiLink(url)) as link:
        assert not link.call("ALMotion.robotIsWakeUp")
        assert link.call("ALVideoDevice.getSubscribers") == []


@pytest.mark.parametrize("version", ["2.1", "2.8"])
def test_the_scenario_passes_on_each_version(nao, robot, url, version, monkeypatch):
    monkeypatch.setenv("NAO_PASSWORD", "hunter2")
    nao("--naoqi", version, "--speed", 50)
    run = robot("--script", share() / "config" / "example-script.txt")
    result = run.result()
    assert (result["completed"], result["wall_hits"]) == (True, 0)
    assert "[ERROR]" not in run.told
    assert_given_back(url)
    files = [entry.path for entry in os.scandir(result["recording"])]
    assert subprocess.run(["grep", "-q", "hunter2", *files], check=False).returncode == 1


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_in_mid_walk_gives_the_robot_back(nao, robot, url, number):
    nao("--speed", 5)
    run = robot().wait_for("ready")
    run.type("walk forward")
    run.wait_for("[Do(")
    os.killpg(run.process.pid, number)
    assert run.finish().returncode == 0
    assert_given_back(url)


def test_stop_halts_a_walk_though_the_manager_ignores_it(nao, robot, url, tmp_path):
    (domain := tmp_path / "domain.xml").write_text(
        """<domain>
          <model trigger="u_u"><rule><case>
            <effect><set var="a_u" value="{u_u}"/></effect>
          </case></rule></model>
          <model trigger="a_u"><rule><case>
            <condition><if var="a_u" value="go"/></condition>
            <effect util="1"><set var="a_m" value="Do(Move(Forward))"/></effect>
          </case></rule></model>
        </domain>"""
    )
    nao("--speed", 2)
    run = robot("--domain", domain).wait_for("ready")
    with closing(QiLink(url)) as link:
        run.type("go")
        origin = until_walking(link)
        run.type("stop")
        assert run.result()["actions"] == ["Do(Move(Forward))"]
        assert relative(origin, odometry(link)).x < 0.2


def test_the_dialogue_goes_on_after_the_robot_froze_and_after_it_died(
    nao, robot, url, outsider, freeze_in_walk
):
    health = {}
    outsider.create_subscription(
        DiagnosticArray, "/diagnostics", lambda m: health.update({s.name: s for s in m.status}), 10
    )

    def until_link_is(level):
        outsider.wait_until(lambda: getattr(health.get("/motion: link"), "level", None) == level)

    process = nao("--speed", 4)
    run = robot().wait_for("ready")
    with closing(QiLink(url)) as link:
        origin = odometry(link)
        freeze_in_walk(process, run, "walk forward")
        run.wait_for("Do(Move(Forward)) was given up: lost the link")
        until_link_is(DiagnosticStatus.ERROR)
        process.send_signal(signal.SIGCONT)
        run.wait_for("is back")
        until_link_is(DiagnosticStatus.OK)
        assert relative(origin, odometry(link)).x <= 0.1251
    freeze_in_walk(process, run, "again")
    process.kill()
    run.wait_for("was given up: lost the link")
    nao("--speed", 20)
    run.wait_for("NAOqi has restarted").wait_for("is back")
    with closing(QiLink(url)) as link:
        origin = odometry(link)
        run.type("again")
        assert run.result()["actions"].count("Do(Move(Forward))") == 3
        assert relative(origin, odometry(link)).x == pytest.approx(0.25)
    assert "Traceback" not in run.told


def test_a_killed_node_ends_the_walk_and_comes_back_with_its_state(nao, robot, url, freeze_in_walk):
    process = nao("--speed", 5)
    run = robot().wait_for("ready")
    with closing(QiLink(url)) as link:
        start = odometry(link)
        for number, name in enumerate(run.nodes()):
            # Only a manager that remembers the last move knows what "again" means.
            origin, node = odometry(link), run.nodes()[name]
            freeze_in_walk(process, run, "again" if number else "walk forward")
            node.kill()
            process.send_signal(signal.SIGCONT)
            run.wait_for(f"the {name} node died (Killed); starting it again")
            run.wait_for(f"{name}: back at work")
            while link.call("ALMotion.moveIsActive"):
                link.pause(0.01)
            assert relative(origin, odometry(link)).x <= 0.1251, name
        # Only a motion node that remembers where it is refuses in time.
        run.type("\n".join(["walk forward"] * 6))
        assert run.result()["actions"][-1] == "Say(CannotGoThere)"
        assert 1.2 < relative(start, odometry(link)).x < 2.4 - 0.45 - 0.2
    assert_given_back(url)


def test_the_simulator_is_started_again_where_it_died(sim):
    run = sim("--speed", 10, "--json")
    run.type("walk forward")
    run.wait_for("[Do(Move(Forward))]").nodes()["simulator"].kill()
    run.wait_for("the simulator node died (Killed); starting it again").wait_for("is back")
    run.type("again\nagain")
    result = run.result()
    assert (result["actions"][-2:], result["wall_hits"]) == (["Do(Move(Forward))"] * 2, 1)


def test_a_node_that_keeps_dying_ends_the_run(sim):
    run = sim("--speed", 20, "--json").wait_for("ready")
    for _ in range(3):
        run.nodes()["nlu"].kill()
        run.wait_for("nlu: back at work")
    run.nodes()["nlu"].kill()
    run.process.wait()
    ended = run.finish()
    assert ended.returncode == 1
    assert ended.stderr.endswith("nao-dialogue: the nlu node died (Killed)\n")


def test_after_a_fall_it_asks_for_a_person(sim, tmp_path):
    (tmp_path / "p.yaml").write_text("simulator: {ros__parameters: {faults: [fall@40]}}")
    run = sim("--params", tmp_path / "p.yaml", "--speed", 10, "--json")
    run.wait_for("I have fallen. I need a person").type("walk forward")
    assert run.result()["actions"] == ["Say(NeedHelp)", "Do(Move(Forward))", "Say(NeedHelp)"]


def test_the_doctor_passes_a_sound_robot_and_leaves_it_as_it_was(nao, url):
    nao()
    ran = subprocess.run([*COMMAND, "doctor", url, "--json"], capture_output=True, check=True)
    findings = {each["check"]: each["status"] for each in json.loads(ran.stdout)["findings"]}
    assert {findings[check] for check in ("ROS 2", "version", "camera", "microphones")} == {"ok"}
    with closing(QiLink(url)) as link:
        assert link.call("ALAutonomousLife.getState") == "solitary"
        assert link.call("ALVideoDevice.getSubscribers") == []


def test_taught_poses_are_a_grasp_file_and_never_overwrite_one(nao, url, tmp_path):
    from nao_bridge.robot.poses import read_poses

    nao("--speed", 50)
    command = [*COMMAND, "teach", url, tmp_path / "grasp.yaml"]
    for lines, status in (2, 1), (5, 0), (5, 1):
        ran = subprocess.run(command, input=b"\n" * lines, capture_output=True, check=False)
        assert ran.returncode == status, ran.stderr
        assert_given_back(url)
    assert read_poses(tmp_path / "grasp.yaml").arm.reach["RShoulderPitch"] == 1.4
