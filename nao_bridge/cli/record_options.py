"""The options of the commands that make recordings, and of those that read them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from dialogue_manager.errors import printable

if TYPE_CHECKING:
    from dialogue_manager.recording.bag import Bag

# Anything smaller is read before a bar could be seen.
LEAST_MESSAGES_FOR_A_BAR = 100
SECONDS_BEFORE_A_BAR = 0.5


def add_record_options(parser: ArgumentParser) -> None:
    """Declare what a run records. `plan` hands these to the manager."""
    add, where = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    flag = {"action": "store_const", "const": True}
    where("--record", metavar="DIR", help="make the recording here, not in your data folder")
    where("--no-record", **flag, help="make no recording")  # type: ignore[arg-type]
    add("--record-sound", **flag, help="record the microphones too")  # type: ignore[arg-type]
    add("--record-images", **flag, help="record the camera too")  # type: ignore[arg-type]


def add_bag_arguments(parser: ArgumentParser) -> None:
    """Ask for a bag."""
    parser.add_argument("bag", type=Path, metavar="BAG", help="a bag's folder, or one of its files")
    parser.add_argument("--namespace", metavar="NS", help="which robot, if the bag has several")


def open_bag(arguments: Namespace) -> "closing[Bag]":
    """Open the bag, with a progress bar on standard error for whatever takes long to read."""
    from dialogue_manager.recording.bag import Bag
    from dialogue_manager.recording.storage import Entry

    def progress(entries: Iterable[Entry], total: int) -> Iterable[Entry]:
        if total < LEAST_MESSAGES_FOR_A_BAR:
            return entries
        from tqdm import tqdm

        bar: Iterable[Entry] = tqdm(
            entries,
            "reading",
            total,
            unit=" messages",
            delay=SECONDS_BEFORE_A_BAR,
            mininterval=SECONDS_BEFORE_A_BAR,
        )
        return bar

    return closing(Bag(arguments.bag, progress))


def print_warnings(warnings: Iterable[str]) -> None:
    """Print warnings, which may quote a bag, on standard error."""
    for warning in warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
