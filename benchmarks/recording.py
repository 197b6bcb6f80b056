"""Measures recording and replay. Name the parts to run, or none for all.

runs: twenty simulated runs, replayed at several rates and against an edited utility, and timed
large: the memory that a 1 GB bag of images takes
crash: what kill -9 loses
full: a run on a disk that fills up (needs `unshare`)
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import standard_types
from dialogue_manager.recording.dialogue import Dialogue, read_dialogue, write_dialogue
from dialogue_manager.recording.sensors import IMAGE
from dialogue_manager.recording.writer import BagWriter, new_bag
from dialogue_manager.resources import share

SIMULATED = ("sim", "--user", "simulated", "--no-console", "--json")
RATES = ("200", "1000000")
FIVE_MINUTES = 300
TIMINGS = 7


def command(*arguments: object) -> str:
    """Run nao-dialogue, and return what it prints."""
    words = ["nao-dialogue", *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)}: {done.stderr[-500:]}")
    return done.stdout


def replayed(*arguments: object) -> dict[str, Any]:
    """Return the report of a replay."""
    return json.loads(command("replay", *arguments, "--json"))


def dialogue_in(path: Path) -> Dialogue:
    """Return a bag's dialogue."""
    with closing(Bag(path)) as bag:
        return read_dialogue(bag)


def runs(scratch: Path, count: int) -> None:
    """Record runs, and compare each with its replays."""

    def record(seed: int) -> dict[str, Any]:
        return json.loads(command(*SIMULATED, "--seed", seed, "--speed", 20, "--record", scratch))

    results = [record(seed) for seed in range(1, count + 1)]
    # With confirmations made worthless, just the turns that had one must differ.
    edited = scratch / "edited"
    command("export", results[0]["recording"], "--format", "domain", "--out", edited)
    utilities = edited / "utilities.xml"
    utilities.write_text(utilities.read_text().replace('util="-2"', 'util="-100"'))

    def compare(result: dict[str, Any]) -> tuple[int, ...]:
        bag = result["recording"]
        report = replayed(bag)
        same = not report["differences"] and report["actions"] == result["actions"]
        steady = all(replayed(bag, "--rate", rate) == report for rate in RATES)
        listed = [each["turn"] for each in replayed(bag, "--domain", edited)["differences"]]
        affected = [
            step.number
            for step in dialogue_in(Path(bag)).steps
            if any((act.action or "").startswith("Confirm(") for act in step.acts)
        ]
        return same, report["turns"], steady, listed == affected, len(affected)

    same, turns, steady, exact, affected = map(sum, zip(*map(compare, results), strict=True))
    print(f"{same} of {count} runs replay with no difference ({turns} turns)")
    print(f"{steady} of {count} give the same report on live topics at {' and '.join(RATES)} times")
    print(f"{exact} of {count} list exactly the affected turns after an edit ({affected} turns)")
    timed([Path(result["recording"]) for result in results], scratch)


def timed(bags: list[Path], scratch: Path) -> None:
    """Time the whole command on the busiest first five minutes, and on the longest run."""

    def start_of(dialogue: Dialogue) -> Dialogue:
        end = dialogue.steps[0].time + FIVE_MINUTES
        return Dialogue([step for step in dialogue.steps if step.time <= end], dialogue.setup)

    dialogues = {bag: dialogue_in(bag) for bag in bags}
    busiest = max(map(start_of, dialogues.values()), key=lambda each: len(each.steps))
    write_dialogue(busiest, short := new_bag(scratch, datetime.now().astimezone()), "cut")
    for bag in (short, max(bags, key=lambda bag: len(dialogues[bag].steps))):
        steps, walls, cpus = dialogue_in(bag).steps, [], []
        for _ in range(TIMINGS):
            began, used = time.perf_counter(), sum(os.times()[2:4])
            replayed(bag)
            walls.append(time.perf_counter() - began)
            cpus.append(sum(os.times()[2:4]) - used)
        print(
            f"{steps[-1].time - steps[0].time:.0f} s of dialogue, {len(steps) - 1} turns: median "
            f"{statistics.median(walls):.2f} s, of which CPU {statistics.median(cpus):.2f} s; "
            f"load {os.getloadavg()[0]:.1f}"
        )


