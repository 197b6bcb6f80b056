import json
from functools import partial

import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_msgs.msg import String

from nao_bridge.isolation import ros_arguments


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
def outsider(ros_domain):
    context = rclpy.Context()
    rclpy.init(args=ros_arguments("/"), context=context, domain_id=ros_domain)
    node = Outsider(context)
    yield node
    node.destroy_node()
    context.shutdown()
