"""The options that `learn referring` and `evaluate referring` share."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dialogue_manager.errors import InputError
from nao_bridge.cli.job_options import add_job_options, check_outputs, whole_number

if TYPE_CHECKING:
    from dialogue_manager.referring.simulation import Simulation

MAX_DIALOGUES = 100_000


def add_simulation_options(parser: ArgumentParser) -> None:
    """Add the options that say what to simulate and how long to train."""
    add = parser.add_argument
    add("--domain", default="broadband", help="a domain that lists entities (default: broadband)")
    add(
        "--users", type=Path, metavar="FILE", help="kinds of user in place of the domain's, as JSON"
    )
    add(
        "--training", nargs="+", metavar="USER", help="the kinds to learn from; the rest are unseen"
    )
    add("--logs", type=Path, metavar="FILE", help="fit the simulation to these logged dialogues")
    add("--kinds", type=whole_number(1, 100), metavar="N", help="kinds of user in the logs (3)")
    add(
        "--episodes",
        type=whole_number(1, MAX_DIALOGUES),
        default=5000,
        metavar="N",
        help="training dialogues for each SARSA policy (default: 5000)",
    )
    add_job_options(parser)


def simulation_of(arguments: Namespace) -> "Simulation":
    """Return the simulation that the options describe."""
    from dialogue_manager.referring.logs import read_logs, read_users, with_users
    from dialogue_manager.referring.simulation import Simulation
    from dialogue_manager.rules.reader import PRIORS, read_domain

    check_outputs(arguments)
    if arguments.kinds and (arguments.users or not arguments.logs):
        raise InputError("--kinds counts the users to find in --logs, and does not go with --users")
    domain = read_domain(arguments.domain, parameters=PRIORS)
    if not domain.lexicon:
        raise InputError(f"{domain.path} lists no <entities>")
    own = domain.lexicon.task
    simulation = Simulation(own)
    if arguments.logs:
        from dialogue_manager.referring.fitting import fit

        simulation = fit(own, read_logs(arguments.logs, own), arguments.kinds or 3, arguments.seed)
    task = simulation.task
    users = dict(task.users)
    if arguments.users:
        task, users = replace(task, training=own.training), read_users(arguments.users, task)
    task = with_users(task, users, arguments.training or ())
    if own.training and not task.training:
        names = ", ".join(own.training)
        print(
            f"{arguments.users} has none of the training users ({names}), so the domain's own are "
            "used. To train on users in the file, name them with --training.",
            file=sys.stderr,
        )
        task = replace(task, training=own.training)
    return simulation._replace(task=task)
