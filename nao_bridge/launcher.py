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

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
STOP_TIMEOUT = 5.0


class Child(NamedTuple):
    """A node's process, and the pipe on which it leaves its result or its error."""

    process: BaseProcess
    report: Connection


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
        stop = stop_on(*STOP_SIGNALS)
        children: list[Child] = []
        try:
            children.extend(_fork(launch, namespace, stop, keep_stdout) for launch in launches)
            ended: list[Child] = []
            while not (ended or stop.is_set()):
                reports = wait([child.report for child in children], timeout=0.1)
                ended = [child for child in children if child.report in reports]
            interrupted = stop.is_set()
        finally:
            _stop(children[1:])
            _stop(children[:1])
    results = {child.process.name: _result(child) for child in children}
    for child in () if interrupted else ended:
        if isinstance(error := results[child.process.name], Exception):
            raise error
    return results


def _fork(launch: Launch, namespace: str, stop: threading.Event, keep_stdout: bool) -> Child:
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    process = context.Process(
        target=_host, name=launch.name, args=(launch, namespace, stop, keep_stdout, writer)
    )
    process.start()
    writer.close()
    return Child(process, reader)


def _host(
    launch: Launch, namespace: str, stop: threading.Event, keep_stdout: bool, report: Connection
) -> None:
    from dialogue_manager.nodes.process import run_node

    # A terminal signals every process at once; the launcher passes it on in the right order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_stop_when_orphaned, args=(stop,), daemon=True).start()
    Path("/proc/self/comm").write_text(launch.name, encoding="utf-8")
    if not keep_stdout:
        os.dup2(2, 1)
    try:
        result = run_node(
            launch.target, launch.name, launch.parameters, ros_arguments(namespace), stop
        )
    except DialogueError as error:
        result = DialogueError(f"{launch.name}: {error}")
    except ModuleNotFoundError as error:
        result = error
    except Exception:  # noqa: BLE001
        result = DialogueError(f"the {launch.name} node crashed:\n{traceback.format_exc()}")
    with suppress(BrokenPipeError):
        report.send(result)


def _stop_when_orphaned(stop: threading.Event) -> None:
    # Each process inherits the pipes that tell its elders of the parent's end, so they stop in
    # turn, youngest first.
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    stop.set()
    time.sleep(STOP_TIMEOUT)
    os._exit(1)


def _stop(children: Sequence[Child]) -> None:
    deadline = time.monotonic() + STOP_TIMEOUT
    for child in children:
        child.process.terminate()
    for child in children:
        child.process.join(max(0.0, deadline - time.monotonic()))
        child.process.kill()
        child.process.join()


def _result(child: Child) -> object:
    with child.report:
        try:
            return child.report.recv()
        except EOFError:
            code = child.process.exitcode or 0
            cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
            return DialogueError(f"the {child.process.name} node died ({cause}), so the run ended")
