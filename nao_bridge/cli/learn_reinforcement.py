"""`nao-dialogue learn reinforcement`: parameters from dialogues with simulated users."""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from dialogue_manager.resources import share
from nao_bridge.cli.job_options import (
    add_job_options,
    add_learning_options,
    check_outputs,
    whole_number,
)

if TYPE_CHECKING:
    from dialogue_manager.learning.reinforcement.task import Task

EPISODES, RUNS = 30, 6


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    episodes, runs = whole_number(1, 10_000), whole_number(1, 1000)
    add(
        "--episodes",
        type=episodes,
        default=EPISODES,
        metavar="N",
        help="dialogues in a run (default: %(default)s)",
    )
    add(
        "--runs",
        type=runs,
        default=RUNS,
        metavar="N",
        help="times that each model learns from the start (default: %(default)s)",
    )
    add("--domain", default="nao", help="a domain file or a shipped name (default: nao)")
    add("--simulator", metavar="DOMAIN", help="users written as a domain, in place of the Nao's")
    add("--rewards", metavar="FILE", help="reward rules (default: the simulator's, or the Nao's)")
    add(
        "--parameters",
        metavar="FILE",
        help="start from learned parameters, or from 'priors' as declared (default: flat ones)",
    )
    add_learning_options(parser)
    add_job_options(parser)


def run(arguments: Namespace) -> int:
    """Train both models, and print how soon each does well."""
    from dialogue_manager.learning.posterior import write_posterior
    from dialogue_manager.learning.reinforcement import report
    from dialogue_manager.learning.reinforcement.refinement import refine
    from dialogue_manager.learning.reinforcement.task import workshop
    from dialogue_manager.learning.reinforcement.training import RULES, compare, curve

    out, seed, jobs = arguments.out, arguments.seed, arguments.jobs
    check_outputs(arguments)
    task = task_of(arguments)
    workshop(task)  # a faulty file shows at once, and not from inside a worker
    runs = compare(task, arguments.episodes, arguments.runs, seed, jobs)
    curves, refined = {model: curve(each) for model, each in runs.items()}, None
    if out and (belief := runs[RULES][0].belief):
        posterior, refined = refine(task, belief, seed, jobs)
        write_posterior(posterior, out)
    figures = report.summary(curves, refined)
    print(json.dumps(figures) if arguments.json else report.as_text(figures))
    if refined and figures["policy"]["gain"]["mean"] < 0:
        print(f"{out} did worse than the parameters that it would replace", file=sys.stderr)
    if arguments.plots:
        report.plot(curves, arguments.plots / "reinforcement.png")
    return 0


def task_of(arguments: Namespace) -> "Task":
    """Return the task that the options name."""
    from dialogue_manager.learning.reinforcement.simulator import SimulatorFile
    from dialogue_manager.learning.reinforcement.task import Task
    from dialogue_manager.learning.source import Source
    from dialogue_manager.rules.reader import PRIORS

    source = Source(arguments.domain, arguments.parameters or PRIORS, tuple(arguments.keep))
    flat = not arguments.parameters
    if simulator := arguments.simulator:
        return Task(source, arguments.rewards or simulator, SimulatorFile(simulator), flat)
    from nao_bridge.study.rewarding import CONTEXT, RewardingUsers

    rewards = arguments.rewards or str(share() / "domains" / "nao" / "rewards.xml")
    return Task(source, rewards, RewardingUsers, flat, CONTEXT)
