"""Threads that talk to the robot, so that a slow link never holds up a node's callbacks."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Generic, TypeVar

from nao_bridge.robot.link import RobotError

T = TypeVar("T")
Post = Callable[..., object]  # calls a function with arguments on the owner's thread


class Jobs(Generic[T]):
    """Runs jobs one after another, and hands each one's future to `ended` on the owner's thread."""

    def __init__(self, post: Post, ended: Callable[[Future[T]], object]) -> None:
        self._post = post
        self._ended = ended
        self._pool = ThreadPoolExecutor(1)
        self._cancels: list[Event] = []

    def __len__(self) -> int:
        """Count the jobs that `ended` has yet to hear of."""
        return len(self._cancels)

    def add(self, job: Callable[[Event], T]) -> None:
        """Queue a job, which must end soon after its event is set."""
        self._cancels.append(cancel := Event())
        self._pool.submit(job, cancel).add_done_callback(lambda done: self._post(self._end, done))

    def cancel_all(self) -> None:
        # Newest first, or a waiting job could begin between two of these.
        for cancel in reversed(self._cancels):
            cancel.set()

    def close(self) -> None:
        self.cancel_all()
        self._pool.shutdown()

    def _end(self, future: Future[T]) -> None:
        self._cancels.pop(0)
        self._ended(future)


class Poller:
    """Calls a function over and over, with a pause of real time between calls.

    A lasting fault of the robot's is complained of once. Any other is raised on the owner's thread.
    """

    def __init__(
        self,
        poll: Callable[[], object],
        pause: float,
        post: Post,
        complain: Callable[[str], object],
    ) -> None:
        self.fault: RobotError | None = None  # what the last call raised
        self._wake = Event()
        self._closing = False
        self._pool = ThreadPoolExecutor(1)
        running = self._pool.submit(self._repeat, poll, pause, complain)
        running.add_done_callback(lambda done: post(done.result))

    def hurry(self) -> None:
        """Cut the present pause short."""
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self.hurry()
        self._pool.shutdown()

    def _repeat(
        self, poll: Callable[[], object], pause: float, complain: Callable[[str], object]
    ) -> None:
        while not self._closing:
            self._wake.clear()
            try:
                poll()
                self.fault = None
            except RobotError as error:
                if not (type(error) is type(self.fault) or self._closing):
                    complain(str(error))
                self.fault = error
            self._wake.wait(pause)