def large(scratch: Path, _: int) -> None:
    """Add a gigabyte of camera frames to a recording, and replay it."""
    store, random = standard_types(), np.random.default_rng(0)
    header = store.types["std_msgs/msg/Header"](
        store.types["builtin_interfaces/msg/Time"](0, 0), ""
    )
    with closing(Bag(share() / "test/data/recording-v1")) as small:
        waiting = [(small.topics[e.topic].kind, e) for e in small.entries(small.topics)]
    folder = new_bag(scratch, datetime.now().astimezone())
    writer, moment = BagWriter(folder), waiting[0][1].nanoseconds
    file = next(folder.glob("*.mcap"))
    while waiting or file.stat().st_size < 1e9:
        moment += 10**8
        while waiting and waiting[0][1].nanoseconds <= moment:
            kind, (topic, nanoseconds, data) = waiting.pop(0)
            writer.write(topic[1:], kind, nanoseconds, data)
        pixels = random.integers(112, 144, 480 * 640 * 3, np.uint8)  # a grey table, and noise
        image = store.types[IMAGE](header, 480, 640, "rgb8", 0, 640 * 3, pixels)
        writer.write("camera/bottom/image_raw", IMAGE, moment, store.serialize_cdr(image, IMAGE))
    writer.close()
    for options in ((), ("--from-images",), ("--rate", "1000")):
        began = time.perf_counter()
        words = ["nao-dialogue", "replay", folder, *options]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            errors = run.stderr.read()
            _, status, usage = os.wait4(run.pid, 0)
        print(
            f"{file.stat().st_size / 1e9:.2f} GB, replay {' '.join(options)}: status {status}, "
            f"{time.perf_counter() - began:.1f} s, peak {usage.ru_maxrss / 1000:.0f} MB, "
            f"{'a' if b'%|' in errors else 'no'} progress bar"
        )


def crash(scratch: Path, _: int) -> None:
    """Kill whole runs that go at real time, and compare the last message with the kill."""
    losses = []
    for trial in range(5):
        folder = scratch / f"crash{trial}"
        words = ["nao-dialogue", "sim", "--no-console", "--record", folder]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(words, **pipes, bufsize=0, start_new_session=True) as run:
            answered = []
            while len(answered) < 2:
                run.stdin.write(b"hello\n")
                next(line for line in run.stdout if line.startswith(b"nao:"))
                answered.append(time.monotonic())
            time.sleep(2 + 0.09 * trial)
            os.killpg(run.pid, signal.SIGKILL)
            lived = time.monotonic() - answered[-1]
        answer = [step for step in dialogue_in(folder).steps if step.acts][1]
        with closing(Bag(folder)) as bag:
            end = max(entry.nanoseconds for entry in bag.entries(bag.topics)) / 1e9
        losses.append(lived - (end - answer.time))
    print(f"kill -9 lost {', '.join(f'{loss:.2f}' for loss in losses)} s")


def full(scratch: Path, _: int) -> None:
    """Record onto a file system of 80 kB, mounted where only this run sees it."""
    (disk := scratch / "disk").mkdir()
    script = (
        'mount -t tmpfs -o size=80k tmpfs "$0" && nao-dialogue "$@" --record "$0"'
        ' && nao-dialogue replay "$0"'
    )
    words = ["unshare", "-rm", "sh", "-c", script, disk, *SIMULATED, "--seed", "2", "--speed", "20"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    result, replay = done.stdout.splitlines()
    print(*(line for line in done.stderr.splitlines() if "recording" in line), sep="\n")
    print(f"full disk: completed {json.loads(result)['completed']}; what was kept: {replay}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (runs, large, crash, full)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--runs", type=int, default=20)
    arguments = parser.parse_args()
    for name in arguments.parts:
        with TemporaryDirectory() as folder:
            # As in an installed package, Python compiles each module only once.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ["PYTHONPYCACHEPREFIX"] = f"{folder}/compiled"
            os.environ["XDG_DATA_HOME"] = folder
            parts[name](Path(folder), arguments.runs)
