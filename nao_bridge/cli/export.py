"""`nao-dialogue export`: a recording in another form."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from dialogue_manager.errors import InputError, printable
from nao_bridge.cli.record_options import add_bag_arguments, open_bag, print_warnings

# These hold until they are next observed, so each state-action pair lists them.
LASTING = ("perceived", "carried", "motion")
BY_SUFFIX = {".csv": "csv", ".jsonl": "pairs", ".xml": "opendial"}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_bag_arguments(parser)
    parser.add_argument(
        "--format",
        choices=["transcript", *BY_SUFFIX.values(), "domain", "topics"],
        help="default: by the suffix of --out, or else transcript",
    )
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="a new file, or folder for a domain"
    )


def run(arguments: Namespace) -> int:
    """Write to standard output, or to a file that is not there yet."""
    from dialogue_manager.recording.writer import private

    out = arguments.out
    form = arguments.format or BY_SUFFIX.get(out.suffix.lower() if out else "", "transcript")
    try:
        if form == "domain":
            print(_unpack_domain(arguments))
        elif out:
            text = _text(arguments, form)
            with open(out, "x", encoding="utf-8", newline="", opener=private) as file:
                file.write(text)
        else:
            sys.stdout.buffer.write(_text(arguments, form).encode())
    except OSError as error:
        raise InputError(f"{out or 'standard output'}: {error.strerror}") from None
    return 0


def _text(arguments: Namespace, form: str) -> str:
    from dialogue_manager.recording.dialogue import read_dialogue
    from dialogue_manager.recording.interaction import as_interaction
    from dialogue_manager.recording.transcript import as_csv, as_pairs, as_transcript

    with open_bag(arguments) as bag:
        if form == "topics":
            if not (total := sum(1 for _ in bag.entries(bag.topics))):
                raise bag.error("the bag is empty: it has 0 messages")
            print_warnings(bag.warnings)
            rows = [f"{t.messages:8}  {t.name}  {t.kind}" for t in sorted(bag.topics.values())]
            return "".join(f"{printable(row)}\n" for row in (*rows, f"{total:8}  messages read"))
        dialogue = read_dialogue(bag, arguments.namespace)
        if form == "pairs" and dialogue.steps[0].acts is None:
            raise bag.error("it has no actions to pair with its states")
    print_warnings(dialogue.warnings)
    pairs = partial(as_pairs, lasting=LASTING)
    forms = {"transcript": as_transcript, "csv": as_csv, "opendial": as_interaction}
    return forms.get(form, pairs)(dialogue)


def _unpack_domain(arguments: Namespace) -> Path:
    from dialogue_manager.recording.dialogue import read_dialogue
    from dialogue_manager.recording.snapshot import unpack_domain

    if not arguments.out:
        raise InputError("--format domain needs --out FOLDER")
    with open_bag(arguments) as bag:
        setup = read_dialogue(bag, arguments.namespace).setup
        if not (setup and setup.domain):
            raise bag.error("it holds no domain")
    arguments.out.mkdir(parents=True)
    return unpack_domain(setup, arguments.out)
