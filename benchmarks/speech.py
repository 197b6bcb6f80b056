"""Measures hearing on the `test` recordings of speech_corpus.py, or the whole task by sound."""

import argparse
import csv
import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dialogue_manager.rules.reader import read_domain
from dialogue_manager.speech.audio import RATE, Samples, Sound, at_level, read_mono
from dialogue_manager.speech.calibration import calibration_error
from dialogue_manager.speech.endpointing import VoiceDetector
from dialogue_manager.speech.fitting import Example, examine, fit, read_labels
from dialogue_manager.speech.grammar import Grammar, grammar_path, read_grammar
from dialogue_manager.speech.listener import Listener, SpeechOptions, Utterance
from dialogue_manager.speech.words import speaker_folds
from dialogue_manager.understanding import split
from nao_bridge.sim.acoustics import REVERBERATION, in_room
from nao_bridge.sim.hearing_services import BLOCK, ROBOT_VOICE
from nao_bridge.sim.room import USER
from nao_bridge.sim.voices import Voice

TIMED = 200
ROBOT_SAYS = (
    "Should I turn left a little?",
    "Should I pick up the red object?",
    "I see a red object and a blue object.",
    "Sorry, I do not see that object from here.",
    "Should I put the object down?",
    "Hello! Tell me where to go.",
)
ROBOT_SAYS_STOP = (
    "Should I stop?",
    "Say stop if I go too far.",
    "I stopped at the edge, and I will stop there again.",
    "Stopping now.",
)


class Outcome(NamedTuple):
    """A recording's act, and the likeliest act of any of its utterances, after the NLU."""

    meant: str
    heard: str
    claim: float


def stream(
    listener: Listener, samples: Samples, robot_until: int = 0, words: bool | str = True
) -> tuple[list[Utterance], list[np.ndarray]]:
    """Return utterances, and when each would be out if sound came live, by CPU and by wall time."""
    heard, times, clocks = [], [], np.zeros(2)
    for start in range(0, len(samples), BLOCK):
        before = np.array([time.process_time(), time.perf_counter()])
        block = Sound(samples[start : start + BLOCK], RATE)
        new = listener.hear(block, robot_speaking=start < robot_until and words)
        spent = np.array([time.process_time(), time.perf_counter()]) - before
        clocks = np.maximum(clocks, (start + BLOCK) / RATE) + spent
        heard += new
        times += [clocks] * len(new)
    return heard + listener.finish(), times


def show(name: str, hits: list[bool]) -> None:
    """Print a share."""
    print(f"{name:<48}{np.mean(hits):7.1%}  ({sum(hits)} of {len(hits)})", flush=True)


def accuracy(listener: Listener, folder: Path, rows: list[dict[str, str]]) -> None:
    """Print accuracy, false accepts, calibration and delay."""
    groups, delays = outcomes_of(listener, folder, rows)
    report(groups)
    show_delays(delays)


