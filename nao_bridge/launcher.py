"""Starts a process for each node, restarts any that dies, and stops them in order.

The processes are forked once ROS is imported, which is what keeps start-up short and memory low.

Fast DDS can deadlock in a process that leaves ROS, or that sees another leave. So no node leaves
until all have cleaned up and reported, and one that is stuck after that can be killed at no loss.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from dialogue_manager.errors import DialogueError
from dialogue_manager.journal import Journal
from nao_bridge.child import Child, Ending
from nao_bridge.graph import Launch
from nao_bridge.isolation import claim_namespace, ros_arguments, ros_environment

STOP_TIMEOUT = 20.0  # enough to wait out a silent link, try it once more, and rest the robot
LEAVE_TIMEOUT = 2.0
MAX_RESTARTS, RESTART_WINDOW = 3, 60.0
# One for all of a study's runs, or a Ctrl-C between two would be forgotten.
SIGNALLED = threading.Event()


class Restarts:
    """Bounds how often each node is started again."""

    def __init__(self) -> None:
        self._times: dict[str, list[float]] = {}

    def allows(self, name: str) -> bool:
        now = time.monotonic()
        recent = [then for then in self._times.get(name, ()) if now - then < RESTART_WINDOW]
        self._times[name] = [*recent, now]
        return len(recent) < MAX_RESTARTS


def run_graph(
    launches: Sequence[Launch], *, keep_stdout: bool = True, peers: Sequence[str] = ()
) -> dict[str, object]:
    """Run nodes until one ends or a signal comes, and return their results by name.

    If one fails, raise its error alone, since the others' errors follow from it. Without
    `keep_stdout`, whatever the nodes print goes to standard error. `peers` are the other machines.
    """
    if SIGNALLED.is_set():
        return {}
    os.environ.update(ros_environment(os.environ, peers))
    from dialogue_manager.nodes.process import ENDING_SIGNALS, stop_on

    # The parts of a run that is spread out must agree on the namespace.
    with nullcontext("/") if peers else claim_namespace(os.environ) as namespace:
        if namespace != "/":
            print(f"Another run is going on, so this one is under {namespace}", file=sys.stderr)
        stop = stop_on(*ENDING_SIGNALS, stop=SIGNALLED)
        with closing(_Family(namespace, stop, keep_stdout)) as family:
            return family.run(launches)


class _Family:
    """The processes of one run. The others depend on the eldest, so it is stopped last."""

    def __init__(self, namespace: str, stop: threading.Event, keep_stdout: bool) -> None:
        self._namespace = namespace
        self._stop = stop
        self._keep_stdout = keep_stdout
        self._children: list[Child] = []
        self._restarts = Restarts()
        self._dismissal, self._dismisser = multiprocessing.Pipe(duplex=False)

    def run(self, launches: Sequence[Launch]) -> dict[str, object]:
        first: dict[str, Ending] = {}
        try:
            for launch in launches:
                self._children.append(self._fork(launch))
            while not (first or self._stop.is_set()):
                wait([child.report for child in self._children], timeout=0.1)
                first = self._restart_the_dead(launches)
            interrupted = self._stop.is_set()
        finally:
            eldest, others = (
                [child for child in part if child.process.name not in first]
                for part in (self._children[:1], self._children[1:])
            )
            endings = _end(others)
            orderly = not all(child.has_ended() for child in eldest)
            endings |= _end(eldest) | first
            for launch in launches:
                Journal(launch.parameters.get("journal"), launch.name).discard()
        for name, ending in () if interrupted else first.items():
            _raise_failure(ending)
            if ending.signalled:
                raise DialogueError(f"the {name} node was told to stop, so the run ended")
        # With the eldest gone early, a failure to clean up is no news.
        for ending in endings.values() if orderly else ():
            _raise_failure(ending)
        return {name: ending.outcome for name, ending in endings.items()}

    def close(self) -> None:
        """Let the processes leave ROS and exit."""
        with self._dismissal, self._dismisser:
            self._dismisser.send(None)  # nobody takes it, so all see it
            deadline = time.monotonic() + LEAVE_TIMEOUT
            for child in self._children:
                child.reap(deadline)

    def _restart_the_dead(self, launches: Sequence[Launch]) -> dict[str, Ending]:
        """Return the endings of the nodes that have ended for good."""
        ended = {}
        for index, (child, launch) in enumerate(zip(self._children, launches, strict=True)):
            if not child.has_ended():
                continue
            ending = child.ending(time.monotonic() + STOP_TIMEOUT)
            if ending.died and not self._stop.is_set() and self._restarts.allows(launch.name):
                print(f"{ending.outcome}; starting it again", file=sys.stderr, flush=True)
                self._children[index] = self._fork(launch)
            else:
                ended[launch.name] = ending
        return ended

    def _fork(self, launch: Launch) -> Child:
        context = multiprocessing.get_context("fork")
        reader, writer = context.Pipe(duplex=False)
        with writer:
            process = context.Process(target=self._host, name=launch.name, args=(launch, writer))
            # Python forgets a signal that comes just after a fork, so hold it for the child.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
            try:
                process.start()
            finally:
                signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
        return Child(process, reader)

    def _host(self, launch: Launch, report: Connection) -> None:
        parent = multiprocessing.parent_process()
        assert parent
        # A terminal signals every process at once; the launcher passes it on in the right order.
        for number in signal.SIGINT, signal.SIGHUP, signal.SIGQUIT:
            signal.signal(number, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
        threading.Thread(target=self._stop_when_orphaned, args=(parent,), daemon=True).start()
        Path("/proc/self/comm").write_text(launch.name, encoding="utf-8")
        if not self._keep_stdout:
            os.dup2(2, 1)
        with ExitStack() as leaving:
            report.send(Ending(self._outcome(launch, leaving), self._stop.is_set()))
            wait([self._dismissal, parent.sentinel])

    def _outcome(self, launch: Launch, leaving: ExitStack) -> object:
        from dialogue_manager.nodes.process import run_node

        try:
            return run_node(*launch, ros_arguments(self._namespace), self._stop, leaving)
        except DialogueError as error:
            return DialogueError(f"{launch.name}: {error}")
        except ModuleNotFoundError as error:
            return error
        except Exception:  # noqa: BLE001
            return DialogueError(f"the {launch.name} node crashed:\n{traceback.format_exc()}")

    def _stop_when_orphaned(self, parent: BaseProcess) -> None:
        # Each process inherits the pipes that tell its elders of the parent's end, so they stop in
        # turn, youngest first.
        parent.join()
        signal.alarm(round(STOP_TIMEOUT))  # it kills even a process that hangs holding the GIL
        self._stop.set()


def _end(children: Sequence[Child]) -> dict[str, Ending]:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + STOP_TIMEOUT
    return {child.process.name: child.ending(deadline) for child in children}


def _raise_failure(ending: Ending) -> None:
    if isinstance(ending.outcome, Exception):
        raise ending.outcome
