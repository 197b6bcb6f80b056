"""`nao-dialogue check`: looks for mistakes in a domain."""

import argparse

from dialogue_manager.errors import InputError
from nao_bridge.cli.domain_argument import add_domain_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add_domain_argument(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(arguments: argparse.Namespace) -> int:
    """Print the warnings. An error is raised, as for any command that reads a domain."""
    from dialogue_manager.authoring.check import check, read_for_checking
    from nao_bridge.briefing import read_briefing

    domain = read_for_checking(arguments.domain)
    findings = list(map(str, check(domain)))
    try:
        read_briefing(domain.path)
    except InputError as error:  # no error, since the file may be just a part of the domain
        findings.append(f"warning: {error}")
    for finding in findings:
        print(finding)
    counts = {"model": len(domain.models), "rule": len([*domain.rules()]), "warning": len(findings)}
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    print(f"{domain.path}: {summary}")
    return int(arguments.strict and bool(findings))
