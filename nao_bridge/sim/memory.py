# ruff: noqa: N802
"""ALMemory, the robot's blackboard and events, and the services that report its health."""

from collections.abc import Callable
from random import Random

import qi

from nao_bridge.robot.hazards import TEMPERATURES, TOUCHES
from nao_bridge.sim.naomarks import landmark_detected, timestamp
from nao_bridge.sim.sight_services import CAMERAS, ALLandMarkDetection, ALVideoDevice
from nao_bridge.sim.world import World

Listener = Callable[[object], object]


class Subscriber:
    """What `ALMemory.subscriber` returns."""

    def __init__(self) -> None:
        self.signal = qi.Signal("(m)")


class ALMemory:
    """As on a robot, a key that was never written does not exist."""

    def __init__(self, world: World, video: ALVideoDevice, detector: ALLandMarkDetection) -> None:
        self.has_events = True
        self.listeners: dict[str, list[Listener]] = {}
        self._world = world
        self._video = video
        self._detector = detector
        self._random = Random(world.seed)
        self._raised: dict[str, float] = {}
        self._subscribers: dict[str, Subscriber] = {}
        self._data: dict[str, object] = {
            **dict.fromkeys(TOUCHES, 0.0),
            **dict.fromkeys(TEMPERATURES, 35.0),
            "footContact": 1.0,
        }

    def getData(self, key: str) -> object:
        if key == "robotIsWakeUp":
            return self._world.motors.stiff
        if key == "LandmarkDetected":
            return self._landmarks()
        if key not in self._data:
            raise ValueError(f"the simulated robot has no key called '{key}'")
        return self._data[key]

    def getListData(self, keys: list[str]) -> list[object]:
        return [self._data.get(key) for key in keys]

    def getTimestamp(self, key: str) -> list[object]:
        return [self.getData(key), *timestamp(self._raised.get(key, 0.0))]

    def insertData(self, key: str, value: object) -> None:
        self._data[key] = value

    def raiseEvent(self, key: str, value: object) -> None:
        self._data[key], self._raised[key] = value, self._world.time
        for listener in self.listeners.get(key, ()):
            listener(value)

    def subscriber(self, key: str) -> Subscriber:
        if not self.has_events:
            raise ValueError("Can't find method: subscriber")
        if key not in self._subscribers:
            self._subscribers[key] = Subscriber()
            self.listeners.setdefault(key, []).append(self._subscribers[key].signal)
        return self._subscribers[key]

    def _landmarks(self) -> object:
        if not self._detector.getSubscribersInfo():
            return []
        camera = self._video.getActiveCamera()
        field_of_view = self._video.getHorizontalFOV(camera)
        return landmark_detected(self._world, CAMERAS[camera], field_of_view, self._random)


class ALBattery:
    """The battery, which only a fault drains."""

    def __init__(self) -> None:
        self.percent = 90

    def getBatteryCharge(self) -> int:
        return self.percent
