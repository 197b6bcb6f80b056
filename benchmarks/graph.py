"""Measures the node graph: time until ready, memory, and the delay from utterance to action.

Run `python benchmarks/graph.py` on a quiet machine, with no other run in the ROS domain.
"""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from nao_bridge.isolation import ros_arguments, ros_environment

STARTS = 5
TURNS = 200
PAUSE = 0.1
DISCOVERY = 2.0  # for this process to be found by the graph
UTTERANCES = (
    {"turn left a little": 0.9, "turn left": 0.05},
    {"stop": 0.95},
    {"what do you see": 0.9, "do you see it": 0.05},
    {"turn right a little": 0.9, "turn right": 0.05},
    {"stop": 0.95},
    {"do you see the red object": 0.95},
)


@contextmanager
def sim(*options: str) -> Iterator[tuple[subprocess.Popen[str], float]]:
    """Yield a run that is ready, and the seconds that it took."""
    began = time.perf_counter()
    command = ["nao-dialogue", "sim", "--no-console", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        try:
            if "ready" not in run.stdout.readline():
                sys.exit("the graph did not start")
            os.set_blocking(run.stdout.fileno(), False)
            yield run, time.perf_counter() - began
        finally:
            run.terminate()
            run.wait()


def discard_output(run: subprocess.Popen[str]) -> None:
    """Empty a run's pipe, so that its terminal node never waits for a reader."""
    run.stdout.buffer.read()


def ready_seconds() -> list[float]:
    """Time the largest graph from the command to its first line."""
    times = []
    for _ in range(STARTS):
        with sim("--user", "simulated") as (_, seconds):
            times.append(seconds)
    return times


def peak_megabytes() -> dict[str, float]:
    """Return each process's largest resident size over a whole task."""
    peaks: dict[str, float] = {}
    with sim("--user", "simulated", "--seed", "1", "--speed", "20") as (run, _):
        command = psutil.Process(run.pid)
        processes = {each.name(): each for each in (command, *command.children(recursive=True))}
        while run.poll() is None:
            discard_output(run)
            for name, process in processes.items():
                try:
                    peaks[name] = max(peaks.get(name, 0), process.memory_info().rss / 1e6)
                except psutil.NoSuchProcess:  # noqa: PERF203
                    break
            time.sleep(PAUSE)
    return peaks


def delays_ms(scale: int) -> list[float]:
    """Time utterances from outside the graph, while the robot moves, speaks and looks."""
    import rclpy
    from std_msgs.msg import String

    rclpy.init(args=ros_arguments("/"))
    node = rclpy.create_node("benchmark")
    sent: dict[int, float] = {}
    delays: dict[int, float] = {}

    def note(message: String) -> None:
        arrived, cause = time.perf_counter(), json.loads(message.data)["cause"]
        if cause and cause["source"] == "benchmark":
            delays.setdefault(cause["seq"], 1000 * (arrived - sent[cause["seq"]]))

    node.create_subscription(String, "dialogue/action", note, 100)
    output = node.create_publisher(String, "dialogue/state", 100)
    with sim() as (run, _):
        time.sleep(DISCOVERY)
        for seq, nbest in zip(range(3 * TURNS * scale), itertools.cycle(UTTERANCES)):
            observation = {"variables": {"u_u": nbest}, "source": "benchmark", "seq": seq}
            sent[seq] = time.perf_counter()
            output.publish(String(data=json.dumps(observation)))
            while (left := sent[seq] + PAUSE / scale - time.perf_counter()) > 0:
                rclpy.spin_once(node, timeout_sec=left)
            discard_output(run)
            if len(delays) >= TURNS * scale:
                break
    node.destroy_node()
    rclpy.shutdown()
    print(f"{len(delays)} of {len(sent)} utterances got an action")
    return list(delays.values())


def main() -> None:
    """Print the three figures."""
    os.environ.update(ros_environment(os.environ))
    times = ready_seconds()
    print(f"ready: median {statistics.median(times):.2f} s, worst of {STARTS} {max(times):.2f} s")
    peaks = peak_megabytes()
    parts = ", ".join(f"{name} {size:.0f}" for name, size in peaks.items())
    print(f"memory: {sum(peaks.values()):.0f} MB of summed peak RSS ({parts})")
    for scale in 1, 10:
        centiles = statistics.quantiles(delays_ms(scale), n=100)
        delay = f"median {centiles[49]:.1f} ms, 95th percentile {centiles[94]:.1f} ms"
        print(f"utterance to action, at {scale / PAUSE:.0f} a second: {delay}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        main()
