import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from nao_bridge.cli.main import main
from nao_bridge.robot.qi_link import QiLink

COMMAND = [Path(sys.executable).with_name("nao-dialogue"), "virtual-robot", "--port", "0"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_until_it_is_ended_even_in_mid_walk(ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*COMMAND, "--naoqi", "2.1"], **pipes) as robot:
        try:
            url = next(word for word in robot.stdout.readline().split() if "://" in word)
            with closing(QiLink(url)) as link:
                link.start("ALMotion.moveTo", 1.0, 0, 0)
                assert link.call("ALSystem.systemVersion") == "2.1.4.13"
                robot.send_signal(ending)
                assert (robot.stdout.read(), robot.wait()) == ("", 0)
        finally:
            robot.kill()


def test_a_bad_port_is_one_line(capsys):
    assert main(["virtual-robot", "--port", "70000"]) == 1
    assert capsys.readouterr().err == "nao-dialogue: the port must be from 0 to 65535, not 70000\n"
