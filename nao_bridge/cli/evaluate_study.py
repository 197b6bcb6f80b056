"""`nao-dialogue evaluate study`: compares managers, on simulated participants or on recordings."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from dialogue_manager.errors import InputError, printable
from nao_bridge.cli.baseline_options import add_baseline_options
from nao_bridge.cli.domain_argument import add_parameters_option
from nao_bridge.cli.job_options import add_job_options, check_outputs, whole_number
from nao_bridge.cli.record_options import print_warnings
from nao_bridge.graph import BASELINES

if TYPE_CHECKING:
    from nao_bridge.study.analysis import Trial

PARTICIPANTS, MAX_PARTICIPANTS = 37, 10_000
ONLY_SIMULATED = (
    *("participants", "seed", "domain", "parameters", "table", "recogniser", *BASELINES),
    *("goals", "random_tables"),
)


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help="a study's recordings; else simulate")
    count = whole_number(1, MAX_PARTICIPANTS)
    add("--participants", type=count, metavar="N", help=f"to simulate (default: {PARTICIPANTS})")
    add("--domain", help="the rules, and the baselines' understanding and wording (default: nao)")
    add_parameters_option(parser)
    add_baseline_options(parser)
    add("--recogniser", metavar="FILE", help="to use instead of config/recogniser.yaml")
    add("--table", metavar="FILE", help="to use instead of config/table.yaml")
    add("--random-tables", action="store_true", help="give each participant another layout")
    add("--goals", action="store_true", help="add a condition with goal-level commands")
    add_job_options(parser)


def run(arguments: Namespace) -> int:
    """Print each condition's means, and the tests of their differences."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the arrays are small
    from nao_bridge.study.analysis import compare
    from nao_bridge.study.recorded_study import RecordedStudy, read_study
    from nao_bridge.study.report import as_json, as_table, draw

    check_outputs(arguments)
    if arguments.folder:
        for name in ONLY_SIMULATED:
            if getattr(arguments, name):
                raise InputError(
                    f"--{name.replace('_', '-')} has no use with a folder of recordings"
                )
    study = read_study(arguments.folder) if arguments.folder else RecordedStudy(_trials(arguments))
    print_warnings(study.warnings)
    results = compare(study.trials)
    people = {trial.participant for trial in study.trials}
    if arguments.json:
        more = {"participants": len(people), "expectations": study.expectations}
        print(json.dumps(as_json(results) | more | {"warnings": study.warnings}))
    else:
        kind = "Simulated participants" if min(people).startswith("simulated") else "Participants"
        print(f"{kind}: {len(people)}. Dialogues: {len(study.trials)}.\n\n{as_table(results)}\n")
        print(
            "Means a dialogue, then p-values: one-factor ANOVA, and Bonferroni-corrected paired t."
        )
        if arguments.folder:
            print("Recordings do not tell what the user meant, so they give no wrong moves.")
        if expected := ", ".join(f"{n} {mean:.2f}" for n, mean in study.expectations.items()):
            print(f"Expected before the first dialogue: {printable(expected)}.")
    for file in draw(results, arguments.plots) if arguments.plots else ():
        if not arguments.json:
            print(f"Drew {file}")
    return 0


def _trials(arguments: Namespace) -> list["Trial"]:
    from nao_bridge.study.baselines import read_numbers
    from nao_bridge.study.recogniser import read_recogniser
    from nao_bridge.study.simulated_study import Design, simulate
    from nao_bridge.table import read_table

    design = Design(
        arguments.domain or "nao",
        arguments.parameters,
        {name: read_numbers(name, getattr(arguments, name)) for name in BASELINES},
        read_table(arguments.table),
        read_recogniser(arguments.recogniser),
        arguments.goals,
        arguments.random_tables,
    )
    return simulate(design, arguments.participants or PARTICIPANTS, arguments.seed, arguments.jobs)
