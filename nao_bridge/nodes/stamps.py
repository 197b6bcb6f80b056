"""Headers for the standard sensor messages."""

from rclpy.node import Node
from std_msgs.msg import Header  # type: ignore[import-untyped]


def header(node: Node, frame: str) -> Header:
    """Return a header stamped with the node's time."""
    return Header(stamp=node.get_clock().now().to_msg(), frame_id=frame)
