"""`nao-dialogue doctor [URL]`: checks the installation, and a robot without moving it."""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path

from dialogue_manager.errors import DialogueError
from nao_bridge.cli.main import INSTALL_HINTS
from nao_bridge.cli.robot import reach
from nao_bridge.findings import Finding, examine
from nao_bridge.isolation import claim_namespace, ros_environment
from nao_bridge.table import read_table

ROS_SECONDS = 30


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("url", nargs="?", metavar="URL", help="a robot's address, as in tcp://HOST:9559")
    add("--json", action="store_true", help="print the findings as JSON")


def run(arguments: Namespace) -> int:
    """Print the findings, and return 1 if any is a failure."""
    findings = []
    for finding in _findings(None if arguments.url is None else reach(arguments.url)):
        findings.append(finding)
        if not arguments.json:
            print(finding, flush=True)
    healthy = all(finding.status != "failure" for finding in findings)
    if arguments.json:
        print(json.dumps({"ok": healthy, "findings": [each._asdict() for each in findings]}))
    return 0 if healthy else 1


def _findings(url: str | None) -> Iterator[Finding]:
    reinstall = "install the package again: pip install ."
    yield (libqi := examine("libqi", lambda: _version("qi"), INSTALL_HINTS["qi"]))
    yield examine("ROS 2", _ros, INSTALL_HINTS["rclpy"])
    yield examine("OpenCV", lambda: _version("cv2"), reinstall)
    yield examine("domain and table", _files, reinstall)
    download = "it is fetched at the first run with --listen; typing works without it"
    yield examine("speech model", _model, download, vital=False)
    others = "needed only for --listen microphone; the robot's own microphones work without it"
    yield examine("local microphone", _microphone, others, vital=False)
    if url and libqi.status == "ok":
        yield from _robot(url)


def _version(module: str) -> str:
    return str(getattr(import_module(module), "__version__", "installed"))


def _ros() -> str:
    # In a process of its own, since a broken middleware aborts rather than raises.
    with claim_namespace(os.environ):
        command = [sys.executable, "-m", "nao_bridge.nodes.echo"]
        environment = os.environ | ros_environment(os.environ)
        try:
            ran = subprocess.run(
                command, env=environment, capture_output=True, timeout=ROS_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise DialogueError(f"no message came through within {ROS_SECONDS} s") from None
    if ran.returncode:
        raise DialogueError(ran.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return ran.stdout.decode().strip()


def _files() -> str:
    from dialogue_manager import DialogueSystem

    DialogueSystem.load("nao")
    return "nao, on a table of {} by {} m".format(*read_table().size)


def _model() -> str:
    from huggingface_hub import try_to_load_from_cache

    from dialogue_manager.speech.hub import open_session
    from dialogue_manager.speech.moonshine import FILES, REPOSITORY, REVISION

    for name in FILES:
        if not isinstance(path := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
            raise DialogueError(f"{REPOSITORY} is not downloaded yet")
        if name.endswith(".onnx"):
            open_session(Path(path))
    return REPOSITORY


def _microphone() -> str:
    from dialogue_manager.speech.microphone import recording

    with recording(None, lambda _: None):
        return "opens"


def _robot(url: str) -> Iterator[Finding]:
    from nao_bridge.robot.checkup import check_robot
    from nao_bridge.robot.qi_link import QiLink

    links: list[QiLink] = []
    with ExitStack() as stack:

        def connect() -> str:
            links.append(stack.enter_context(closing(QiLink(url))))
            return url

        yield examine("link", connect, "switch the robot on, and join its network")
        for link in links:
            yield from check_robot(link)
