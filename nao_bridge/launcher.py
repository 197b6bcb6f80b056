"""Starts a process for each node, watches them, and stops them in order.

The processes are forked once ROS is imported, which is what keeps start-up short and memory low.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from dialogue_manager.errors import DialogueError
from nao_bridge.graph import Launch
from nao_bridge.isolation import claim_namespace, ros_arguments, ros_environment

STOP_TIMEOUT = 10.0


class Ending(NamedTuple):
    """A node's result or error, and whether a signal ended it."""

    outcome: object
    signalled: bool = False


class Child(NamedTuple):
    """A node's process, and the pipe on which it leaves its `Ending`."""

    process: BaseProcess
    report: Connection

    def has_ended(self) -> bool:
        # A dying process loses its executable first; its sockets may close well before its pipe.
        return self.report.poll() or not Path(f"/proc/{self.process.pid}/exe").exists()

    def ending(self, deadline: float) -> Ending:
        """Wait for the process to end, and kill it at the deadline."""
        ending: Ending | None = None
        with self.report, suppress(EOFError):
            late = Ending(
                DialogueError(f"the {self.process.name} node did not stop, and was killed")
            )
            ending = self.report.recv() if self.report.poll(_left(deadline)) else late
        self.process.join(_left(deadline))
        self.process.kill()
        self.process.join()
        code = self.process.exitcode or 0
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return ending or Ending(DialogueError(f"the {self.process.name} node died ({cause})"))


def run_graph(launches: Sequence[Launch], *, keep_stdout: bool = True) -> dict[str, object]:
    """Run nodes until one ends or a signal comes, and return their results by name.

    If one fails, raise its error alone, since the others' errors follow from it. Without
    `keep_stdout`, whatever the nodes print goes to standard error.
    """
    os.environ.update(ros_environment(os.environ))
    from dialogue_manager.nodes.process import stop_on

    with claim_namespace(os.environ) as namespace:
        if namespace != "/":
            print(f"Another run is going on, so this one is under {namespace}", file=sys.stderr)
        stop = stop_on(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        return _Family(namespace, stop, keep_stdout).run(launches)


class _Family:
    """The processes of one run. The others depend on the eldest, so it is stopped last."""

    def __init__(self, namespace: str, stop: threading.Event, keep_stdout: bool) -> None:
        self._namespace = namespace
        self._stop = stop
        self._keep_stdout = keep_stdout
        self._children: list[Child] = []

    def run(self, launches: Sequence[Launch]) -> dict[str, object]:
        try:
            for launch in launches:
                self._fork(launch)
            reports = [child.report for child in self._children]
            while not (wait(reports, timeout=0.1) or self._stop.is_set()):
                pass
            first = [child for child in self._children if child.has_ended()]
            interrupted = self._stop.is_set()
        finally:
            endings = _end(self._children[1:])
            orderly = not self._eldest_has_ended()
            endings |= _end(self._children[:1])
        for name in () if interrupted else (child.process.name for child in first):
            _raise_failure(endings[name])
            if endings[name].signalled:
                raise DialogueError(f"the {name} node was told to stop, so the run ended")
        # With the eldest gone early, a failure to clean up is no news.
        for ending in endings.values() if orderly else ():
            _raise_failure(ending)
        return {name: ending.outcome for name, ending in endings.items()}

    def _eldest_has_ended(self) -> bool:
        return any(child.has_ended() for child in self._children[:1])

    def _is_ending(self) -> bool:
        return self._stop.is_set() or self._eldest_has_ended()

    def _fork(self, launch: Launch) -> None:
        context = multiprocessing.get_context("fork")
        reader, writer = context.Pipe(duplex=False)
        with writer:
            process = context.Process(target=self._host, name=launch.name, args=(launch, writer))
            process.start()
        self._children.append(Child(process, reader))

    def _host(self, launch: Launch, report: Connection) -> None:
        from dialogue_manager.nodes.process import run_node

        # A terminal signals every process at once; the launcher passes it on in the right order.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        threading.Thread(target=self._stop_when_orphaned, daemon=True).start()
        Path("/proc/self/comm").write_text(launch.name, encoding="utf-8")
        if not self._keep_stdout:
            os.dup2(2, 1)
        try:
            ros_args = ros_arguments(self._namespace)
            outcome = run_node(*launch, ros_args, self._stop, self._is_ending)
        except DialogueError as error:
            outcome = DialogueError(f"{launch.name}: {error}")
        except ModuleNotFoundError as error:
            outcome = error
        except Exception:  # noqa: BLE001
            outcome = DialogueError(f"the {launch.name} node crashed:\n{traceback.format_exc()}")
        report.send(Ending(outcome, self._stop.is_set()))

    def _stop_when_orphaned(self) -> None:
        # Each process inherits the pipes that tell its elders of the parent's end, so they stop in
        # turn, youngest first.
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        self._stop.set()
        time.sleep(STOP_TIMEOUT)
        os._exit(1)


def _end(children: Sequence[Child]) -> dict[str, Ending]:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + STOP_TIMEOUT
    return {child.process.name: child.ending(deadline) for child in children}


def _left(deadline: float) -> float:
    return max(0.0, deadline - time.monotonic())


def _raise_failure(ending: Ending) -> None:
    if isinstance(ending.outcome, Exception):
        raise ending.outcome
