"""`nao-dialogue chat`: a terminal dialogue with a domain."""

import argparse
import sys
from collections.abc import Iterator
from importlib import import_module

from dialogue_manager.errors import DialogueError
from nao_bridge.cli.domain_argument import add_domain_argument, add_parameters_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add_domain_argument(parser)
    add_parameters_option(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="decides ties")
    parser.add_argument("--brief", action="store_true", help="show replies without their reasons")


def run(arguments: argparse.Namespace) -> int:
    """Chat until the input ends."""
    from dialogue_manager.authoring.chat import HELP, Chat
    from dialogue_manager.rules.reader import read_domain

    domain = read_domain(arguments.domain, parameters=arguments.parameters)
    chat = Chat(domain, seed=arguments.seed, brief=arguments.brief)
    for line in [HELP] * sys.stdin.isatty() + [*chat.opening()]:
        print(line)
    for typed in _typed_lines():
        try:
            for line in chat.answer(typed):
                print(line, flush=True)
        except DialogueError as error:
            print(f"error: {error}", file=sys.stderr)
        if chat.is_over:
            break
    return 0


def _typed_lines() -> Iterator[str]:
    if sys.stdin.isatty():
        import_module("readline")  # gives input() line editing and history
        try:
            while True:
                yield input("user: ")
        except EOFError:
            print()
    else:
        for raw in sys.stdin.buffer:
            # Bytes that are not UTF-8 reach the engine as surrogates, which it refuses by name.
            if line := raw.decode("utf-8-sig", "surrogateescape").strip():
                print(f"user: {line.encode(errors='replace').decode()[:200]}")
                yield line
