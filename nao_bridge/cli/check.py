"""`nao-dialogue check`: looks for mistakes in a domain."""

import argparse

from nao_bridge.cli.domain_argument import add_domain_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add_domain_argument(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(arguments: argparse.Namespace) -> int:
    """Print the warnings. An error is raised, as for any command that reads a domain."""
    from dialogue_manager.authoring.check import check, read_for_checking

    domain = read_for_checking(arguments.domain)
    findings = check(domain)
    for finding in findings:
        print(finding)
    counts = {"model": len(domain.models), "rule": len([*domain.rules()]), "warning": len(findings)}
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    print(f"{domain.path}: {summary}")
    return int(arguments.strict and bool(findings))
