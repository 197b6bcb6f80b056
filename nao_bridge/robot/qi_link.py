"""The link to NAOqi over a libqi session."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import qi

from nao_bridge.address import PASSWORD, USER, advice, check_url
from nao_bridge.robot.link import CALL_SECONDS, Link, LinkError

CONNECT_ATTEMPTS, CONNECT_PAUSE_SECONDS = 10, 0.2


def silence_libqi() -> None:
    """Keep libqi's log off standard output. Its failures reach us as exceptions anyway."""
    qi.logging.setLevel(qi.logging.SILENT)


class QiLink(Link):
    """A libqi session with a robot. `seconds` bounds each try to connect."""

    def __init__(self, url: str, seconds: float = CALL_SECONDS) -> None:
        super().__init__(check_url(url))
        silence_libqi()
        self._seconds = seconds
        self._open = False
        self._services: dict[str, Any] = {}
        self._signals: list[tuple[Any, Any]] = []
        self.connect()

    @property
    def connected(self) -> bool:
        return self._open and bool(self.session.isConnected())

    def connect(self) -> None:
        deadline = self.now() + self._seconds
        # NAOqi 2.1 drops some connections at once, for no reason.
        for _ in range(CONNECT_ATTEMPTS):
            session = _new_session(self.url)
            future = session.connect(self.url, _async=True)
            if not self.wait(future, max(deadline - self.now(), CONNECT_PAUSE_SECONDS)):
                reason = f"no answer within {self._seconds:g} s"
            elif future.hasValue():
                self.session, self._services, self._open = session, {}, True
                return
            else:
                reason = " ".join(future.error().split())
            session.close()
            if self.now() > deadline:
                break
            self.pause(CONNECT_PAUSE_SECONDS)
        raise LinkError(f"connecting failed on {self.url} ({reason}); {advice(self.url)}")

    def close(self) -> None:
        was_open, self._open = self._open, False
        # A callback that arrives while the process exits would crash it.
        signals, self._signals = self._signals, []
        for subscriber, connection in signals:
            with suppress(RuntimeError):
                subscriber.signal.disconnect(connection, _async=True)
        self._services = {}
        if was_open:
            self.session.close()

    def follow(self, key: str, callback: Callable[[Any], object]) -> None:
        subscriber = self.call("ALMemory.subscriber", key)
        connecting = subscriber.signal.connect(callback, _async=True)
        # Once a subscriber is garbage-collected, its events end without a word.
        self._signals.append((subscriber, self._answer("subscribing", connecting, CALL_SECONDS)))

    def start(self, name: str, *arguments: object) -> qi.Future:
        service, method = name.split(".")
        services = self._services
        if not self.connected:
            raise self._failure(name, None)
        try:
            if service not in services:
                found = self.session.service(service, _async=True)
                services[service] = self._answer(name, found, CALL_SECONDS)
            return getattr(services[service], method)(*arguments, _async=True)
        except (AttributeError, RuntimeError) as error:
            raise self._failure(name, error) from None

    def now(self) -> float:
        return time.monotonic()

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def wait(self, future: qi.Future, seconds: float) -> bool:
        future.wait(round(seconds * 1000))
        return bool(future.isFinished())


class _Login:
    """Both the factory and the authenticator that libqi asks for."""

    def __init__(self, user: str, password: str) -> None:
        self.__data = {"user": user, "token": password}

    def newAuthenticator(self) -> "_Login":  # noqa: N802
        return self

    def initialAuthData(self) -> dict[str, str]:  # noqa: N802
        return self.__data


def _new_session(url: str) -> qi.Session:
    """Return a session that can log in. The password travels only over TLS."""
    session = qi.Session()
    if url.startswith("tcps://") and (password := os.environ.get(PASSWORD)):
        session.setClientAuthenticatorFactory(_Login(os.environ.get(USER, "nao"), password))
    return session
