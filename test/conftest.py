import itertools
import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

from nao_bridge.isolation import claim_namespace

# Set before any node starts, so that no test's traffic leaves this machine.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
# Nor may a test meet a run of yours. Those that start a whole graph take a domain each.
os.environ["ROS_DOMAIN_ID"] = "5"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DOMAINS = itertools.cycle([40 + (os.getpid() + step) % 29 for step in range(29)])
PROGRAM = "import sys; from nao_bridge.cli.main import main; sys.exit(main())"


class Sim:
    """A running `nao-dialogue sim`, in a process group of its own as under a shell."""

    def __init__(self, domain, arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, *map(str, arguments)],
            env=os.environ | {"ROS_DOMAIN_ID": str(domain)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.story = self.process.stderr if "--json" in arguments else self.process.stdout
        self.told = ""

    def wait_for(self, text):
        for line in self.story:
            self.told += line
            if text in line:
                return self
        pytest.fail(f"the run ended without '{text}':\n{self.told}{self.process.stderr.read()}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def nodes(self):
        return {child.name(): child for child in psutil.Process(self.process.pid).children()}

    def shared_memory(self):
        """The Fast DDS segments that are this run's alone, unlike its ports."""
        files = {Path(file.path) for node in self.nodes().values() for file in node.open_files()}
        return {path for path in files if path.match("/dev/shm/*") and "port" not in path.name}

    def finish(self):
        """End the input, and return all output once every process has closed its pipes."""
        self.process.stdin.close()
        self.told += self.story.read()
        output, errors = (
            self.told if pipe is self.story else pipe.read()
            for pipe in (self.process.stdout, self.process.stderr)
        )
        return subprocess.CompletedProcess(self.process.args, self.process.wait(), output, errors)

    def result(self):
        return json.loads(self.output())

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self

    def output(self):
        """Return standard output, once the run has ended well."""
        ended = self.finish()
        assert ended.returncode == 0, ended.stderr
        assert "Traceback" not in ended.stderr
        return ended.stdout

    def close(self):
        print(self.told)  # shown if the test failed, which after a timeout is the only clue
        with suppress(ProcessLookupError), self.process:
            os.killpg(self.process.pid, signal.SIGTERM)


@pytest.fixture
def ros_domain():
    for domain in DOMAINS:
        with claim_namespace({"ROS_DOMAIN_ID": str(domain)}) as namespace:
            if namespace == "/":
                return domain
    return None


@pytest.fixture
def sim(ros_domain):
    with ExitStack() as stack:

        def start(*arguments, command="sim", console=False):
            running = Sim(ros_domain, [command, *["--no-console"] * (not console), *arguments])
            stack.callback(running.close)
            return running

        yield start


@pytest.fixture(scope="session", autouse=True)
def data_home(tmp_path_factory):
    """Keep the tests' recordings out of the user's own."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def shared():
    """Find outside test data, which is kept beside the checkout; skip the test without it."""

    def find(name):
        path = Path(__file__).parents[2] / "shared" / name
        if not path.exists():
            pytest.skip(f"the outside test data ../shared/{name} is absent")
        return path

    return find


@pytest.fixture(scope="session")
def lacking():
    """Skip a test for want of a system package or a model. In CI, which has them all, fail it."""
    is_ci = os.environ.get("NAO_DIALOGUE_NO_SKIPS") or os.environ.get("CI")
    return pytest.fail if is_ci else pytest.skip


# What a voice has said shapes its next words, so no module shares one with another.
@pytest.fixture(scope="module")
def speak(lacking):
    """Return a synthetic voice that no calibration was fitted on, once Moonshine is there too."""
    from dialogue_manager.speech import hub, moonshine
    from nao_bridge.sim.voices import Voice

    try:
        hub.fetch(moonshine.REPOSITORY, moonshine.REVISION, moonshine.FILES)
        return Voice("john").say_again
    except hub.ModelError as error:
        return lacking(str(error))
