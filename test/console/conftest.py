"""A real graph and a real headless Chromium."""

import re
import shutil

import pytest

from dialogue_manager.resources import share

QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE_MS = 40_000


@pytest.fixture
def run(sim, tmp_path):
    """Start `sim` with its console, and with nothing on standard input."""

    def start(*arguments, speed=10):
        common = ("--json", "--speed", speed, "--record", tmp_path / "bags")
        running = sim(*common, *arguments, console=True)
        running.process.stdin.close()
        running.address = re.search(r"http://\S+", running.wait_for("http://").told)[0]
        return running

    return start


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
