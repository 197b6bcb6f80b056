"""The topics of hearing."""

from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Bool, MultiArrayDimension, UInt8MultiArray  # type: ignore[import-untyped]

from dialogue_manager.nodes.base import GraphNode

AUDIO, ROBOT_SPEAKING = "audio", "robot_speaking"
LAGGING = "speech/lagging"  # JSON true while over a second of sound waits to be recognised
AUDIO_DEPTH = 200
LATCHED = QoSProfile(depth=10, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def audio_sender(node: GraphNode[Any]) -> Callable[[bytes], None]:
    """Return the function that publishes a small WAV file, labelled with the node's run."""
    output = node.create_publisher(UInt8MultiArray, AUDIO, AUDIO_DEPTH)

    def send(wav: bytes) -> None:
        message = UInt8MultiArray()
        message.data.frombytes(wav)
        message.layout.dim = [MultiArrayDimension(label=node.settings.run or "", size=len(wav))]
        output.publish(message)

    return send


def follow_audio(node: GraphNode[Any], take: Callable[[bytes], object]) -> None:
    """Pass on each WAV file, unless another run made it: a bag must not move a robot."""

    def check(message: UInt8MultiArray) -> None:
        if all(entry.label in ("", node.settings.run) for entry in message.layout.dim):
            take(bytes(message.data))

    node.create_subscription(UInt8MultiArray, AUDIO, check, AUDIO_DEPTH)


def speaking_sender(node: GraphNode[Any]) -> Callable[[bool], None]:
    """Return the function that says whether the robot speaks."""
    output = node.create_publisher(Bool, ROBOT_SPEAKING, LATCHED)
    return lambda speaking: output.publish(Bool(data=speaking))


def follow_speaking(node: GraphNode[Any], take: Callable[[bool], object]) -> None:
    """Pass on whether the robot speaks."""

    def unwrap(message: Bool) -> None:
        take(message.data)

    node.create_subscription(Bool, ROBOT_SPEAKING, unwrap, LATCHED)
