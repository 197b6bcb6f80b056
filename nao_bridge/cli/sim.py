"""`nao-dialogue sim`: the node graph on the simulated Nao."""

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from dialogue_manager.errors import InputError
from nao_bridge.cli.record_options import add_record_options
from nao_bridge.graph import MANAGER, TERMINAL, names, plan_run

MIN_SPEED, MAX_SPEED = 0.5, 100.0
MAX_SEED = 2**32 - 1


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("--domain", help="a domain file or a shipped name (default: nao)")
    add("--manager", choices=["rules"], default="rules", help="what chooses the robot's actions")
    speaker = parser.add_mutually_exclusive_group()
    speaker.add_argument("--user", choices=["simulated"], help="let a simulated user do the task")
    speaker.add_argument("--script", metavar="FILE", help="say a file's lines, one at a time")
    add("--seed", type=int, metavar="N", help="seeds drift, noise and the user (default: 0)")
    add("--speed", type=float, metavar="X", help="simulated seconds a real second (default: 1)")
    add("--table", metavar="FILE", help="a table to use instead of config/table.yaml")
    add("--grasp", metavar="FILE", help="arm poses to use instead of config/grasp.yaml")
    add("--params", type=Path, metavar="FILE", help="ROS parameters on top of config/nodes.yaml")
    add("--no-console", action="store_true", help="serve no web console (there is none yet)")
    add_record_options(parser)
    add("--json", action="store_true", help="print the result, and nothing else, as JSON")
    add = parser.add_argument_group("spreading the nodes over machines").add_argument
    add("--peers", type=names, metavar="HOST,...", help="the other machines")
    add("--run", dest="run_name", metavar="NAME", help="a name for the run, the same on each")
    add("--here", type=names, metavar="NODE,...", help="start only these nodes")
    add("--elsewhere", type=names, metavar="NODE,...", help="start all but these nodes")


def run(arguments: Namespace) -> int:
    """Run the graph until the input, the script or the simulated user's task ends."""
    return run_on(None, arguments)


def run_on(url: str | None, arguments: Namespace) -> int:
    """Run the graph on the robot at an address, or else on the simulated one."""
    from nao_bridge.launcher import run_graph
    from nao_bridge.terminal.transcript import RunResult

    if arguments.speed is not None and not MIN_SPEED <= arguments.speed <= MAX_SPEED:
        raise InputError(f"--speed must be from {MIN_SPEED:g} to {MAX_SPEED:g}")
    if arguments.seed is not None and not 0 <= arguments.seed <= MAX_SEED:
        raise InputError(f"--seed must be from 0 to {MAX_SEED}")
    options = vars(arguments) | {"run": arguments.run_name}
    launches = plan_run(url, options | {"show_map": False if arguments.json else None})
    results = run_graph(launches, keep_stdout=not arguments.json, peers=arguments.peers or ())
    result, recording = results.get(TERMINAL.name), results.get(MANAGER.name)
    if arguments.json:
        # A run that is interrupted while it starts has no result of its own.
        score = asdict(result if isinstance(result, RunResult) else RunResult())
        print(json.dumps(score | {"recording": recording}))
    elif recording:
        with suppress(OSError):  # nobody may read any more
            os.write(1, os.fsencode(f"Recorded in {recording}\n"))
    return 0
