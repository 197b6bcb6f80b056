"""Publishes a node's health on `/diagnostics`."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from diagnostic_msgs.msg import (  # type: ignore[import-untyped]
    DiagnosticArray,
    DiagnosticStatus,
    KeyValue,
)

from dialogue_manager.nodes.base import GraphNode
from nao_bridge.nodes.stamps import header

PERIOD_SECONDS = 1.0  # of real time


class Health(NamedTuple):
    """One line of a diagnostics viewer."""

    part: str
    level: Literal["OK", "WARN", "ERROR"]
    message: str
    values: Mapping[str, object] = {}


def publish_health(node: GraphNode[Any], url: str, examine: Callable[[], list[Health]]) -> None:
    """From now on, publish what `examine` returns. Names carry the node's namespace."""
    output = node.create_publisher(DiagnosticArray, "/diagnostics", 10)

    def publish() -> None:
        statuses = [
            DiagnosticStatus(
                level=getattr(DiagnosticStatus, health.level),
                name=f"{node.get_fully_qualified_name()}: {health.part}",
                message=health.message,
                hardware_id=url,
                values=[KeyValue(key=key, value=str(v)) for key, v in health.values.items()],
            )
            for health in examine()
        ]
        output.publish(DiagnosticArray(header=header(node, ""), status=statuses))

    node.every(PERIOD_SECONDS, publish)
