"""A node's process as the launcher sees it: how it ended, and how it is removed."""

import signal
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from dialogue_manager.errors import DialogueError


class Ending(NamedTuple):
    """A node's result or error, and whether a signal ended it."""

    outcome: object
    signalled: bool = False
    died: bool = False


class Child(NamedTuple):
    """A node's process, and the pipe on which it leaves its `Ending`."""

    process: BaseProcess
    report: Connection

    def has_ended(self) -> bool:
        # A dying process loses its executable first; its sockets may close well before its pipe.
        return self.report.poll() or not Path(f"/proc/{self.process.pid}/exe").exists()

    def ending(self, deadline: float) -> Ending:
        """Wait until the node has cleaned up, and kill it at the deadline."""
        node = f"the {self.process.name} node"
        with self.report, suppress(EOFError):
            if self.report.poll(_left(deadline)):
                ending: Ending = self.report.recv()
                return ending
            self.reap(deadline)
            return Ending(DialogueError(f"{node} did not stop, and was killed"))
        self.reap(deadline)
        code = self.process.exitcode or 0
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return Ending(DialogueError(f"{node} died ({cause})"), died=True)

    def reap(self, deadline: float) -> None:
        """Wait for the process to exit. At the deadline, kill it and free its shared memory."""
        self.process.join(_left(deadline))
        if not self.process.is_alive():
            return
        locks = self._segment_locks()
        self.process.kill()
        self.process.join()
        for lock in locks:
            lock.with_name(lock.name.removesuffix("_el")).unlink(missing_ok=True)
            lock.unlink(missing_ok=True)

    def _segment_locks(self) -> list[Path]:
        """Return the locks on Fast DDS segments of its own. Ports are shared, so they stay."""
        files = []
        for descriptor in Path(f"/proc/{self.process.pid}/fd").glob("*"):
            with suppress(OSError):  # closed since it was listed
                files.append(descriptor.readlink())
        return [f for f in files if f.match("/dev/shm/fast*_el") and "_port" not in f.name]


def _left(deadline: float) -> float:
    return max(0.0, deadline - time.monotonic())
