"""`nao-dialogue teach URL FILE`: records the grasp's poses from a limp arm."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from threading import Event

import msgspec

from dialogue_manager.errors import InputError
from dialogue_manager.files import write_text
from nao_bridge.cli.robot import reach
from nao_bridge.table import read_table


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("url", metavar="URL", help="the robot's address, as in tcp://HOST:9559")
    add("file", type=Path, metavar="FILE", help="the new grasp file, for `robot --grasp`")
    add("--grasp", metavar="FILE", help="to take all else from (default: config/grasp.yaml)")


def run(arguments: Namespace) -> int:
    """Stand the robot up, ask for each pose, and rest it. It does not walk."""
    from nao_bridge.robot.body import Body
    from nao_bridge.robot.link import CancelledError, RobotError
    from nao_bridge.robot.pilot import Pilot
    from nao_bridge.robot.poses import read_poses
    from nao_bridge.robot.qi_link import QiLink
    from nao_bridge.robot.teaching import teach

    path, poses = arguments.file, read_poses(arguments.grasp)
    if path.exists() or not path.parent.is_dir():
        raise InputError(f"{path}: name a new file in a folder that exists")
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        signal.signal(number, signal.default_int_handler)
    with closing(QiLink(reach(arguments.url))) as link:
        body = Body(link, read_table(), poses)
        with closing(Pilot(body, lambda _: {}, lambda text: print(text, file=sys.stderr))) as pilot:
            _ask("The robot will stand up. Keep it in the middle of the table.")
            try:
                pilot.begin(Event())
                body.permit = pilot.check_hazard
                text = msgspec.yaml.encode(teach(body, _ask))
            except CancelledError:
                raise RobotError("the robot was touched or in trouble; nothing is saved") from None
            write_text(path, text.decode())
            print(f"Saved {path}. Try it with: nao-dialogue robot {link.url} --grasp {path}")
    return 0


def _ask(request: str) -> None:
    try:
        input(f"{request} Then press Enter. ")
    except EOFError:
        raise InputError("the input ended before the last pose; nothing is saved") from None
