"""The topics of hearing."""

from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import (  # type: ignore[import-untyped]
    Bool,
    MultiArrayDimension,
    String,
    UInt8MultiArray,
)

from dialogue_manager.nodes.base import GraphNode

AUDIO, ROBOT_SPEAKING, ROBOT_WORDS = "audio", "robot_speaking", "robot_words"
LAGGING = "speech/lagging"  # JSON true while over a second of sound waits to be recognised
AUDIO_DEPTH = 200
MAX_SENTENCES = 20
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


def speaking_sender(node: GraphNode[Any]) -> Callable[[bool | str], None]:
    """Return the function that says whether the robot speaks. Give it each sentence, if known."""
    flag = node.create_publisher(Bool, ROBOT_SPEAKING, LATCHED)
    words = node.create_publisher(String, ROBOT_WORDS, LATCHED)
    sentences: deque[str] = deque(maxlen=MAX_SENTENCES)

    def send(speaking: bool | str) -> None:
        if not speaking:
            sentences.clear()
        elif isinstance(speaking, str):
            sentences.append(speaking)
        words.publish(String(data=" ".join(sentences)))
        flag.publish(Bool(data=bool(speaking)))

    return send


def follow_speaking(node: GraphNode[Any], take: Callable[[bool | str], object]) -> None:
    """Pass on whether the robot speaks: all its words since it began, or `True` if unknown."""
    latest: dict[type, bool | str] = {Bool: False, String: ""}

    def unwrap(message: Bool | String) -> None:
        latest[type(message)] = message.data
        take(latest[Bool] and (latest[String] or True))

    node.create_subscription(Bool, ROBOT_SPEAKING, unwrap, LATCHED)
    node.create_subscription(String, ROBOT_WORDS, unwrap, LATCHED)
