"""The connection to NAOqi. Every call on it has a deadline."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event
from typing import TYPE_CHECKING, Any

from dialogue_manager.errors import DialogueError

if TYPE_CHECKING:  # studies use these errors and classes where there is no libqi
    import qi

CALL_SECONDS = 5.0
TASK_SECONDS = 60.0
HALT_SECONDS = 3.0
HALT_REPEAT_SECONDS = 0.25
CANCEL_POLL_SECONDS = 0.01

Call = Sequence[Any]  # a name, then its arguments


class RobotError(DialogueError):
    """The robot cannot be reached, or did not do as it was asked."""


class LinkError(RobotError):
    """The link is down. Whether the robot carried the call out is unknown."""


class CancelledError(Exception):
    """A task was ended early, on purpose."""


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
    def start(self, name: str, *arguments: object) -> "qi.Future":
        """Send a call without waiting for its answer."""

    @abstractmethod
    def now(self) -> float:
        """Return the steady time by which deadlines are kept."""

    @abstractmethod
    def pause(self, seconds: float) -> None:
        """Let time pass."""

    @abstractmethod
    def wait(self, future: "qi.Future", seconds: float) -> bool:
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

    def _halt(self, future: "qi.Future", halt: Call) -> None:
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

    def _answer(self, name: str, future: "qi.Future", seconds: float) -> Any:  # noqa: ANN401
        if not self.wait(future, seconds):
            self.close()
            raise LinkError(
                f"lost the link to {self.url}: {name} had no answer within {seconds:g} s"
            )
        try:
            return future.value()
        except RuntimeError as error:
            raise self._failure(name, error) from None
