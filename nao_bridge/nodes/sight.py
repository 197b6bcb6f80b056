"""What the two nodes that look at the table have in common."""

from contextlib import closing
from typing import TypeVar

from std_msgs.msg import Header  # type: ignore[import-untyped]

from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.settings import Settings
from nao_bridge.robot.eyes import Eye, Markers, open_eye
from nao_bridge.robot.link import Link
from nao_bridge.table import Table


class SightSettings(Settings, frozen=True):
    """Where the robot is, and what it looks for."""

    url: str
    table: str | None = None
    markers: Markers = "aruco"
    dictionary: str = "4X4_250"


S = TypeVar("S", bound=SightSettings)


def eye_for(node: GraphNode[S], link: Link, table: Table) -> Eye:
    """Return an eye that is closed with the node."""
    settings = node.settings
    eye = open_eye(link, table, f"nao_dialogue_{node.name}", settings.markers, settings.dictionary)
    return node.cleanup.enter_context(closing(eye))


def header(node: GraphNode[S], frame: str) -> Header:
    """Return a header stamped with the node's time."""
    return Header(stamp=node.get_clock().now().to_msg(), frame_id=frame)
