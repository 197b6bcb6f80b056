"""Joins the bridge to a simulated Nao with no socket and no real time, for repeatable trials."""

from collections.abc import Callable
from typing import Any

import qi

from nao_bridge.robot.link import CALL_SECONDS, Link, LinkError
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.world import LONGEST_STEP


class DirectLink(Link):
    """A link on which the world's time passes only while the bridge waits."""

    def __init__(self, naoqi: Naoqi) -> None:
        super().__init__("the simulated robot")
        self.naoqi = naoqi
        self.meanwhile: Callable[[], object] = lambda: None  # stands in for other threads
        self._open = True
        self._listeners: list[tuple[list[Any], Any]] = []

    @property
    def connected(self) -> bool:
        return self._open

    def connect(self) -> None:
        if self.now() < self.naoqi.silent_until:
            self.pause(CALL_SECONDS)
            raise LinkError(f"connecting failed on {self.url}")
        self._open = True

    def close(self) -> None:
        self._open = False
        while self._listeners:
            listeners, callback = self._listeners.pop()
            listeners.remove(callback)

    def follow(self, key: str, callback: Callable[[Any], object]) -> None:
        # libqi would call back from a thread of its own, at no repeatable moment.
        memory = self.naoqi.services["ALMemory"]
        if not memory.has_events:
            raise self._failure("ALMemory.subscriber", "no such method")
        memory.listeners.setdefault(key, []).append(callback)
        self._listeners.append((memory.listeners[key], callback))

    def start(self, name: str, *arguments: object) -> qi.Future:
        if not self._open:
            raise self._failure(name, None)
        service, method = name.split(".")
        promise = qi.Promise()
        try:
            answer = self.naoqi.call(getattr(self.naoqi.services[service], method), *arguments)
        except (AttributeError, KeyError, ValueError) as error:
            promise.setError(str(error))
        else:
            if isinstance(answer, qi.Future):
                return answer
            promise.setValue(answer)
        return promise.future()

    def now(self) -> float:
        return self.naoqi.world.time

    def pause(self, seconds: float) -> None:
        self.naoqi.step(seconds)
        self.meanwhile()

    def wait(self, future: qi.Future, seconds: float) -> bool:
        deadline = self.now() + seconds
        while not future.isFinished() and self.now() < deadline:
            if not self._open:
                raise self._failure("waiting", None)
            self.pause(LONGEST_STEP)
        return bool(future.isFinished())
