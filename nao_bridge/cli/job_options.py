"""The options that `learn` and `evaluate` share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from dialogue_manager.errors import InputError


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argument type for a count within limits."""

    def count(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")
        return int(text)

    return count


def add_job_options(parser: argparse.ArgumentParser) -> None:
    """Add --seed, --jobs, --plots and --json."""
    add = parser.add_argument
    seed, jobs = whole_number(0, 2**32 - 1), whole_number(1, 1024)
    add("--seed", type=seed, default=0, metavar="N", help="the same seed gives the same result")
    add("--jobs", type=jobs, default=-1, metavar="N", help="processes (default: one a core)")
    add("--plots", type=Path, metavar="DIR", help="draw plots into this folder")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")


def add_learning_options(parser: argparse.ArgumentParser) -> None:
    """Add --keep, --out and --force."""
    add = parser.add_argument
    add("--keep", action="append", default=[], metavar="NAME", help="leave a parameter alone")
    add("--out", type=Path, metavar="FILE", help="write what is learned to this file")
    add("--force", action="store_true", help="replace --out if it exists")


def check_outputs(arguments: argparse.Namespace) -> None:
    """Refuse now what could not be written after minutes of work."""
    if out := getattr(arguments, "out", None):
        if (out.exists() and not out.is_file()) or not out.parent.is_dir():
            raise InputError(f"cannot write {out}: --out is a file in a folder that exists")
        if out.exists() and out.stat().st_size and not arguments.force:
            raise InputError(f"{out} exists; give --force to replace it")
    if (plots := getattr(arguments, "plots", None)) and plots.is_file():
        raise InputError(f"--plots takes a folder, and {plots} is a file")
