"""Runs the task with the simulated user on the whole node graph, for a range of seeds."""

import argparse
import json
import os
import subprocess
import tempfile
import time

TIME_LIMIT = 60


def completes(seed: int) -> bool:
    """Run one seed and print its line."""
    options = [
        "--user",
        "simulated",
        "--seed",
        str(seed),
        "--speed",
        "20",
        "--no-console",
        "--json",
    ]
    began = time.perf_counter()
    command = ["timeout", str(TIME_LIMIT), "nao-dialogue", "sim", *options]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    report = f"seed {seed:2}: {time.perf_counter() - began:4.1f} s"
    if run.returncode:
        print(f"{report}, exit status {run.returncode}: {run.stderr.splitlines()[-1:]}", flush=True)
        return False
    result = json.loads(run.stdout)
    figures = ("completed", "user_turns", "system_turns", "wall_hits")
    print(report, *(f"{name} {result[name]}" for name in figures), sep=", ", flush=True)
    return result["completed"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, nargs="?", default=1)
    parser.add_argument("last", type=int, nargs="?", default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        outcomes = [completes(seed) for seed in range(arguments.first, arguments.last + 1)]
    print(f"{sum(outcomes)} of {len(outcomes)} completed within {TIME_LIMIT} s")
