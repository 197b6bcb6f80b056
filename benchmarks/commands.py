"""Times each command at its usual size and at ten times that, start-up included."""

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import msgspec
from workloads import many_rules

from dialogue_manager.resources import share
from nao_bridge.cli.main import COMMANDS, SUBCOMMANDS

TURNS = 70
WORDS = ("turn left", "what do you see", "turn right {} degrees", "hello", "mumble number {}")
Job = tuple[str, list[object], str]


def run(arguments: list[object], typed: str = "", folder: str | None = None) -> tuple[float, float]:
    """Return a command's seconds, and the peak megabytes of its largest process."""
    with tempfile.TemporaryFile("w+") as lines, tempfile.TemporaryFile("w+") as told:
        print(typed, file=lines, flush=True)
        lines.seek(0)
        began, command = time.perf_counter(), ["nao-dialogue", *map(str, arguments)]
        child = subprocess.Popen(command, stdin=lines, stdout=told, stderr=told, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            told.seek(0)
            raise SystemExit(f"{command[:4]} failed: {told.read()[-500:]}")
    return time.perf_counter() - began, usage.ru_maxrss / 1e3


def jobs(scale: int, folder: Path, corpus: Path | None, sounds: Path | None) -> Iterator[Job]:
    """Yield a label, the arguments and what is typed. A job may read what an earlier one wrote."""
    numbered = zip(range(TURNS * scale), itertools.cycle(WORDS))
    words = [text.format(number % 90 + 1) for number, text in numbered]
    script, domain, examples = (folder / name for name in ("script.txt", "d.xml", "d.test.yaml"))
    script.write_text("\n".join(words), "utf-8")
    domain.write_text(f"<domain>{many_rules(50 * scale).sections}</domain>", "utf-8")
    tests = msgspec.yaml.decode((share() / "domains/nao/dialogues.test.yaml").read_bytes())
    chosen = zip(range(20 * scale), itertools.cycle(tests["dialogues"]))
    tests["dialogues"] = [each | {"name": str(number)} for number, each in chosen]
    examples.write_bytes(msgspec.yaml.encode(tests))

    yield f"chat, {TURNS} turns", ["chat", "nao"], "\n".join(words)
    yield "check, 50 rules", ["check", domain], ""
    yield "test, 20 dialogues", ["test", "nao", examples], ""
    simulation = ["sim", "--no-console", "--speed", 50, "--record", folder / "runs"]
    yield f"sim --speed 50, {TURNS} lines", [*simulation, "--script", script], ""
    (bag,) = (folder / "runs").iterdir()
    yield "replay of that", ["replay", bag], ""
    exported = folder / "run.xml"
    yield "export of that", ["export", bag, "--format", "opendial", "--out", exported], ""
    yield "import of that", ["import", exported, "--record", folder / "imported"], ""
    for label, option, size in (
        ("evaluate study", "participants", 37),
        ("evaluate referring", "dialogues", 1000),
        ("learn referring", "episodes", 5000),
        ("learn reinforcement --runs 1", "episodes", 30),
    ):
        yield f"{label}, {size:,} {option}", [*label.split(), f"--{option}", size * scale], ""
    for name in ("wizard", "factored", "recogniser") if corpus else ():
        out = folder / f"{name}.out"
        yield f"learn {name}, the corpus", ["learn", name, *[corpus] * scale, "--out", out], ""
    if sounds:
        files = sorted(sounds.glob("*.wav"))[-10 * scale :]
        yield "transcribe, 10 files", ["transcribe", *files], ""


def absolute(path: str) -> Path:
    """Commands run in a scratch folder, since some write their results where they run."""
    return Path(path).resolve()


def main() -> None:
    """Print the slowest `--help`, and a table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, help="a folder of a wizard's dialogues")
    parser.add_argument("--sounds", type=absolute, help="a folder of 100 or more spoken commands")
    options = parser.parse_args()
    names = [[], *([name] for name in COMMANDS)]
    names += [[name, second] for name, seconds in SUBCOMMANDS.items() for second in seconds]
    helps = [(median(run([*name, "--help"])[0] for _ in range(5)), name) for name in names]
    print("slowest --help: {:.3f} s, {}".format(*max(helps)))
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        os.environ["XDG_DATA_HOME"] = small
        sizes = (
            jobs(scale, Path(folder), options.corpus, options.sounds)
            for scale, folder in ((1, small), (10, large))
        )
        for pair in zip(*sizes, strict=True):
            cells = ("{:.1f} s, {:.0f} MB".format(*run(*job[1:], small)) for job in pair)
            print(f"| {pair[0][0]} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
