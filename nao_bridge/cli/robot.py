"""`nao-dialogue robot URL`: the node graph on a Nao."""

import os
import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from dialogue_manager.errors import InputError
from nao_bridge.address import PASSWORD, check_url
from nao_bridge.cli import sim


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options, which are those of `sim`."""
    parser.add_argument("url", metavar="URL", help="the robot's address, as in tcp://HOST:9559")
    sim.add_arguments(parser)


def run(arguments: Namespace) -> int:
    """Run the graph until the input ends, then have the robot rest."""
    if arguments.speed not in (None, 1):
        raise InputError("a robot runs in real time, so --speed is for `sim` alone")
    return sim.run_on(reach(arguments.url), arguments)


def reach(url: str) -> str:
    """Return a robot's checked address, after asking for the password if it needs one."""
    url = check_url(url)
    if url.startswith("tcps://") and PASSWORD not in os.environ and sys.stdin.isatty():
        os.environ[PASSWORD] = getpass("The robot's password: ")
    return url
