"""`nao-dialogue replay`: runs a recording through the manager again."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from dialogue_manager.errors import DialogueError, InputError
from nao_bridge.cli.record_options import add_bag_arguments, open_bag, print_warnings

if TYPE_CHECKING:
    from dialogue_manager.recording.replay import Report


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_bag_arguments(parser)
    add = parser.add_argument
    add("--domain", help="a domain to use instead of the recorded one")
    add("--rate", type=float, metavar="X", help="play onto ROS topics too, at X times real time")
    add("--strict", action="store_true", help="fail if a turn differs")
    add("--json", action="store_true", help="print the result, and nothing else, as JSON")


def run(arguments: Namespace) -> int:
    """List the turns whose action differs."""
    from dialogue_manager.recording.bag import printable

    report = _offline(arguments) if arguments.rate is None else _live(arguments)
    print_warnings(report.warnings)
    if arguments.json:
        print(json.dumps(asdict(report)))
    else:
        for difference in report.differences:
            print(*map(printable, difference.lines()), "", sep="\n")
        print(report.summary())
    return int(arguments.strict and bool(report.differences))


def _offline(arguments: Namespace) -> "Report":
    from dialogue_manager.recording.dialogue import read_dialogue
    from dialogue_manager.recording.replay import replay

    with open_bag(arguments) as bag:
        dialogue = read_dialogue(bag, arguments.namespace)
    return replay(dialogue, arguments.domain)


def _live(arguments: Namespace) -> "Report":
    from dialogue_manager.recording.playback import MAX_RATE, MIN_RATE
    from dialogue_manager.recording.replay import Report
    from nao_bridge.graph import MODES, PLAYER, plan
    from nao_bridge.launcher import run_graph

    if not MIN_RATE <= arguments.rate <= MAX_RATE:
        raise InputError(f"--rate must be from {MIN_RATE:g} to {MAX_RATE:,.0f}")
    options = vars(arguments) | {"bag": str(arguments.bag), "bag_namespace": arguments.namespace}
    report = run_graph(plan(MODES["replay"], options), keep_stdout=False)[PLAYER.name]
    if not isinstance(report, Report):
        raise DialogueError("the replay was stopped before its end")
    return report