def outcomes_of(
    listener: Listener, folder: Path, rows: list[dict[str, str]]
) -> tuple[dict[str, list[Outcome]], list[np.ndarray]]:
    """Return each group's outcomes, and the delays of Piper's commands that were heard rightly."""
    understanding, _ = split(read_domain("nao"))
    groups: dict[str, list[Outcome]] = defaultdict(list)
    delays = []
    for row in rows:
        samples, group = read_mono(folder / row["file"]), row["group"]
        end = len(samples) / RATE - 0.5 - REVERBERATION * ("dB" in group)
        if timed := group.startswith("Piper"):
            samples = np.concatenate([samples, samples[: RATE // 2]])
        utterances, times = stream(listener, samples)
        claims = [
            (p, act, number)
            for number, each in enumerate(utterances)
            if each.u_u
            for act, p in understanding.interpret(each.u_u)["a_u"].items()
            if act != "None"
        ]
        claim, act, number = max(claims, default=(0.0, "", 0))
        groups[group].append(Outcome(row["act"], act, claim))
        if timed and act == row["act"] and number < len(times):
            delays.append(times[number] - end)
        if row["transcript"] == "stop":
            groups[f"'stop', {group}"].append(groups[group][-1])
    return groups, delays


def report(groups: dict[str, list[Outcome]]) -> None:
    """Print the figures of `accuracy`."""
    for group, outcomes in sorted(groups.items()):
        if hits := [o.heard == o.meant and o.claim > 0.5 for o in outcomes if o.meant != "None"]:
            show(f"right act over 0.5: {group}", hits)
        if hits := [o.claim > 0.5 for o in outcomes if o.meant == "None"]:
            show(f"other sound over 0.5: {group}", hits)
    every = [o for group, outcomes in groups.items() if "stop" not in group for o in outcomes]
    for limit in 0.5, 0.9:
        show(f"all other sound over {limit}", [o.claim > limit for o in every if o.meant == "None"])
    for name, outcomes in ("all", every), ("people, clean", groups["people, clean"]):
        error = calibration_error([(o.claim, o.heard == o.meant) for o in outcomes])
        print(f"calibration error, {name}: {error:.3f}")


def show_delays(delays: list[np.ndarray]) -> None:
    """Print the time from the end of speech to the result."""
    for clock, values in zip(("CPU", "wall"), np.transpose(delays), strict=True):
        median, high = np.percentile(values, [50, 95])
        print(f"delay by {clock} time: median {median:.2f} s, 95th percentile {high:.2f} s")


def own_voice(listener: Listener, folder: Path, rows: list[dict[str, str]]) -> None:
    """Print how often a person's "stop" is heard over the robot's voice, and the voice alone."""
    random, voice = np.random.default_rng(0), Voice(ROBOT_VOICE)
    sentences = [in_room(voice.say(text), random) for text in ROBOT_SAYS]
    stops = [r for r in rows if r["transcript"] == "stop" and r["group"] == "people, clean"]
    alone = [stream(listener, np.pad(s, (0, RATE)), len(s))[0] for s in sentences]
    show("robot's voice alone heard as anything", [any(u.u_u for u in each) for each in alone])
    others = [r for r in rows if r["transcript"] not in ("stop", "")]
    others = [row for row in others if row["group"] == "people, clean"][::2]
    cases = [("'stop'", stops, louder) for louder in (-6, 0, 6)]
    for name, said, louder in [*cases, ("'stop' from another word", others, 0)]:
        hits = []
        for number, row in enumerate(said):
            own = at_level(sentences[number % len(sentences)], USER + louder)
            stop = read_mono(folder / row["file"])
            stop = in_room(at_level(stop, USER - 3), random)  # half of a clip is silence
            mixed = np.pad(own, (0, RATE))
            mixed[RATE // 4 : RATE // 4 + len(stop)] += stop
            hits.append(any("stop" in u.u_u for u in stream(listener, mixed, len(own))[0]))
        show(f"{name} under the robot's voice at {louder:+} dB", hits)
    spoken = {text: in_room(voice.say(text), random) for text in ROBOT_SAYS_STOP}
    alone = [stream(listener, np.pad(s, (0, RATE)), len(s), text)[0] for text, s in spoken.items()]
    show("robot's own 'stop' heard as anything", [any(u.u_u for u in each) for each in alone])


def delay(listener: Listener, folder: Path, rows: list[dict[str, str]]) -> None:
    """Print the delay alone, for an even sample of Piper's commands."""
    commands = [row for row in rows if row["group"].startswith("Piper") and row["act"] != "None"]
    sample = np.random.default_rng(0).permutation(len(commands))[:TIMED]
    show_delays(outcomes_of(listener, folder, [commands[number] for number in sample])[1])


def people(folder: Path) -> None:
    """Print figures for all people's clips, each by a calibration fitted without its speaker."""
    grammar, detector = read_grammar(grammar_path("nao")), VoiceDetector()
    recogniser = SpeechOptions().load_recogniser(grammar)
    examples = [
        (row["group"], examine(recording, recogniser, detector))
        for part in (folder.with_name("fit"), folder)
        for row, recording in zip(
            read_rows(part), read_labels(part / "index.tsv", grammar), strict=True
        )
        if part != folder or row["group"].startswith("people")
    ]
    cross_validate(examples, grammar)


def cross_validate(examples: list[tuple[str, Example]], grammar: Grammar) -> None:
    """Leave out a share of the people at a time. The synthetic voices are always fitted on."""
    humans = [(group, example) for group, example in examples if group.startswith("people")]
    speakers = [example.speaker for _, example in humans]
    folds = dict(zip(speakers, speaker_folds(speakers), strict=True))
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for fold in set(folds.values()):
        others = [example for _, example in examples if folds.get(example.speaker) != fold]
        calibration = fit("moonshine", others, grammar)
        for group, (evidence, act, transcript, speaker) in humans:
            if folds[speaker] == fold:
                text, claim = next(iter(calibration.n_best(evidence, grammar).items()), ("", 0))
                groups[group].append(Outcome(act, grammar.get(text, ""), claim))
                if transcript == "stop":
                    groups[f"'stop', {group}"].append(groups[group][-1])
    report(groups)


def read_rows(folder: Path) -> list[dict[str, str]]:
    """Return the index of one part of the recordings."""
    with (folder / "index.tsv").open(newline="") as index:
        return list(csv.DictReader(index, delimiter="\t"))


def scenario(seeds: int, speed: str) -> None:
    """Run the node graph with a user who only speaks aloud."""
    command = [Path(sys.executable).with_name("nao-dialogue"), "sim", "--user", "simulated"]
    command += ["--listen", "robot", "--speed", speed, "--no-console", "--no-record", "--json"]
    completed = []
    for seed in range(seeds):
        ended = subprocess.run([*command, "--seed", str(seed)], capture_output=True, check=True)
        result = json.loads(ended.stdout)
        completed.append(result["completed"])
        shown = {key: result[key] for key in ("completed", "user_turns", "wall_hits")}
        print(f"seed {seed}: {shown}", flush=True)
    show("completed by sound alone", completed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["accuracy", "delay", "own-voice", "people", "scenario"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("corpus/test"))
    parser.add_argument("--every", type=int, default=1, help="take only every so many Piper files")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--speed", default="5")
    arguments = parser.parse_args()
    if arguments.what == "scenario":
        scenario(arguments.seeds, arguments.speed)
    elif arguments.what == "people":
        people(arguments.folder)
    else:
        table = [
            row
            for number, row in enumerate(read_rows(arguments.folder))
            if number % arguments.every == 0 or not row["group"].startswith("Piper")
        ]
        measure = {"accuracy": accuracy, "delay": delay, "own-voice": own_voice}[arguments.what]
        measure(Listener.load(SpeechOptions()), arguments.folder, table)
