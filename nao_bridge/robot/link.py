"""The connection to NAOqi. Every call on it has a deadline."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event
from typing import Any

import qi

from dialogue_manager.errors import DialogueError
from nao_bridge.address import PASSWORD, USER, advice, check_url

CALL_SECONDS = 5.0
TASK_SECONDS = 60.0
HALT_SECONDS = 3.0
HALT_REPEAT_SECONDS = 0.25
CANCEL_POLL_SECONDS = 0.01
CONNECT_ATTEMPTS, CONNECT_PAUSE_SECONDS = 10, 0.2

Call = Sequence[Any]  # a name, then its arguments


class RobotError(DialogueError):
    """The robot cannot be reached, or did not do as it was asked."""


class LinkError(RobotError):
    """The link is down. Whether the robot carried the call out is unknown."""


class CancelledError(Exception):
    """A task was ended early, on purpose."""


def silence_libqi() -> None:
    """Keep libqi's log off standard output. Its failures reach us as exceptions anyway."""
    qi.logging.setLevel(qi.logging.SILENT)


class Link(ABC):
    """Calls methods that are named like `ALMotion.moveTo`.

    A link that misses a deadline is dropped, and stays down until `restore`. So no call is ever
    sent twice, and its owner knows when subscriptions must be made again.
    """

    def __init__(self, url: str) -> None:
        self.url = url
        self.epoch = 0  # counts the sessions

    @property
    @abstractmethod
    def connected(self) -> bool:
        """Whether calls can be sent."""

    @abstractmethod
    def connect(self) -> None:
        """Open a new session."""

    @abstractmethod
    def close(self) -> None:
        """End the session, and all that waits on it."""

    @abstractmethod
    def follow(self, key: str, callback: Callable[[Any], object]) -> None:
        """For this session, have an ALMemory event call a function, which must not block."""

    @abstractmethod
    def start(self, name: str, *arguments: object) -> qi.Future:
        """Send a call without waiting for its answer."""

    @abstractmethod
    def now(self) -> float:
        """Return the steady time by which deadlines are kept."""

    @abstractmethod
    def pause(self, seconds: float) -> None:
        """Let time pass."""

    @abstractmethod
    def wait(self, future: qi.Future, seconds: float) -> bool:
        """Wait at most so long for an answer, and tell whether it has come."""

    def restore(self) -> bool:
        """Connect if the link is down, and tell whether it was."""
        if self.connected:
            return False
        self.close()
        self.connect()
        self.epoch += 1
        return True

    def optional(self, name: str, *arguments: object) -> Any:  # noqa: ANN401
        """Return a call's answer, or None if the robot lacks that service, method or key."""
        try:
            return self.call(name, *arguments)
        except LinkError:
            raise
        except RobotError:
            return None

    def call(self, name: str, *arguments: object, seconds: float = CALL_SECONDS) -> Any:  # noqa: ANN401
        """Return a call's answer."""
        return self._answer(name, self.start(name, *arguments), seconds)

    def attempt(self, name: str, *arguments: object, seconds: float = 1.0) -> None:
        """Make a call while cleaning up, when the robot may be gone."""
        with suppress(RobotError):
            self.wait(self.start(name, *arguments), seconds)

    def run(self, task: Call, halt: Call, cancel: Event) -> None:
        """Make a call that takes time. If it is cancelled or overdue, end it with `halt`."""
        if cancel.is_set():
            raise CancelledError
        future = self.start(*task)
        deadline = self.now() + TASK_SECONDS
        while not self.wait(future, CANCEL_POLL_SECONDS):
            if cancel.is_set() or self.now() > deadline:
                self._halt(future, halt)
                if cancel.is_set():
                    raise CancelledError
                raise RobotError(f"{task[0]} did not end within {TASK_SECONDS:g} s")
        self._answer(task[0], future, 0)

    def _halt(self, future: qi.Future, halt: Call) -> None:
        # The robot may take calls out of order, so a single halt could come before its task.
        for _ in range(round(HALT_SECONDS / HALT_REPEAT_SECONDS)):
            halting = self.start(*halt)
            if self.wait(future, HALT_REPEAT_SECONDS):
                self.wait(halting, HALT_SECONDS)  # or else it could end the next task
                return
        raise RobotError(f"{self.url} did not obey {halt[0]} within {HALT_SECONDS:g} s")

    def _failure(self, name: str, error: object) -> RobotError:
        if not self.connected:
            return LinkError(f"lost the link to {self.url}; trying to connect again")
        reason = str(error).strip().partition("\n")[0]
        return RobotError(f"{name} failed on {self.url}: {reason}")

    def _answer(self, name: str, future: qi.Future, seconds: float) -> Any:  # noqa: ANN401
        if not self.wait(future, seconds):
            self.close()
            raise LinkError(
                f"lost the link to {self.url}: {name} had no answer within {seconds:g} s"
            )
        try:
            return future.value()
        except RuntimeError as error:
            raise self._failure(name, error) from None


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
