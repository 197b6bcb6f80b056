"""Mean time a step on seven of OpenDial's dialogues, against times recorded from Java OpenDial.

Each case runs in a new process. Its first dialogue is timed alone. Every warm repeat is a newly
loaded system, with the input probabilities varied so that no whole answer can be cached.
"""

import argparse
import json
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

from dialogue_manager import DialogueSystem

WARM_UP = 10
REPEATS = 50
# Milliseconds a step for OpenDial 1.4 on two cores: first dialogue, and fully warm JVM.
OPENDIAL = {
    "flight_junit1": (38, 3.1),
    "demo_junit": (103, 29),
    "sigdial_moves": (127, 33),
    "refres_junit_resolution": (41, 4.5),
    "planning2_h3_unsure": (122, 7.3),
    "steps_fixed_repeat": (29, 0.4),
    "steps_params_clear": (60, 5.0),
}


def dialogue(domain: Path, steps: list[dict], random: Random | None) -> float:
    """Return the mean milliseconds a step."""

    def varied(table: dict[str, float]) -> dict[str, float]:
        return {value: p * (random.uniform(0.9, 1) if random else 1) for value, p in table.items()}

    system, elapsed = DialogueSystem.load(domain), 0.0
    for step in steps:
        if "user" in step:
            apply, content = system.hear, varied(step["user"])
        else:
            apply, content = system.observe, {k: varied(v) for k, v in step["set"].items()}
        start = time.perf_counter()
        apply(content)
        elapsed += time.perf_counter() - start
    return 1000 * elapsed / len(steps)


def measure(folder: Path, name: str) -> tuple[float, float]:
    """Return the times of a case's first dialogue and of its warm ones."""
    case = json.loads((folder / "cases" / f"{name}.json").read_text(encoding="utf-8"))
    domain, random = folder / case["domain"], Random(0)
    first = dialogue(domain, case["steps"], None)
    repeats = [dialogue(domain, case["steps"], random) for _ in range(WARM_UP + REPEATS)]
    return first, statistics.mean(repeats[WARM_UP:])


def main() -> None:
    """Print a table."""
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).resolve().parents[2] / "shared" / "opendial"
    parser.add_argument("folder", type=Path, nargs="?", default=default, help="holds cases/")
    folder = parser.parse_args().folder
    if not (folder / "cases").is_dir():
        parser.error(f"{folder} has no cases/")
    print("| Case | First, ms | Speed-up | Warm, ms | Speed-up |\n" + "|---" * 5 + "|")
    ratios = []
    for name, (their_first, their_warm) in OPENDIAL.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            first, warm = process.submit(measure, folder, name).result()
        ratios.append((their_first / first, their_warm / warm))
        print(
            f"| {name} | {first:.2f} | {ratios[-1][0]:.1f}x | {warm:.2f} | {ratios[-1][1]:.1f}x |"
        )
    first, warm = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print(f"| Geometric mean | | {first:.1f}x | | {warm:.1f}x |")


if __name__ == "__main__":
    main()
