"""`nao-dialogue calibrate`: fits a speech engine's probabilities to labelled recordings."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nao_bridge.cli.job_options import check_outputs
from nao_bridge.cli.speech_options import add_engine_options, speech_options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("labels", type=Path, metavar="TSV", help="columns `file`, and `transcript` or `act`")
    add("--out", type=Path, required=True, metavar="FILE", help="the YAML file to write")
    add("--force", action="store_true", help="replace that file if it exists")
    add("--domain", help="a domain file or a shipped name (default: nao)")
    add_engine_options(parser, calibration=False)


def run(arguments: Namespace) -> int:
    """Recognise each recording, fit, and write the calibration."""
    import msgspec
    import yaml
    from tqdm import tqdm

    from dialogue_manager.files import write_text
    from dialogue_manager.speech.endpointing import VoiceDetector
    from dialogue_manager.speech.fitting import examine, fit, read_labels, summary
    from dialogue_manager.speech.grammar import grammar_path, read_grammar

    out, options = arguments.out, speech_options(arguments)
    check_outputs(arguments)
    grammar = read_grammar(grammar_path(options.domain))
    recordings = read_labels(arguments.labels, grammar)
    recogniser, detector = options.load_recogniser(grammar), VoiceDetector()
    examples = [examine(each, recogniser, detector) for each in tqdm(recordings, disable=None)]
    calibration = fit(options.engine, examples, grammar)
    content = msgspec.to_builtins(calibration)
    write_text(out, yaml.safe_dump(content, default_flow_style=None, sort_keys=False, width=100))
    print(summary(calibration, examples, grammar))
    print(f"Wrote {out}; use it with --calibration.")
    return 0
