"""A world with NAOqi's services in front of it."""

import math
from collections.abc import Callable
from threading import Lock
from typing import Any, NamedTuple

import qi

from dialogue_manager.errors import InputError, suggestion
from nao_bridge.sim import body_services as body
from nao_bridge.sim import sight_services as sight
from nao_bridge.sim.behaviours import ALBehaviorManager
from nao_bridge.sim.camera import Renderer
from nao_bridge.sim.memory import ALBattery, ALMemory
from nao_bridge.sim.task import Task
from nao_bridge.sim.world import World
from nao_bridge.table import WorldState


class _Version(NamedTuple):
    number: str
    field_of_view: float
    returns_success: bool
    awareness: type[body.ALBasicAwareness21]
    falling: str


VERSIONS = {
    "2.1": _Version(
        "2.1.4.13", math.radians(60.9), False, body.ALBasicAwareness21, "robotIsFalling"
    ),
    "2.8": _Version(
        "2.8.7.4", math.radians(56.3), True, body.ALBasicAwareness28, "ALMotion/RobotIsFalling"
    ),
}


class Naoqi:
    """Answers calls from any thread, and lets time pass between them."""

    def __init__(self, world: World, version: str = "2.8", dictionary: str = "4X4_250") -> None:
        if version not in VERSIONS:
            raise InputError(f"NAOqi {version} is not simulated{suggestion(version, VERSIONS)}")
        profile = VERSIONS[version]
        video = sight.ALVideoDevice(world, Renderer(world, dictionary, profile.field_of_view))
        detector = sight.ALLandMarkDetection()
        self.world = world
        self._behaviours = ALBehaviorManager(world)
        self.services: dict[str, Any] = {
            "ALAutonomousLife": body.ALAutonomousLife(world),
            "ALBasicAwareness": profile.awareness(),
            "ALBattery": ALBattery(),
            "ALBehaviorManager": self._behaviours,
            "ALLandMarkDetection": detector,
            "ALMemory": ALMemory(world, video, detector),
            "ALMotion": body.ALMotion(world, returns_success=profile.returns_success),
            "ALRobotPosture": body.ALRobotPosture(
                world, "Standing" if version == "2.1" else "Crouching"
            ),
            "ALSystem": body.ALSystem(profile.number),
            "ALTextToSpeech": body.ALTextToSpeech(world),
            "ALVideoDevice": video,
        }
        self.find_service: Callable[[str], qi.Future]  # a server sets this, for calls to clients
        self.silent_until = 0.0  # till then, calls and answers are held up as on a bad network
        self._falling = profile.falling
        self._fall_told = False
        self._agenda: list[tuple[float, Callable[[], object]]] = []
        self._lock = Lock()
        self._waiting: list[tuple[body.Later, qi.Promise]] = []

    def at(self, time: float, deed: Callable[[], object]) -> None:
        """Have something done at a simulated time."""
        self._agenda.append((time, deed))

    def call(self, method: Callable[..., object], *arguments: object) -> object:
        """Run a service's method. One that takes time gives a future, so that no thread blocks."""
        with self._lock:
            if self.world.time < self.silent_until:
                late = qi.Promise()
                self.at(self.silent_until, lambda: self._call_late(late, method, arguments))
                return late.future()
            answer = method(*arguments)
            if not isinstance(answer, body.Later):
                return answer
            promise = qi.Promise()
            self._waiting.append((answer, promise))
            return promise.future()

    def step(self, seconds: float, watch: Callable[[WorldState], None] | None = None) -> None:
        """Let time pass, show the world to `watch`, and only then answer the calls that ended."""
        with self._lock:
            self.world.step(seconds)
            self._do_what_is_due()
            state = self.world.state()
            heard = self.world.time >= self.silent_until
            ended = [entry for entry in self._waiting if heard and entry[0].task.ended]
            self._waiting = [e for e in self._waiting if not (heard and e[0].task.ended)]
        if watch:
            watch(state)
        for later, promise in ended:
            result = later.result(later.task.completed)
            if result is body.CANCELLED:
                promise.setCanceled()
            else:
                promise.setValue(result)

    def _do_what_is_due(self) -> None:
        for entry in [entry for entry in self._agenda if entry[0] <= self.world.time]:
            self._agenda.remove(entry)
            entry[1]()
        self._behaviours.advance()
        if self.world.fallen and not self._fall_told:
            self._fall_told = True
            for key in self._falling, "robotHasFallen":
                self.services["ALMemory"].raiseEvent(key, True)

    def _call_late(
        self, promise: qi.Promise, method: Callable[..., object], arguments: tuple[object, ...]
    ) -> None:
        try:
            answer = method(*arguments)
        except (KeyError, ValueError) as error:
            promise.setError(str(error))
            return
        ended = body.Later(Task(ended=True), lambda _: answer)
        self._waiting.append((answer if isinstance(answer, body.Later) else ended, promise))
