"""The base of every node: settings, the start-up handshake, status and shutdown."""

import time
import uuid
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from threading import Event, current_thread, main_thread
from typing import Any, Generic, TypeVar

from rclpy.clock import Clock, ClockType  # type: ignore[attr-defined]
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.publisher import Publisher
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.topic_endpoint_info import TopicEndpointInfo
from std_msgs.msg import String  # type: ignore[import-untyped]

from dialogue_manager.errors import DialogueError
from dialogue_manager.journal import Journal
from dialogue_manager.messages import STATUS, Phase, Status, decode, encode
from dialogue_manager.roll import PRESENT, ROLL, Present, Roll
from dialogue_manager.roster import Roster
from dialogue_manager.settings import S, read_settings

T = TypeVar("T")

QUEUE_DEPTH = 1000
SETTLE_SECONDS = 1.0  # for the others to find a node that was restarted
# Fast DDS can lose the port on which a node learns its peers' names, though all else arrives.
NAMES_SECONDS, NAMELESS = 2.0, "_NODE_NAME_UNKNOWN_"
# Settings are read once, and every service slows each wait for a message and costs memory.
ROS_OWN = {"start_type_description_service": False}


class GraphNode(Node, Generic[S]):
    """A node that starts in step with the others of its run, so that no message is lost.

    Subclasses fill in `prepare`, `connect` and `start`, and push onto `cleanup` whatever must be
    undone. A `DialogueError` that leaves a hook or a callback ends the run with its message.

    A node that is killed is started again. It then finds `rejoined` true from `connect` on, and
    in `journal` whatever it wrote there.
    """

    settings_type: type[S]
    watches_status = False

    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        overrides = {**parameters, **ROS_OWN}
        super().__init__(
            name,
            parameter_overrides=[Parameter(key, value=value) for key, value in overrides.items()],
            automatically_declare_parameters_from_overrides=True,
            start_parameter_services=False,
        )
        self.name = self.get_name()
        given = self.get_parameters_by_prefix("")
        self.settings = read_settings(
            {key: given[key].value for key in given if key not in ROS_OWN}, self.settings_type
        )
        self.cleanup = ExitStack()
        self.journal = Journal(self.settings.journal, self.name, self.complain)
        self.cleanup.callback(self.journal.discard)
        self.rejoined = False
        self.stopping = False
        self.ending = Event()  # set from outside, when the run is to end
        self.result: object = None
        self.phase = Phase.PRESENT
        self.roster = Roster(self.settings.run, {self.name, *self.settings.nodes})
        self.sent: dict[str, int] = {}
        self.taken: dict[str, dict[str, int]] = {}

        self._outputs: dict[str, Publisher[String]] = {}
        self._inputs: list[str] = []
        self._connected = False
        self._deadline = time.monotonic() + self.settings.patience
        self._names_due = 0.0
        self._settles_at: float | None = None
        self._written_off: dict[str, dict[str, int]] = {}
        self._life = uuid.uuid4().hex
        self._calls: deque[Callable[[], object]] = deque()
        self._wake = self.create_guard_condition(lambda: None)
        self._status: Status | None = None
        latched = partial(QoSProfile, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._status_output = self.create_publisher(String, STATUS, latched(depth=1))
        self._status_input = self.create_subscription(
            String, STATUS, self._take_status, latched(depth=QUEUE_DEPTH)
        )
        self.send_roll = self.publisher(ROLL)
        self._send_present = self.publisher(PRESENT)
        self.subscribe(ROLL, Roll, self._answer_roll)

    def prepare(self) -> None:
        """Read files, start servers and declare topics."""

    def connect(self) -> None:
        """Reach outside ROS, such as to a robot. Every node has prepared by now."""

    def start(self) -> None:
        """Begin work. Every node is connected and listening by now."""

    def on_return(self, node: str) -> None:
        """Learn that another node is back after a restart, and may have missed messages."""

    def is_busy(self) -> bool:
        """Tell whether work goes on between callbacks. Asked after each of them."""
        return False

    def publisher(
        self, topic: str, depth: int = QUEUE_DEPTH, *, latched: bool = False
    ) -> Callable[[object], None]:
        """Declare a JSON topic in `prepare`, and return the function that sends on it."""
        durability = DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE
        profile = QoSProfile(depth=depth, durability=durability)
        output = self._outputs[topic] = self.create_publisher(String, topic, profile)
        return lambda message: output.publish(String(data=encode(message)))

    def subscribe(
        self,
        topic: str,
        shape: type[T],
        callback: Callable[[T], object],
        *,
        depth: int = QUEUE_DEPTH,
        report: bool = False,
    ) -> None:
        """Listen to a JSON topic, in `prepare`. What comes early is kept until after `start`.

        So that a malformed message gives one error, just one subscriber sets `report`.
        """

        def take(message: String) -> None:
            try:
                content = decode(message.data, shape)
            except DialogueError as error:
                if report:
                    self.complain(f"ignored a message on {topic}: {error}")
            else:
                self._calls.append(partial(callback, content))

        self._inputs.append(topic)
        self.create_subscription(String, topic, take, depth)

    def call_soon(self, callback: Callable[..., object], *arguments: object) -> None:
        """From any thread, have a function called on the node's own thread."""
        if not self.stopping:
            self._calls.append(partial(callback, *arguments))
            self._wake.trigger()

    def raise_soon(self, error: Exception) -> None:
        """From any thread, end the run with an error."""

        def fail() -> None:
            raise error

        self.call_soon(fail)

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """From `start` on, have a function called at an interval of real time."""
        self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def now(self) -> float:
        """Return ROS time in seconds: the simulator's, if `use_sim_time` is set."""
        return float(self.get_clock().now().nanoseconds / 1e9)

    def complain(self, problem: object) -> None:
        """From any thread, tell the user of a problem that the graph outlives."""

        def tell() -> None:
            if not self.ending.is_set():
                self.get_logger().error(str(problem))

        # Only the main thread handles signals, so only it knows for sure that the run goes on.
        if current_thread() is main_thread() or self.phase < Phase.RUNNING or self.stopping:
            tell()
        else:
            self.call_soon(tell)

    def stop(self) -> None:
        """End this node, and with it the run."""
        self.stopping = True

    def step(self) -> None:
        """Do what is due after a ROS callback."""
        if self.phase < Phase.RUNNING:
            self._shake_hands()
        while self.phase == Phase.RUNNING and self._calls and not self.stopping:
            self._calls.popleft()()
        if self._settles_at is not None:
            self._settle(self._settles_at)
        self._publish_status()

    def _answer_roll(self, roll: Roll) -> None:
        if roll.run == self.settings.run and roll.id:
            self._send_present(Present(roll.id, self.name, self._life))
        elif roll.run == self.settings.run and roll.returned and roll.returned != self.name:
            self.on_return(roll.returned)

    def _settle(self, until: float) -> None:
        """Write off what was sent while this node was away, or nobody would be idle again."""
        self._written_off = self.roster.all_sent()
        if time.monotonic() >= until:
            self._settles_at = None
            if not self.watches_status:
                self.destroy_subscription(self._status_input)
            self.send_roll(Roll(self.settings.run, returned=self.name))
            self.get_logger().info("back at work")

    def _take_status(self, message: String) -> None:
        try:
            status = decode(message.data, Status)
        except DialogueError as error:
            if self.name == min(self.settings.nodes, default=self.name):
                self.complain(f"ignored a message on {STATUS}: {error}")
            return
        if status.node != self.name:
            self.roster.update(status)

    def _publish_status(self) -> None:
        status = Status(
            busy=self.phase == Phase.RUNNING
            and (self.is_busy() or bool(self._calls) or self._settles_at is not None),
            run=self.settings.run,
            node=self.name,
            phase=self.phase,
            publishes=tuple(self._outputs),
            subscribes=tuple(self._inputs),
            sent=dict(self.sent),
            taken={topic: dict(last) for topic, last in self.taken.items()},
            written_off=self._written_off,
        )
        if status != self._status:
            self._status = status
            self.roster.update(status)
            self._status_output.publish(String(data=encode(status)))

    def _shake_hands(self) -> None:
        if self.phase == Phase.PRESENT and not self.roster.behind(Phase.PRESENT):
            if not self._connected:
                self.rejoined = len(self.roster.behind(Phase.RUNNING)) < len(self.settings.nodes)
                self.connect()
                self._connected = True
                self._names_due = time.monotonic() + NAMES_SECONDS
            if self._matched() and not self.ending.is_set():
                self.phase = Phase.READY
                self._publish_status()
        if not self.roster.behind(Phase.READY):
            for topic in self.sent:
                self.sent[topic] = self.roster.last_taken(topic, self.name)
            self.start()
            self.phase = Phase.RUNNING
            if self.rejoined:
                self._settles_at = time.monotonic() + SETTLE_SECONDS
            elif not self.watches_status:
                self.destroy_subscription(self._status_input)
        elif time.monotonic() > self._deadline:
            late = self.roster.behind(Phase.PRESENT) or self.roster.behind(Phase.READY)
            waited = f"{self.settings.patience:g} s"
            raise DialogueError(f"gave up waiting for {', '.join(late)} after {waited}")

    def _matched(self) -> bool:
        """Tell whether discovery has found the other end of each topic, for every node."""
        for topic, output in self._outputs.items():
            found = self.get_subscriptions_info_by_topic(self.resolve_topic_name(topic))
            wanted = self.roster.subscribers(topic)
            if self._lacks(wanted, found) or output.get_subscription_count() < len(wanted):
                return False
        for topic in self._inputs:
            found = self.get_publishers_info_by_topic(self.resolve_topic_name(topic))
            if self._lacks(self.roster.publishers(topic), found):
                return False
        return True

    def _lacks(self, wanted: set[str], found: list[TopicEndpointInfo]) -> bool:
        names = [end.node_name for end in found]
        stand_ins = names.count(NAMELESS) if time.monotonic() > self._names_due else 0
        return len(wanted.difference(names)) > stand_ins
