"""`nao-dialogue evaluate referring`: the policies compared on simulated users."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nao_bridge.cli.job_options import whole_number
from nao_bridge.cli.referring_options import MAX_DIALOGUES, add_simulation_options, simulation_of


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_simulation_options(parser)
    parser.add_argument(
        "--dialogues",
        type=whole_number(2, MAX_DIALOGUES),
        default=2000,
        metavar="N",
        help="test dialogues for each policy (default: 2000)",
    )
    parser.add_argument(
        "--policies", type=Path, nargs="+", default=[], metavar="FILE", help="also test these files"
    )


def run(arguments: Namespace) -> int:
    """Learn from the training users, and test on all."""
    from dialogue_manager.referring.evaluation import compare, learn
    from dialogue_manager.referring.policies import BASELINES
    from dialogue_manager.referring.policy_file import read_policy
    from dialogue_manager.referring.report import plot_curves, plot_users, table

    simulation = simulation_of(arguments)
    task, seed, jobs = simulation.task, arguments.seed, arguments.jobs
    given = {f"file:{path}": read_policy(path, task) for path in arguments.policies}
    learned = learn(simulation, seed, arguments.episodes, jobs)
    policies = {**BASELINES, **learned.policies, **given}
    results = compare(policies, simulation, seed, arguments.dialogues, jobs)
    if arguments.json:
        print(json.dumps({name: result._asdict() for name, result in results.items()}))
    else:
        print(f"Trained on {', '.join(task.training)}. Tested on {', '.join(task.users)}.")
        print(*table(results), sep="\n")
    if arguments.plots:
        plot_curves(learned.curves, arguments.plots)
        plot_users(results, task.training, arguments.plots)
    return 0
