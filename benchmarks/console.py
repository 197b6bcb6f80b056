"""Measures the console: start-up, memory, the delay to the screen, and what stalled tabs cost.

It needs Chromium on the PATH, and a machine that is otherwise quiet.
"""

import base64
import os
import re
import shutil
import signal
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Page, sync_playwright

STARTS, UTTERANCES, STALLED_TABS = 3, 60, 8
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
# From Enter until the turn is in the page, and until the frame that holds it has been drawn.
TIMED = """(text) => new Promise((resolve) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
        if (!lines.lastChild.querySelector(".user")) return;
        observer.disconnect();
        const built = performance.now() - began;
        requestAnimationFrame(() => setTimeout(() => resolve([built, performance.now() - began])));
    });
    observer.observe(lines, { childList: true });
    utterance.value = text;
    composer.requestSubmit();
})"""


@contextmanager
def graph() -> Iterator[tuple[psutil.Process, str, float]]:
    """Yield a run at real speed, its console's address, and the seconds until it was ready."""
    began = time.monotonic()
    command = ["nao-dialogue", "sim", "--no-record"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        try:
            told = ""
            while not ("Nao is ready" in told and (address := re.search(r"http://\S+", told))):
                told += next(run.stdout)
            yield psutil.Process(run.pid), address[0], time.monotonic() - began
        finally:
            run.send_signal(signal.SIGINT)
            run.communicate()


def stalled_tab(address: str) -> socket.socket:
    """Open the console's socket, and never read from it."""
    url, key = urlsplit(address), base64.b64encode(os.urandom(16)).decode()
    tab = socket.create_connection((url.hostname, url.port))
    tab.sendall(
        f"GET /socket?{url.query} HTTP/1.1\r\nHost: {url.netloc}\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\n"
        "Sec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert tab.recv(12) == b"HTTP/1.1 101"
    return tab


def megabytes(run: psutil.Process) -> str:
    """Describe the console's memory, and that of the whole run."""
    (console,) = (node.memory_full_info() for node in run.children() if node.name() == "console")
    total = sum(each.memory_info().rss for each in (run, *run.children()))
    own = f"console RSS {console.rss / 1e6:.0f} MB (PSS {console.pss / 1e6:.0f})"
    return f"{own}, summed RSS {total / 1e6:.0f} MB"


def delays(page: Page, scale: int = 1) -> str:
    """Keep the robot turning and talking, and describe how long each turn takes to show."""
    times = []
    for number in range(UTTERANCES * scale):
        text = ("turn left", "what do you see", "turn right (0.7); turn left (0.1)")[number % 3]
        times.append(page.evaluate(TIMED, text))
        page.wait_for_timeout(250 / scale)
    parts = []
    for name, series in zip(("in the page", "drawn"), zip(*times, strict=True), strict=True):
        median, high = statistics.median(series), statistics.quantiles(series, n=20)[-1]
        parts.append(f"{name} {median:.0f} / {high:.0f} / {max(series):.0f} ms")
    return f"{', '.join(parts)} (median / 95th percentile / worst)"


def main() -> None:
    """Print the figures."""
    print(f"Load before: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    for _ in range(STARTS):
        with graph() as (run, _, seconds):
            print(f"Ready in {seconds:.1f} s (target 5 s); no tab: {megabytes(run)}")
    with sync_playwright() as driver, graph() as (run, address, _), ExitStack() as stack:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.get_by_text("Ready").wait_for()
        print(f"Enter to answer (target 100 ms): {delays(page)}\n  {megabytes(run)}")
        for _ in range(STALLED_TABS):
            stack.enter_context(stalled_tab(address))
        print(f"With {STALLED_TABS} stalled tabs: {delays(page)}\n  {megabytes(run)}")
        print(f"Ten times as many, a tenth as far apart: {delays(page, 10)}\n  {megabytes(run)}")


if __name__ == "__main__":
    main()
