"""`nao-dialogue sim`: the node graph on the simulated Nao."""

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from dialogue_manager.errors import InputError
from nao_bridge.cli.baseline_options import add_baseline_options, check_baseline_options
from nao_bridge.cli.console_options import Options, add_console_options, run_with_console
from nao_bridge.cli.domain_argument import add_parameters_option
from nao_bridge.cli.record_options import add_record_options
from nao_bridge.cli.speech_options import add_engine_options
from nao_bridge.graph import BASELINES, HEARING, MANAGER, MANAGERS, TERMINAL, names, plan_run

MIN_SPEED, MAX_SPEED = 0.5, 100.0
MAX_SEED = 2**32 - 1


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("--domain", help="a domain file or a shipped name (default: nao)")
    add_parameters_option(parser)
    add("--learn", metavar="FILE", help="go on learning the parameters, and keep them in this file")
    add(
        "--manager",
        choices=list(MANAGERS),
        default="rules",
        help="what chooses the robot's actions",
    )
    add_baseline_options(parser)
    speaker = parser.add_mutually_exclusive_group()
    speaker.add_argument("--user", choices=["simulated"], help="let a simulated user do the task")
    speaker.add_argument("--script", metavar="FILE", help="say a file's lines, one at a time")
    speaker.add_argument("--wav", nargs="+", metavar="FILE", help="hear sound files, in turn")
    add(
        "--goals",
        action="store_true",
        default=None,
        help="have the simulated user ask for the whole errand, not for each step",
    )
    add(
        "--listen",
        choices=list(HEARING),
        help="hear speech through the robot's microphones, this computer's, or NAOqi's recogniser",
    )
    add("--seed", type=int, metavar="N", help="seeds drift, noise and the user (default: 0)")
    add("--speed", type=float, metavar="X", help="simulated seconds a real second (default: 1)")
    add("--table", metavar="FILE", help="a table to use instead of config/table.yaml")
    add("--grasp", metavar="FILE", help="arm poses to use instead of config/grasp.yaml")
    add("--params", type=Path, metavar="FILE", help="ROS parameters on top of config/nodes.yaml")
    add_console_options(parser)
    add_record_options(parser)
    add_engine_options(parser)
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
    if arguments.speed is not None and not MIN_SPEED <= arguments.speed <= MAX_SPEED:
        raise InputError(f"--speed must be from {MIN_SPEED:g} to {MAX_SPEED:g}")
    if arguments.seed is not None and not 0 <= arguments.seed <= MAX_SEED:
        raise InputError(f"--seed must be from 0 to {MAX_SEED}")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a domain may be read before the nodes fork
    check_baseline_options(arguments)
    if arguments.goals and (not arguments.user or arguments.manager in BASELINES):
        raise InputError("--goals is for --user simulated, and the baselines know no goals")
    if arguments.learn and (arguments.manager in BASELINES or arguments.conditions):
        raise InputError("--learn is for the rules, so it cannot go with a baseline or a study")
    options = {"run": arguments.run_name, "show_map": False if arguments.json else None}
    run_with_console(vars(arguments) | options, partial(_run_once, url, arguments))
    return 0


def _run_once(url: str | None, arguments: Namespace, options: Options) -> Options:
    from nao_bridge.launcher import run_graph
    from nao_bridge.terminal.transcript import RunResult

    launches = plan_run(url, options)
    results = run_graph(launches, keep_stdout=not arguments.json, peers=arguments.peers or ())
    result, recording = results.get(TERMINAL.name), results.get(MANAGER.name)
    if arguments.json:
        # A run that is interrupted while it starts has no result of its own.
        score = asdict(result if isinstance(result, RunResult) else RunResult())
        print(json.dumps(score | {"recording": recording}), flush=True)
    elif recording:
        with suppress(OSError):  # nobody may read any more
            os.write(1, os.fsencode(f"Recorded in {recording}\n"))
    return results
