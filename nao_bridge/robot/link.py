"""The connection to NAOqi. Every call on it has a deadline."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import Any

import qi

from dialogue_manager.errors import DialogueError, InputError

CALL_SECONDS = 5.0
TASK_SECONDS = 60.0
HALT_SECONDS = 3.0
HALT_REPEAT_SECONDS = 0.25
CANCEL_POLL_SECONDS = 0.01
CONNECT_ATTEMPTS, CONNECT_PAUSE_SECONDS = 10, 0.2

Call = Sequence[Any]  # a name, then its arguments


class RobotError(DialogueError):
    """The robot cannot be reached, or did not do as it was asked."""


class CancelledError(Exception):
    """A task was ended early, on purpose."""


def silence_libqi() -> None:
    """Keep libqi's log off standard output. Its failures reach us as exceptions anyway."""
    qi.logging.setLevel(qi.logging.SILENT)


class Link(ABC):
    """Calls methods that are named like `ALMotion.moveTo`."""

    def __init__(self, url: str) -> None:
        self.url = url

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

    def call(self, name: str, *arguments: object, seconds: float = CALL_SECONDS) -> Any:  # noqa: ANN401
        """Return a call's answer."""
        return self._answer(name, self.start(name, *arguments), seconds)

    def attempt(self, name: str, *arguments: object, seconds: float = 1.0) -> None:
        """Make a call while cleaning up, when the robot may be gone."""
        with suppress(RobotError):
            self.call(name, *arguments, seconds=seconds)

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

    def _answer(self, name: str, future: qi.Future, seconds: float) -> Any:  # noqa: ANN401
        if not self.wait(future, seconds):
            raise RobotError(f"{name} had no answer from {self.url} within {seconds:g} s")
        try:
            return future.value()
        except RuntimeError as error:
            reason = str(error).strip().partition("\n")[0]
            raise RobotError(f"{name} failed on {self.url}: {reason}") from None


class QiLink(Link):
    """A libqi session with a robot."""

    def __init__(self, url: str, seconds: float = CALL_SECONDS) -> None:
        super().__init__(url)
        if not url.startswith(("tcp://", "tcps://")):
            raise InputError(f"the robot's address must look like tcp://HOST:9559, not '{url}'")
        silence_libqi()
        self._services: dict[str, Any] = {}
        deadline = self.now() + seconds
        # NAOqi 2.1 drops some connections at once, for no reason.
        for attempts_left in reversed(range(CONNECT_ATTEMPTS)):
            self._session = qi.Session()
            try:
                self._answer("connecting", self._session.connect(url, _async=True), seconds)
                return
            except RobotError:
                self.close()
                if not attempts_left or self.now() > deadline:
                    raise
            self.pause(CONNECT_PAUSE_SECONDS)

    def close(self) -> None:
        self._services.clear()
        self._session.close()

    def start(self, name: str, *arguments: object) -> qi.Future:
        service, method = name.split(".")
        try:
            if service not in self._services:
                found = self._session.service(service, _async=True)
                self._services[service] = self._answer(name, found, CALL_SECONDS)
            return getattr(self._services[service], method)(*arguments, _async=True)
        except (AttributeError, RuntimeError) as error:
            raise RobotError(f"{name} failed on {self.url}: {error}") from None

    def now(self) -> float:
        return time.monotonic()

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def wait(self, future: qi.Future, seconds: float) -> bool:
        future.wait(round(seconds * 1000))
        return bool(future.isFinished())
