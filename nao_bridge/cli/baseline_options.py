"""The options that replace a baseline's shipped file."""

from argparse import ArgumentParser, Namespace

from dialogue_manager.errors import InputError
from nao_bridge.graph import BASELINES


def add_baseline_options(parser: ArgumentParser) -> None:
    """Add --automaton and --factored."""
    for name in BASELINES:
        parser.add_argument(
            f"--{name}", metavar="FILE", help=f"to use instead of config/{name}.yaml"
        )


def check_baseline_options(arguments: Namespace) -> None:
    """Refuse a file that is faulty or has no use, before a run or a study begins."""
    managers = [each.partition(":")[0] for each in arguments.conditions or [arguments.manager]]
    for name in BASELINES:
        if path := getattr(arguments, name):
            from nao_bridge.study.baselines import read_numbers

            if name not in managers:
                raise InputError(f"--{name} has no use unless the manager is {name}")
            read_numbers(name, path)
