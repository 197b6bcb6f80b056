"""A real graph and a real headless Chromium."""

import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from dialogue_manager.resources import share
from nao_bridge.isolation import claim_namespace

PROGRAM = "import sys; from nao_bridge.cli.main import main; sys.exit(main())"
DOMAINS = itertools.cycle([130 + (os.getpid() + step) % 20 for step in range(20)])
QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE_MS = 40_000


class Run:
    """`nao-dialogue sim` with its console, and with nothing on standard input."""

    def __init__(self, arguments):
        for domain in DOMAINS:
            with claim_namespace({"ROS_DOMAIN_ID": str(domain)}) as namespace:
                if namespace == "/":
                    break
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, "sim", "--json", *map(str, arguments)],
            env=os.environ | {"ROS_DOMAIN_ID": str(domain)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.told = ""

    def wait_for(self, pattern):
        for line in self.process.stderr:
            self.told += line
            if found := re.search(pattern, line):
                return found[0]
        pytest.fail(f"the run ended without '{pattern}':\n{self.told}")

    def finish(self, *, interrupt=True):
        """Return standard output, once the run has ended well."""
        if interrupt:
            self.process.send_signal(signal.SIGINT)
        self.told += self.process.stderr.read()
        output = self.process.stdout.read()
        assert self.process.wait() == 0, self.told
        assert "Traceback" not in self.told
        return output

    def close(self):
        with suppress(ProcessLookupError), self.process:
            os.killpg(self.process.pid, signal.SIGTERM)


@pytest.fixture
def run(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, speed=10):
            running = Run(("--speed", speed, "--record", tmp_path / "bags", *arguments))
            stack.callback(running.close)
            running.address = running.wait_for(r"http://\S+")
            return running

        yield start


@pytest.fixture
def own_domain(tmp_path):
    return shutil.copytree(share() / "domains" / "nao", tmp_path / "nao")


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """The file that Chromium plays, over and over, whenever a page opens the microphone."""
    return tmp_path_factory.mktemp("microphone") / "speech.wav"


@pytest.fixture(scope="module")
def browser(microphone, lacking):
    from playwright.sync_api import expect, sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        lacking("the browser tests need Chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    fake = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=[*QUIET, *fake])


@pytest.fixture
def espeak(lacking):
    return shutil.which("espeak-ng") or lacking("the robot's voice needs espeak-ng on the PATH")


@pytest.fixture
def tab(browser):
    """Open a tab. A script's error, or a request to any other host, fails the test."""
    context = browser.new_context(
        viewport={"width": 1440, "height": 900}, permissions=["microphone"]
    )
    context.set_default_timeout(PATIENCE_MS)
    errors, requests = [], []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("request", lambda request: requests.append(request.url))

    def open_tab(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert not errors
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
