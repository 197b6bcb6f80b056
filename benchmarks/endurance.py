"""Talks to the default graph through its console for 30 minutes, and watches each process grow."""

import argparse
import asyncio
import itertools
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time

import psutil
from tornado.websocket import WebSocketClientConnection, websocket_connect

PAUSE = 3
UTTERANCES = (
    "turn left",
    "what do you see",
    "walk forward a little",
    "turn right (0.5); turn left (0.2)",
    "yes",
    "stop",
    "do you see the red object",
    "go back a little",
    "pick it up",
    "mumble {number} (0.4); turn right (0.1)",  # never the same, in case anything caches phrases
)
Sample = dict[str, tuple[float, int]]


def sample(run: psutil.Process) -> Sample:
    """Return each process's resident megabytes and open files."""
    return {
        f"{each.name()} ({each.pid})": (each.memory_info().rss / 1e6, each.num_fds())
        for each in (run, *run.children())
    }


async def acknowledge(tab: WebSocketClientConnection) -> None:
    """Ask for one batch after another, as the page does."""
    while (message := await tab.read_message()) is not None:
        if isinstance(message, str):
            await tab.write_message("next")


async def talk(run: psutil.Process, address: str, minutes: int) -> list[Sample]:
    """Say something every few seconds, and return a sample for each minute from 0."""
    tab = await websocket_connect(address.replace("http", "ws", 1).replace("/?", "/socket?"))
    reader = asyncio.create_task(acknowledge(tab))
    began, samples = time.monotonic(), []
    for number, text in enumerate(itertools.cycle(UTTERANCES)):
        if time.monotonic() - began >= 60 * len(samples):
            samples.append(sample(run))
            print(f"minute {len(samples) - 1}: {samples[-1]}", file=sys.stderr)
        if len(samples) > minutes:
            break
        await tab.write_message(json.dumps({"kind": "say", "text": text.format(number=number)}))
        await asyncio.sleep(PAUSE)
    reader.cancel()
    return samples


def main() -> None:
    """Print the growth from the end of the first sixth to the end."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=30)
    minutes = parser.parse_args().minutes
    command, pipe = ["nao-dialogue", "sim"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as run:
        told, lines = "", []
        while not ("Nao is ready" in told and (address := re.search(r"http://\S+", told))):
            told += next(run.stdout)
        reader = threading.Thread(target=lines.extend, args=[run.stdout])
        reader.start()
        try:
            samples = asyncio.run(talk(psutil.Process(run.pid), address[0], minutes))
        finally:
            run.send_signal(signal.SIGINT)
            reader.join()
    print(f"{len(lines)} lines of transcript; from minute {minutes // 6} to {minutes}:")
    for name, (size, files) in samples[minutes // 6].items():
        later, later_files = samples[-1][name]
        print(f"{name}: {size:.1f} MB, {later - size:+.1f}; {files} files, {later_files - files:+}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        main()
