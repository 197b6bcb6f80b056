"""`nao-dialogue replay`: runs a recording through the manager again."""

import gc
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from dialogue_manager.errors import DialogueError, InputError, printable
from nao_bridge.cli.domain_argument import add_parameters_option
from nao_bridge.cli.record_options import add_bag_arguments, open_bag, print_warnings

if TYPE_CHECKING:
    from dialogue_manager.recording.bag import Bag
    from dialogue_manager.recording.dialogue import Dialogue
    from dialogue_manager.recording.replay import Report

SENSOR_OPTIONS = {
    "sound_topic": "from_sound",
    "images_topic": "from_images",
    "table": "from_images",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_bag_arguments(parser)
    add = parser.add_argument
    add("--domain", help="a domain to use instead of the recorded one")
    add_parameters_option(parser)
    add("--rate", type=float, metavar="X", help="play onto ROS topics too, at X times real time")
    add("--from-sound", action="store_true", help="run recognition again on the recorded sound")
    add("--sound-topic", metavar="NAME", help="which microphone, if the bag has several")
    add("--from-images", action="store_true", help="run perception again on the recorded images")
    add("--images-topic", metavar="NAME", help="which camera, if the bag has several")
    add("--table", metavar="FILE", help="the table whose markers to find in the images")
    add("--strict", action="store_true", help="fail if a turn differs")
    add("--json", action="store_true", help="print the result, and nothing else, as JSON")


def run(arguments: Namespace) -> int:
    """List the turns whose action differs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in a live run, and quicker to start

    for option, source in SENSOR_OPTIONS.items():
        if getattr(arguments, option) and not getattr(arguments, source):
            raise InputError(f"--{option} has no use without --{source}".replace("_", "-"))
    report = _offline(arguments) if arguments.rate is None else _live(arguments)
    print_warnings(report.warnings)
    if arguments.json:
        print(json.dumps(asdict(report)))
    else:
        lines = [line for each in report.differences for line in (*each.lines(), "")]
        text = "".join(f"{printable(line)}\n" for line in (*lines, report.summary()))
        sys.stdout.buffer.write(text.encode())  # any locale can take this
    return int(arguments.strict and bool(report.differences))


def _offline(arguments: Namespace) -> "Report":
    from dialogue_manager.recording.dialogue import read_dialogue
    from dialogue_manager.recording.replay import replay
    from nao_bridge.study.baseline_system import recorded_chooser

    with open_bag(arguments) as bag:
        if arguments.from_sound or arguments.from_images:
            dialogue = _sensed_again(bag, arguments)
        else:
            dialogue = read_dialogue(bag, arguments.namespace)
    gc.freeze()  # or the collector goes through every library again and again
    chooser = recorded_chooser(dialogue.setup)
    return replay(dialogue, arguments.domain, arguments.parameters, chooser)


def _sensed_again(bag: "Bag", arguments: Namespace) -> "Dialogue":
    from dialogue_manager.recording import resensing, sensors
    from dialogue_manager.recording.dialogue import Dialogue, namespace_of, read_dialogue

    dialogue = Dialogue([], warnings=list(bag.warnings))
    if (prefix := namespace_of(bag, arguments.namespace)) is None:
        prefix = f"/{(arguments.namespace or '').strip('/')}/".replace("//", "/")
    else:
        dialogue = read_dialogue(bag, arguments.namespace)
    settings = dialogue.setup.settings if dialogue.setup else {}
    if arguments.from_sound:
        from dialogue_manager.recording.sounds import heard_in

        heard = heard_in(bag, dialogue, arguments.domain, prefix, arguments.sound_topic)
        dialogue = resensing.heard_again(dialogue, heard)
    if arguments.from_images:
        from nao_bridge.vision.rewatch import PERCEIVED, rewatch

        table = {"table": arguments.table} if arguments.table else {}
        images = sensors.images(bag, prefix, arguments.images_topic)
        views = rewatch(images, settings.get("perception", {}) | table)
        dialogue = resensing.seen_again(dialogue, PERCEIVED, views)
    if not dialogue.steps:
        raise bag.error("no speech was recognised in its sound")
    return dialogue


def _live(arguments: Namespace) -> "Report":
    from dialogue_manager.recording.playback import MAX_RATE, MIN_RATE
    from dialogue_manager.recording.replay import Report
    from nao_bridge.graph import MODES, PLAYER, plan
    from nao_bridge.launcher import run_graph

    if arguments.from_sound or arguments.from_images:
        raise InputError("--rate plays the recorded observations; it cannot sense them again")
    if not MIN_RATE <= arguments.rate <= MAX_RATE:
        raise InputError(f"--rate must be from {MIN_RATE:g} to {MAX_RATE:,.0f}")
    options = {"bag": str(arguments.bag), "bag_namespace": arguments.namespace}
    options |= {name: getattr(arguments, name) for name in ("domain", "parameters", "rate")}
    report = run_graph(plan(MODES["replay"], options), keep_stdout=False)[PLAYER.name]
    if not isinstance(report, Report):
        raise DialogueError("the replay was stopped before its end")
    return report
