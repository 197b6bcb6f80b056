"""The half of the console node that follows the graph and fills the page's feed."""

import struct
import time

from diagnostic_msgs.msg import DiagnosticArray  # type: ignore[import-untyped]
from msgspec.structs import replace
from rcl_interfaces.msg import Log  # type: ignore[import-untyped]
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from sensor_msgs.msg import Image  # type: ignore[import-untyped]

from dialogue_manager.messages import (
    BELIEF,
    OUTLINE,
    PROMPT,
    Belief,
    Message,
    Outline,
    Prompt,
)
from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.roll import PRESENT, Present, Roll
from dialogue_manager.settings import S
from nao_bridge.console.feed import Feed
from nao_bridge.console.health import HealthBoard
from nao_bridge.console.story import Story
from nao_bridge.table import WorldState
from nao_bridge.topics import OUTLOOK, WORLD, Outlook

IMAGES = "camera/bottom/image_raw"
FRAME_SECONDS = 0.15
WARNING = 30
# The camera's node must never wait for this one.
LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


class Views:
    """Make it in `prepare`. It takes no part in the idle protocol, so nothing waits for it."""

    def __init__(self, node: GraphNode[S], feed: Feed) -> None:
        self._node, self._feed = node, feed
        self.story = Story(feed.add)
        self._board = HealthBoard(node.settings.nodes, time.monotonic)
        self._images: Subscription[Image] | None = None
        self._framed = 0.0
        self._prefix = node.get_namespace().rstrip("/") + "/"
        node.subscribe(BELIEF, Belief, self._take_belief)
        node.subscribe(OUTLINE, Outline, self._take_outline)
        node.subscribe(PROMPT, Prompt, self._take_prompt)
        node.subscribe(WORLD, WorldState, self._take_world, depth=1)
        node.subscribe(OUTLOOK, Outlook, self._take_outlook, depth=1)
        node.subscribe(PRESENT, Present, lambda answer: self._board.note_answer(answer.node))
        node.create_subscription(DiagnosticArray, "/diagnostics", self._take_diagnostics, 10)
        node.create_subscription(Log, "/rosout", self._take_log, 10)

    def refresh(self, *, watched: bool) -> None:
        """Call this now and then. Images and roll calls cost the robot time, so they need a tab."""
        node = self._node
        self._feed.set("health", self._board.view())
        if watched:
            self._board.note_call()
            node.send_roll(Roll(node.settings.run, node.name))
        if watched and not self._images:
            self._images = node.create_subscription(Image, IMAGES, self._take_image, LATEST)
        elif self._images and not watched:
            node.destroy_subscription(self._images)
            self._images = None

    def _is_ours(self, message: Message) -> bool:
        return message.run == self._node.settings.run

    def _take_belief(self, belief: Belief) -> None:
        if self._is_ours(belief):
            self.story.note_turn(belief, self._node.now())

    def _take_outline(self, outline: Outline) -> None:
        if self._is_ours(outline):
            self.story.note_outline(outline)
            self._feed.set("outline", outline)

    def _take_prompt(self, prompt: Prompt) -> None:
        if self._is_ours(prompt):
            self._feed.set("prompt", prompt)

    def _take_world(self, world: WorldState) -> None:
        self.story.note_world(world)
        # Without its time, a table at rest is no news.
        self._feed.set("world", replace(world, time=0.0))

    def _take_outlook(self, outlook: Outlook) -> None:
        self.story.note_outlook(outlook)
        self._feed.set("outlook", outlook)

    def _take_image(self, image: Image) -> None:
        now, (width, height) = time.monotonic(), (image.width, image.height)
        is_whole = image.encoding == "rgb8" and 0 < len(image.data) == 3 * width * height
        if is_whole and max(width, height) < 2**16 and now - self._framed >= FRAME_SECONDS:
            self._framed = now
            self._feed.show(struct.pack("<HH", width, height) + image.data.tobytes())

    def _take_diagnostics(self, report: DiagnosticArray) -> None:
        for status in report.status:
            node, _, part = status.name.removeprefix(self._prefix).partition(": ")
            self._board.note_part(node, part, ord(status.level), status.message)

    def _take_log(self, line: Log) -> None:
        node = f"/{line.name.replace('.', '/')}".removeprefix(self._prefix)
        if line.level >= WARNING and node in self._node.settings.nodes:
            self._feed.set("complaint", {"text": f"{node}: {line.msg:.500}", "at": time.time()})
