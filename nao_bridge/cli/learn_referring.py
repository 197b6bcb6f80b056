"""`nao-dialogue learn referring`: policies that choose between jargon and description."""

import json
from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path

from dialogue_manager.errors import InputError
from nao_bridge.cli.referring_options import add_simulation_options, simulation_of


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_simulation_options(parser)
    parser.add_argument(
        "--out",
        dest="folder",
        type=Path,
        metavar="DIR",
        help="a folder for the policy files (default: a new one, referring-policies-N)",
    )
    parser.add_argument("--force", action="store_true", help="replace policy files in --out")


def run(arguments: Namespace) -> int:
    """Learn the policies, and write a file for each."""
    import msgspec

    from dialogue_manager.referring.evaluation import LEARNED, learn
    from dialogue_manager.referring.policy_file import write_policy
    from dialogue_manager.referring.report import plot_curves

    simulation = simulation_of(arguments)
    task = simulation.task
    fresh = (Path(f"referring-policies-{number}") for number in count(1))
    folder = arguments.folder or next(each for each in fresh if not each.exists())
    files = {name: folder / f"{name}.json" for name in LEARNED}
    if not arguments.force and (taken := [file for file in files.values() if file.exists()]):
        raise InputError(f"{taken[0]} exists; give another --out, or --force to replace it")
    learned = learn(simulation, arguments.seed, arguments.episodes, arguments.jobs)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    for name, policy in learned.policies.items():
        write_policy(policy, task, files[name])
    if arguments.plots:
        plot_curves(learned.curves, arguments.plots)
    users = {name: task.named(known) for name, known in task.training.items()}
    numbers = msgspec.to_builtins({"behaviour": simulation.behaviour, "time": simulation.timing})
    if arguments.json:
        paths = {name: str(file) for name, file in files.items()}
        print(json.dumps({"files": paths, "training_users": users, **numbers}))
        return 0
    for name, known in users.items():
        print(f"{name} knows: {', '.join(known) or 'no jargon'}")
    for name, number in (numbers["behaviour"] | numbers["time"]).items():
        print(f"{name:28}{number:6.2f}")
    print(f"Wrote {', '.join(map(str, files.values()))}.")
    print('A domain uses one with <entities policy="FILE"/>.')
    return 0
