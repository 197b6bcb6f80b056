"""The options that choose how speech is recognised."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dialogue_manager.speech.options import SpeechOptions


def add_engine_options(parser: ArgumentParser, *, calibration: bool = True) -> None:
    """Declare the engine, its model and its calibration."""
    add = parser.add_argument_group("speech recognition").add_argument
    add("--engine", metavar="NAME", help="moonshine (the default) or vosk")
    add("--model", metavar="DIR", help="the engine's model; Vosk needs one")
    if calibration:
        add("--calibration", metavar="FILE", help="a file that `calibrate` wrote")


def speech_options(arguments: Namespace) -> "SpeechOptions":
    """Return the options that were given, and defaults for the rest."""
    from dialogue_manager.speech.options import SpeechOptions

    given = vars(arguments)
    return SpeechOptions(**{key: given[key] for key in SpeechOptions._fields if given.get(key)})


def warn(problem: object) -> None:
    """Tell of a problem that the command outlives."""
    print(f"nao-dialogue: {problem}", file=sys.stderr)
