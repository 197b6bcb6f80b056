"""Serves the simulated Nao over libqi, on loopback, in real or faster time."""

import time
from collections.abc import Callable
from threading import Event, Thread

import qi

from dialogue_manager.errors import InputError
from nao_bridge.robot.qi_link import silence_libqi
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.table import WorldState

LOOPBACK = "tcp://127.0.0.1:"
TICK_SECONDS = 0.01
# On a busy machine the world slows down rather than leaping ahead of those who watch it.
LONGEST_TICK_SECONDS = 0.05


class Server:
    """A running simulated Nao. Port 0 takes any free port, and `url` tells which."""

    def __init__(
        self,
        naoqi: Naoqi,
        port: int = 0,
        speed: float = 1.0,
        watch: Callable[[WorldState], None] | None = None,
    ) -> None:
        if not 0 <= port <= 65535:
            raise InputError(f"the port must be from 0 to 65535, not {port}")
        if not 0.5 <= speed <= 100:
            raise InputError(f"the speed must be from 0.5 to 100, not {speed:g}")
        silence_libqi()
        self._session = qi.Session()
        try:
            self._session.listenStandalone(f"{LOOPBACK}{port}")
        except RuntimeError as error:
            raise InputError(f"the simulated robot cannot listen on port {port}: {error}") from None
        naoqi.find_service = lambda name: self._session.service(name, _async=True)
        for name, service in naoqi.services.items():
            self._session.registerService(name, _published(naoqi, service))
        self.url = str(self._session.endpoints()[0])
        self._closing = Event()
        self._clock = Thread(target=self._keep_time, args=(naoqi, speed, watch), daemon=True)
        self._clock.start()

    def close(self) -> None:
        self._closing.set()
        self._clock.join()
        self._session.close()

    def _keep_time(
        self, naoqi: Naoqi, speed: float, watch: Callable[[WorldState], None] | None
    ) -> None:
        before = time.monotonic()
        while not self._closing.wait(TICK_SECONDS):
            now = time.monotonic()
            naoqi.step(speed * min(now - before, LONGEST_TICK_SECONDS), watch)
            before = now


def _published(naoqi: Naoqi, service: object) -> object:
    """Return an object for libqi whose methods are the service's public ones, under the lock."""

    def relay(method: Callable[..., object]) -> Callable[..., object]:
        return lambda _self, *arguments: naoqi.call(method, *arguments)

    methods = {
        name: relay(getattr(service, name))
        for name in dir(type(service))
        if not name.startswith("_")
    }
    return qi.multiThreaded()(type(type(service).__name__, (), methods))()
