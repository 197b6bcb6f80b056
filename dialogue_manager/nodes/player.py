"""The player node: replays a recording onto live topics, with `/clock`."""

import time
from contextlib import closing
from pathlib import Path
from threading import Event, Thread
from typing import Annotated

from msgspec import Meta
from rclpy.duration import Duration
from rclpy.time import Time
from rosgraph_msgs.msg import Clock  # type: ignore[import-untyped]

from dialogue_manager.messages import ACTION, BELIEF, STATE, TURN, Setup
from dialogue_manager.nodes.base import QUEUE_DEPTH, GraphNode
from dialogue_manager.nodes.recorder import DEPTH, TopicAndType, message_class
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import STRING
from dialogue_manager.recording.dialogue import namespace_of, read_dialogue
from dialogue_manager.recording.playback import MAX_RATE, MIN_RATE, Cue, cues, paced
from dialogue_manager.recording.recorder import NO_RUN
from dialogue_manager.recording.replay import Replay
from dialogue_manager.settings import Settings
from dialogue_manager.stages import Chooser

DELIVERY_SECONDS = 2


class PlayerSettings(Settings, frozen=True):
    """Beside the dialogue only `topics` are played, so that no command reaches a robot."""

    bag: str
    bag_namespace: str | None = None
    domain: str | None = None
    parameters: str | None = None
    rate: Annotated[float, Meta(ge=MIN_RATE, le=MAX_RATE)] = 1.0
    delay: Annotated[float, Meta(ge=0, le=600)] = 2.0
    topics: tuple[TopicAndType, ...] = ()


class PlayerNode(GraphNode[PlayerSettings]):
    """Its result is the replay's report. It ends the run at the end of the recording."""

    settings_type = PlayerSettings

    def prepare(self) -> None:
        settings = self.settings
        bag = self.cleanup.enter_context(closing(Bag(Path(settings.bag).expanduser())))
        dialogue = read_dialogue(bag, settings.bag_namespace)
        chooser = self.chooser(dialogue.setup)
        self._replay = Replay(dialogue, settings.domain, settings.parameters, chooser)
        self._players = {
            topic: self.create_publisher(message_class(STRING), topic, QUEUE_DEPTH)
            for topic in (STATE, ACTION, TURN, BELIEF)
        }
        prefix, shown = namespace_of(bag, settings.bag_namespace) or "/", {}
        for topic, kind in map(str.split, settings.topics):
            if topic not in self._players and (found := bag.find(topic, kind, prefix)):
                shown[found] = topic
                self._players[topic] = self.create_publisher(message_class(kind), topic, DEPTH)
        self._ticks = self.create_publisher(Clock, "/clock", 1)
        self._cues = cues(bag, dialogue, self._replay, shown, settings.run or NO_RUN)

    def chooser(self, setup: Setup | None) -> Chooser | None:  # noqa: ARG002
        """Return what chose a recording's actions, if it is known to be other than the rules."""
        return None

    def start(self) -> None:
        self._ending = Event()
        thread = Thread(target=self._play, daemon=True)
        self.cleanup.callback(thread.join)
        self.cleanup.callback(self._ending.set)
        thread.start()

    def _play(self) -> None:
        try:
            self._ending.wait(self.settings.delay)
            for each in paced(self._cues, self.settings.rate, time.monotonic, self._ending.wait):
                if isinstance(each, Cue):
                    self._players[each.topic].publish(each.data)
                else:
                    self._ticks.publish(Clock(clock=Time(seconds=each).to_msg()))
            self._players[BELIEF].wait_for_all_acked(Duration(seconds=DELIVERY_SECONDS))
        except Exception as error:  # noqa: BLE001
            self.raise_soon(error)
        else:
            if not self._ending.is_set():
                self.result = self._replay.report
                self.get_logger().info(self._replay.report.summary())
            self.call_soon(self.stop)
