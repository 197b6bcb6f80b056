"""Time and memory of the rule engine, beside pgmpy's variable elimination on the same networks.

A turn of ours applies the rules, updates the network, decides, and returns every marginal. pgmpy
is handed the finished network and only returns the same marginals. Each row runs in a new process.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

import psutil
import workloads
from workloads import Step, Workload

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import LimitError

BASELINE_TURNS = 5
COMMANDS = (
    *("walk forward", "go back", "turn left", "turn right", "turn left a little", "turn around"),
    *("pick up the red object", "pick it up", "release the object", "do it again", "stop"),
    *("what do you see", "do you see the blue object", "yes", "no", "hello"),
)
SIZED = {
    "{}-best list": (workloads.n_best, 50),
    "{} rules on one variable": (workloads.many_rules, 500),
    "{} uncertain rules at once": (workloads.many_votes, 500),
    "{} uncertain objects": (workloads.objects, 30),
    "{} objects and a prediction": (workloads.predicted_objects, 30),
}
START_UP = """
import time
start = time.perf_counter()
from dialogue_manager import DialogueSystem
DialogueSystem.load("nao")
elapsed = time.perf_counter() - start
import psutil
print(f"Import and load: {elapsed:.2f} s, {psutil.Process().memory_info().rss / 1e6:.0f} MB")
"""


def nao_step(random: Random) -> Step:
    """Return a 3-best list of commands with new scores, or now and then news from the robot."""
    if random.random() < 0.25:
        seen = {random.choice(["[RedObj]", "[BlueObj]"]): random.uniform(0.6, 0.9), "[]": 0.1}
        return Step({"motion": random.choice(["true", "false"]), "perceived": seen}, {})
    scores = (random.uniform(0.3, 0.7), random.uniform(0.05, 0.2), random.uniform(0.02, 0.1))
    return Step({"u_u": dict(zip(random.sample(COMMANDS, 3), scores, strict=True))}, {})


def load(make: Callable[[], Workload] | None) -> tuple[DialogueSystem, Callable[[Random], Step]]:
    """Start a generated domain, or else the Nao domain."""
    if make is None:
        return DialogueSystem.load("nao"), nao_step
    sections, step = make()
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "domain.xml").write_text(f"<domain>{sections}</domain>")
        return DialogueSystem.load(folder), step


def baseline(system: DialogueSystem) -> tuple[float, float]:
    """Return pgmpy's time for every marginal, and its largest difference from ours."""
    warnings.filterwarnings("ignore", category=FutureWarning, module="pgmpy")
    from pgmpy.inference import VariableElimination

    network, beliefs = system.to_pgmpy(), system.beliefs()
    start = time.perf_counter()
    inference = VariableElimination(network)
    factors = {name: inference.query([name], show_progress=False) for name in beliefs}
    elapsed = time.perf_counter() - start
    return elapsed, max(
        workloads.error(beliefs[name], dict(zip(f.state_names[name], f.values, strict=True)))
        for name, f in factors.items()
    )


def measure(make: Callable[[], Workload] | None, turns: int) -> str:
    """Return the cells of one row."""
    (system, step), random = load(make), Random(0)
    times, errors, sizes = [], [], []
    for turn in range(1, turns + 1):
        observation, answer = step(random)
        start = time.perf_counter()
        try:
            system.observe(observation)
        except LimitError as error:
            return f"refused after {1000 * (time.perf_counter() - start):.0f} ms: {error}"
        beliefs = system.beliefs()
        times.append(1000 * (time.perf_counter() - start))
        if answer:
            errors.append(workloads.error(beliefs["answer"], answer))
        if turn in (turns // 5, turns // 2, turns):
            sizes.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
    theirs = []
    for _ in range(BASELINE_TURNS):
        system.observe(step(random).observation)
        theirs.append(baseline(system))
    cells = (
        *(f"{each:.1f}" for each in (times[0], statistics.median(times), max(times[1:]))),
        f"{1000 * statistics.median(elapsed for elapsed, _ in theirs):.1f}",
        f"{max(difference for _, difference in theirs):.0e}",
        f"{max(errors):.0e}" if errors else "-",
        ", ".join(sizes),
    )
    return " | ".join(cells)


def main() -> None:
    """Print a table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=1, help="multiply every size by this")
    scale = parser.parse_args().scale
    subprocess.run([sys.executable, "-c", START_UP], check=True)
    rows = {
        "Nao domain": (None, 1000),
        **{
            title.format(size * scale): (partial(make, size * scale), max(100 // scale, 5))
            for title, (make, size) in SIZED.items()
        },
        f"{5000 * scale:,} turns": (workloads.long_dialogue, 5000 * scale),
    }
    print(
        "| Workload | First turn, ms | Median | Slowest later | pgmpy median | Off pgmpy "
        "| Off closed form | MB at 20%, 50%, 100% of turns |\n" + "|---" * 8 + "|"
    )
    for title, arguments in rows.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(f"| {title} | {process.submit(measure, *arguments).result()} |", flush=True)


if __name__ == "__main__":
    main()
