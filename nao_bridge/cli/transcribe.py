"""`nao-dialogue transcribe`: the speech pipeline on files."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from dialogue_manager.errors import InputError, LimitError
from nao_bridge.cli.speech_options import add_engine_options, speech_options, warn


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("files", nargs="+", metavar="WAV", help="WAV or FLAC files")
    parser.add_argument("--domain", help="a domain file or a shipped name (default: nao)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    add_engine_options(parser)


def run(arguments: Namespace) -> int:
    """Transcribe each file. One that cannot be read is reported, and the rest are still done."""
    from dialogue_manager import DialogueSystem
    from dialogue_manager.rules.reader import read_domain
    from dialogue_manager.speech.listener import Listener
    from dialogue_manager.understanding import split

    options = speech_options(arguments)
    domain = read_domain(options.domain)
    understanding, _ = split(domain)

    def acts(u_u: dict[str, float]) -> dict[str, float]:
        if u_u and understanding:
            return understanding.interpret(u_u).get(understanding.variable, {"None": 1.0})
        if u_u:
            (system := DialogueSystem(domain)).hear(u_u)
            return system.beliefs().get("a_u", {"None": 1.0})
        return {"None": 1.0}

    listener = Listener.load(options, warn)
    status = 0
    for name in arguments.files:
        try:
            utterances = [
                {"start": round(start, 3), "end": round(end, 3), "u_u": u_u, "a_u": acts(u_u)}
                for start, end, u_u in listener.transcribe(Path(name))
            ]
        except (InputError, LimitError) as error:
            warn(error)
            status = 1
            continue
        if not utterances:
            warn(f"{name}: found no utterance")
        if arguments.json:
            print(json.dumps({"file": name, "utterances": utterances}), flush=True)
        else:
            print(name, *map(_described, utterances), sep="\n", flush=True)
    return status


def _described(utterance: dict[str, Any]) -> str:
    def listed(values: dict[str, float]) -> str:
        ranked = sorted(values.items(), key=lambda entry: -entry[1])
        return "; ".join(f"{text} ({p:.2f})" for text, p in ranked if text != "None" and p >= 0.005)

    heard = f"{listed(utterance['u_u'])}  ->  {listed(utterance['a_u'])}"
    times = f"{utterance['start']:7.2f} to {utterance['end']:.2f} s"
    return f"{times}  {heard if utterance['u_u'] else '(not a command)'}"
