"""`nao-dialogue test`: runs the example dialogues kept beside a domain."""

import argparse
from pathlib import Path

from nao_bridge.cli.domain_argument import add_domain_argument, add_parameters_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add_domain_argument(parser)
    add_parameters_option(parser)
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="default: each *.test.yaml beside it"
    )


def run(arguments: argparse.Namespace) -> int:
    """Print each failure, and a count."""
    from dialogue_manager.authoring.examples import example_files, run_examples
    from dialogue_manager.rules.reader import read_domain

    domain = read_domain(arguments.domain, parameters=arguments.parameters)
    files = arguments.files or example_files(domain)
    outcomes = [outcome for path in files for outcome in run_examples(domain, path)]
    failures = [outcome for outcome in outcomes if outcome.problems]
    for failure in failures:
        print(f"{failure.location}: {failure.name}", *failure.problems, sep="\n  ")
    print(f"{len(outcomes) - len(failures)} passed, {len(failures)} failed")
    return int(bool(failures))
