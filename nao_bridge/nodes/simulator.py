"""Hosts the simulated Nao, and publishes its clock and its ground truth."""

import time
from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from rclpy.time import Time
from rosgraph_msgs.msg import Clock  # type: ignore[import-untyped]

from dialogue_manager.errors import InputError
from dialogue_manager.nodes.base import GraphNode
from dialogue_manager.nodes.sound import LAGGING
from dialogue_manager.settings import Settings
from nao_bridge import topics
from nao_bridge.sim.faults import schedule
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.server import LONGEST_TICK_SECONDS, LOOPBACK, Server
from nao_bridge.sim.world import World
from nao_bridge.table import WorldState, read_table

SHORT_TEXT: Any = Annotated[str, Meta(max_length=200)]
NOTE_SECONDS = 2.0  # of simulated time, which a restart can set back by as much
PUBLISH_SECONDS = 0.04  # of real time; every node with simulated time wakes for each tick


class SimulatorSettings(Settings, frozen=True):
    """The simulator node's parameters."""

    url: str = f"{LOOPBACK}9559"
    table: str | None = None
    seed: int = 0
    speed: Annotated[float, Meta(ge=0.5, le=100)] = 1.0  # any slower misses the link's deadlines
    naoqi: str | float = "2.8"  # YAML reads an unquoted 2.1 as a number
    drift: Annotated[float, Meta(ge=0, le=10)] = 1.0
    dictionary: str = "4X4_250"
    faults: tuple[str, ...] = ()
    listen: str | None = None


class SimulatorNode(GraphNode[SimulatorSettings]):
    """The only node that knows how the world really is."""

    settings_type = SimulatorSettings

    def prepare(self) -> None:
        settings = self.settings
        if not (port := settings.url.removeprefix(LOOPBACK)).isdecimal():
            raise InputError(f"the simulator's url must be {LOOPBACK}PORT, not '{settings.url}'")
        world = World(read_table(settings.table), settings.seed, settings.drift)
        naoqi = Naoqi(world, str(settings.naoqi), settings.dictionary)
        earlier = self.journal.read(WorldState)
        for state in earlier:
            world.restore(state)
        schedule(naoqi, ["life"] if earlier else settings.faults)
        self._send_world = self.publisher(topics.WORLD, depth=1)
        self._ticks = self.create_publisher(Clock, "/clock", 1)
        self._published = self._noted = 0.0
        self._was_moving = False
        self._listener = None
        self._lagging = False
        if settings.listen in ("robot", "builtin"):
            from nao_bridge.sim.hearing_services import LISTENERS

            self._listener = LISTENERS[settings.listen](naoqi)
            self.subscribe(topics.WORDS, SHORT_TEXT, self._listener.words.append, report=True)
            self.subscribe(LAGGING, bool, partial(setattr, self, "_lagging"))
        self.cleanup.callback(Server(naoqi, int(port), settings.speed, self._publish).close)

    def _publish(self, state: WorldState) -> None:
        if self._listener:
            self._listener.advance(state)
        if self._lagging and self.settings.speed > 1:
            # Slow down until the recogniser has caught up, or it would lose sound.
            time.sleep(LONGEST_TICK_SECONDS * min(self.settings.speed, 10))
        # The end of a movement goes out at once, ahead of the motion node's report of it.
        came_to_rest, self._was_moving = self._was_moving and not state.moving, state.moving
        if came_to_rest or time.monotonic() - self._published >= PUBLISH_SECONDS:
            self._published = time.monotonic()
            self._ticks.publish(Clock(clock=Time(seconds=state.time).to_msg()))
            self._send_world(state)
            if state.moving or came_to_rest or state.time >= self._noted + NOTE_SECONDS:
                self._noted = state.time
                self.journal.replace(state)
