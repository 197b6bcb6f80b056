"""`nao-dialogue import`: makes a recording of a dialogue in OpenDial's XML."""  # noqa: N999

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from dialogue_manager.errors import InputError
from nao_bridge.cli.record_options import print_warnings


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="an <interaction> file")
    add("--domain", help="the dialogue's domain, to keep in the recording")
    add(
        "--record",
        type=Path,
        metavar="DIR",
        help="make the recording here, not in your data folder",
    )


def run(arguments: Namespace) -> int:
    """Print the path of the new recording."""
    from dialogue_manager.recording.dialogue import write_dialogue
    from dialogue_manager.recording.interaction import read_interaction
    from dialogue_manager.recording.snapshot import describe
    from dialogue_manager.recording.writer import default_folder, new_bag
    from dialogue_manager.rules.reader import read_domain

    dialogue = read_interaction(arguments.file)
    now = datetime.now().astimezone()
    dialogue.setup = describe(
        read_domain(arguments.domain) if arguments.domain else None, 0, {}, now
    )
    parent = arguments.record or default_folder()
    try:
        write_dialogue(dialogue, folder := new_bag(parent, now), "an import")
    except OSError as error:
        raise InputError(f"cannot record in {parent}: {error.strerror}") from None
    print_warnings(dialogue.warnings)
    print(folder)
    return 0
