"""The options of the web console and of a study, and the runs that they ask for."""

from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from typing import Any

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.console.door import LOOPBACK, Door
from nao_bridge.graph import CONSOLE, MANAGERS

Options = Mapping[str, Any]
CHOSEN_IN_THE_CONSOLE = ("wizard",)


def add_console_options(parser: ArgumentParser) -> None:
    """Declare where the console listens, and what a study compares."""
    add = parser.add_argument_group("the web console").add_argument
    add("--no-console", action="store_true", help="serve no web console")
    add("--console-host", default=LOOPBACK, metavar="ADDRESS", help="(default: %(default)s)")
    add("--console-port", type=int, default=0, metavar="N", help="(default: any free port)")
    add = parser.add_argument_group("a study").add_argument
    add("--participant", metavar="CODE", help="a code that ends in their number, such as P07")
    add("--conditions", nargs="+", metavar="MANAGER[:DOMAIN]", help="what the study compares")
    add("--resume", type=int, metavar="N", help="begin with the participant's Nth dialogue")


def run_with_console(options: Options, run_once: Callable[[Options], Options]) -> None:
    """Make one run, or one for each of a study's conditions, all behind one address.

    `run_once` returns the nodes' results by name.
    """
    runs = _study(options) if options["participant"] or options["conditions"] else [options]
    if options["resume"] is not None and not options["participant"]:
        raise InputError("--resume is for a study, so it needs --participant and --conditions")
    if options["no_console"]:
        if options["participant"] or options["manager"] in CHOSEN_IN_THE_CONSOLE:
            raise InputError("a wizard and a study need the console, so leave out --no-console")
        run_once(options)
        return
    with Door(options["console_host"], options["console_port"]).handed_down():
        for each in runs:
            # The console's result is true once the participant has gone on to the next dialogue.
            if not run_once({**each, "console": True}).get(CONSOLE.name):
                return


def _study(options: Options) -> list[Options]:
    from dialogue_manager.recording.writer import default_folder
    from dialogue_manager.rules.reader import read_domain
    from nao_bridge.console.study import counterbalanced

    participant, conditions = options["participant"], options["conditions"]
    if not (participant and conditions):
        raise InputError("a study needs both --participant and --conditions")
    for name in ("user", "script", "wav", "no_record", "peers"):
        if options.get(name):
            raise InputError(f"a study cannot run with --{name.replace('_', '-')}")
    if len(set(conditions)) < len(conditions):
        raise InputError("a condition is listed twice")
    order, runs = counterbalanced(conditions, participant), list[Options]()
    # A folder that is named must work: no survey may go unrecorded with only a warning.
    common = {**options, "order": order, "record": options["record"] or str(default_folder())}
    for position, condition in enumerate(order, 1):
        manager, _, domain = condition.partition(":")
        if manager not in MANAGERS:
            raise InputError(f"there is no manager '{manager}'{suggestion(manager, MANAGERS)}")
        if domain := domain or options["domain"]:
            read_domain(domain)  # a mistake shows now, not with the participant half-way through
        runs.append(common | {"position": position, "manager": manager, "domain": domain})
    first = 1 if options["resume"] is None else options["resume"]
    if not 1 <= first <= len(runs):
        raise InputError(f"--resume must be from 1 to {len(runs)}")
    return runs[first - 1 :]
