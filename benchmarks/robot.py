"""How soon a head touch reaches stopMove, and what many starts and stops leave behind.

The simulated Nao is served from this process, and `nao-dialogue robot` drives it.
"""

import argparse
import os
import signal
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from random import Random

import psutil

from nao_bridge.sim.faults import FAULTS, schedule
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table

STOPS = (None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP)  # None ends the input


def start(url: str) -> subprocess.Popen[str]:
    """Start the graph, and wait until it is ready."""
    command = ["nao-dialogue", "robot", url, "--no-console", "--no-record"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    run = subprocess.Popen(command, text=True, **pipes)
    wait_for(run, "ready")
    return run


def wait_for(run: subprocess.Popen[str], text: str) -> None:
    """Read the transcript up to some words."""
    if not any(text in line for line in run.stdout):
        raise SystemExit(run.stderr.read())


def turn(run: subprocess.Popen[str], world: World) -> None:
    """Have the robot turn, and wait until it does."""
    print("turn around", file=run.stdin, flush=True)
    deadline = time.monotonic() + 30
    while not world.gait.sway:
        if time.monotonic() > deadline:
            raise SystemExit(f"the robot did not turn: {run.communicate()}")
        time.sleep(0.002)


def touches(count: int) -> None:
    """Time from ALMemory's event to the robot's receiving stopMove."""
    naoqi, received = Naoqi(World(read_table())), SimpleQueue()
    stop = naoqi.world.gait.stop
    naoqi.world.gait.stop = lambda now: (received.put(time.perf_counter()), stop(now))[1]
    delays = []
    with closing(Server(naoqi, speed=4)) as server:
        run = start(server.url)
        for _ in range(count):
            turn(run, naoqi.world)
            while not received.empty():
                received.get()
            touched = time.perf_counter()
            naoqi.call(FAULTS["head-touch"], naoqi)
            delays.append((received.get() - touched) * 1000)
            wait_for(run, "Stopped")
        run.communicate()
    print(f"{count} touches: median {statistics.median(delays):.1f} ms, worst {max(delays):.1f} ms")


def starts(count: int) -> None:
    """Start and stop the graph, half of the time in mid-walk."""
    naoqi, random, problems = Naoqi(World(read_table())), Random(0), []
    with closing(Server(naoqi, speed=20)) as server, tempfile.TemporaryDirectory() as scratch:
        os.environ["TMPDIR"] = scratch
        for number in range(count):
            naoqi.world.gait.pose = naoqi.world.table.start  # as a person would before each run
            naoqi.call(schedule, naoqi, ["life"])
            run = start(server.url)
            nodes = psutil.Process(run.pid).children()
            files = {Path(file.path) for node in nodes for file in node.open_files()}
            segments = [f for f in files if f.match("/dev/shm/*") and "port" not in f.name]
            if random.random() < 0.5:
                turn(run, naoqi.world)
            if stop := STOPS[number % len(STOPS)]:
                run.send_signal(stop)
            _, errors = run.communicate()
            left = {
                "exit status": run.returncode,
                "errors": errors,
                "processes": [node for node in nodes if node.is_running()],
                "camera handles": naoqi.services["ALVideoDevice"].getSubscribers(),
                "files": [*Path(scratch).iterdir(), *filter(Path.exists, segments)],
                "motors on": naoqi.world.motors.stiff,
            }
            problems += [(number, kind, found) for kind, found in left.items() if found]
    print(f"{count} starts and stops left behind: {problems or 'nothing'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["touches", "starts"])
    parser.add_argument("--count", type=int, default=50)
    options = parser.parse_args()
    {"touches": touches, "starts": starts}[options.what](options.count)
