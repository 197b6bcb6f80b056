"""The options that `learn` and `evaluate` share."""

import argparse
from collections.abc import Callable
from pathlib import Path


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
