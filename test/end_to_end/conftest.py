import itertools
import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_msgs.msg import String

from nao_bridge.isolation import claim_namespace, ros_arguments

DOMAINS = itertools.cycle([40 + (os.getpid() + step) % 29 for step in range(29)])
PROGRAM = "import sys; from nao_bridge.cli.main import main; sys.exit(main())"


class Sim:
    """A running `nao-dialogue sim`, in a process group of its own as under a shell."""

    def __init__(self, domain, arguments, command):
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, command, "--no-console", *map(str, arguments)],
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
        ended = self.finish()
        assert ended.returncode == 0, ended.stderr
        return json.loads(ended.stdout)

    def close(self):
        with suppress(ProcessLookupError), self.process:
            os.killpg(self.process.pid, signal.SIGTERM)


class Outsider(Node):
    """Somebody's own rclpy program, which knows the topics but none of our code."""

    def __init__(self, context):
        super().__init__("outsider", context=context)
        self.received = {"action": [], "belief": []}
        for name, messages in self.received.items():
            self.create_subscription(
                String,
                f"/dialogue/{name}",
                lambda m, to=messages: to.append(json.loads(m.data)),
                100,
            )
        self.outputs = {
            name: self.create_publisher(String, f"/dialogue/{name}", 100)
            for name in ("state", "action")
        }
        self.spinner = SingleThreadedExecutor(context=context)
        self.spinner.add_node(self)

    def wait_until(self, condition):
        while not (found := condition()):
            self.spinner.spin_once(timeout_sec=0.05)
        return found

    def join(self):
        """Wait for the whole graph, and until the manager's messages arrive."""
        for name, output in self.outputs.items():
            self.wait_until(partial(self._has_matched, f"/dialogue/{name}", output))
        while not self.received["belief"]:
            self.send("state", {"variables": {"outsider": "here"}})
            self.spinner.spin_once(timeout_sec=0.2)

    def send(self, topic, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self.outputs[topic].publish(String(data=text))

    def ask(self, variables, expected):
        self.send("state", {"variables": variables})
        actions = self.received["action"]
        return self.wait_until(lambda: [a for a in actions if a.get("action") == expected])[-1]

    def _has_matched(self, topic, output):
        everyone = {"simulator", "motion", "perception", "voice", "nlu", "manager", "terminal"}
        found = everyone <= set(self.get_node_names())
        return found and output.get_subscription_count() >= self.count_subscribers(topic)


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

        def start(*arguments, command="sim"):
            running = Sim(ros_domain, arguments, command)
            stack.callback(running.close)
            return running

        yield start


@pytest.fixture
def outsider(ros_domain):
    context = rclpy.Context()
    rclpy.init(args=ros_arguments("/"), context=context, domain_id=ros_domain)
    node = Outsider(context)
    yield node
    node.destroy_node()
    context.shutdown()
