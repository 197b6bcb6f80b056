"""Sends itself one message, to show `doctor` that ROS works."""

import os
from importlib import import_module
from importlib.util import find_spec

import rclpy
from rclpy.utilities import get_rmw_implementation_identifier
from std_msgs.msg import String  # type: ignore[import-untyped]

PACKAGES = ("diagnostic", "geometry", "nav", "rosgraph", "sensor", "visualization")


def main() -> None:
    """Print what is installed, once a message has come through."""
    for package in PACKAGES:
        import_module(f"{package}_msgs.msg")
    rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
    node, heard = rclpy.create_node("doctor"), list[String]()
    node.create_subscription(String, "~/echo", heard.append, 1)
    output = node.create_publisher(String, "~/echo", 1)
    while not heard:
        output.publish(String())
        rclpy.spin_once(node, timeout_sec=0.1)
    node.destroy_node()
    rclpy.shutdown()
    transforms = "with" if find_spec("tf2_msgs") else "without"
    source = os.environ.get("ROS_DISTRO", "wheels")
    print(f"{source}, {get_rmw_implementation_identifier()}, {transforms} tf2_msgs")


if __name__ == "__main__":
    main()
