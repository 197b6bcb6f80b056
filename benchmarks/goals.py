"""Goal-level commands against step-by-step ones, on random tables.

`study` uses the quick robot. `bridge` has the motion node's own classes do one errand a table on
the full simulator, camera included. `graph` runs the nodes, with a simulated user.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean
from threading import Event

import msgspec

from nao_bridge.robot.body import Body
from nao_bridge.robot.eyes import open_eye
from nao_bridge.robot.pilot import Pilot
from nao_bridge.robot.poses import read_poses
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.naoqi import VERSIONS, Naoqi
from nao_bridge.sim.world import World
from nao_bridge.study.analysis import compare
from nao_bridge.study.errand_robot import ErrandRobot
from nao_bridge.study.simulated_study import Design, simulate
from nao_bridge.study.tables import random_table
from nao_bridge.table import read_table


def study(options: argparse.Namespace) -> None:
    """Print the means of both conditions, and their ratios."""
    design = Design(parameters=options.parameters, baselines={}, goals=True, random_tables=True)
    results = compare(simulate(design, options.tables, options.seed, options.jobs))
    for metric in "completed", "wall_hits", "wrong_moves", "utterances", "O7", "O8", "O9":
        steps, goals = (results[metric].mean(name) or 0.0 for name in ("rules", "goals"))
        ratio = f"{goals / steps:.3f}" if steps else "-"
        print(f"{metric:12} steps {steps:8.3f}   goals {goals:8.3f}   ratio {ratio}")


def bridge(options: argparse.Namespace) -> None:
    """Print how the errands ended, and their time beside the quick robot's."""
    endings: Counter[str] = Counter()
    seconds, quick_seconds = [], []
    for seed in range(options.seed, options.seed + options.tables):
        table, random = random_table(read_table(), seed), Random(seed)
        name = random.choice(table.objects).name
        world = World(table, seed, options.drift)
        link = DirectLink(Naoqi(world, random.choice(list(VERSIONS))))
        eye = open_eye(link, table, "benchmark", options.markers, "4X4_250")
        body = Body(link, table, read_poses())
        pilot = Pilot(body, lambda _, eye=eye: eye.look(fresh=True).places, print)  # type: ignore[misc]
        pilot.begin(Event())
        outcome = pilot.perform(f"Do(Bring({name}))", Event(), lambda: None)
        end = world.state()
        endings[f"{outcome}, {'delivered' if name in end.delivered else 'not delivered'}"] += 1
        endings["wall hits"] += end.wall_hits
        quick = ErrandRobot(table, Random(seed))
        quick.begin(f"Bring({name})")
        while not quick.tick():
            pass
        seconds.append(world.time)
        quick_seconds.append(quick.time)
    print(dict(endings))
    print(f"mean seconds: {fmean(seconds):.1f}; the quick robot's: {fmean(quick_seconds):.1f}")


def graph(options: argparse.Namespace) -> None:
    """Print each run's result."""
    for seed in range(options.seed, options.seed + options.tables):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "table.yaml"
            file.write_bytes(msgspec.yaml.encode(random_table(read_table(), seed)))
            command = [Path(sys.executable).with_name("nao-dialogue"), "sim", "--json", "--goals"]
            command += ["--user", "simulated", "--no-console", "--no-record", "--table", file]
            command += ["--seed", seed, "--speed", options.speed]
            run = subprocess.run(list(map(str, command)), capture_output=True, check=True)
        result = json.loads(run.stdout)
        print(seed, {key: value for key, value in result.items() if key != "actions"}, flush=True)


def main() -> None:
    """Run one of the three."""
    parts = {part.__name__: part for part in (study, bridge, graph)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--parameters", help="study: learned ones, or 'priors'")
    parser.add_argument("--jobs", type=int, default=-1, help="study")
    parser.add_argument("--markers", choices=["aruco", "naomark"], default="aruco", help="bridge")
    parser.add_argument("--drift", type=float, default=1.0, help="bridge: true over expected")
    parser.add_argument("--speed", type=float, default=10.0, help="graph")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
