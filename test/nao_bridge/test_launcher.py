import multiprocessing
import os
import signal
import threading
import uuid
from pathlib import Path

import psutil
import pytest

from dialogue_manager.errors import DialogueError
from dialogue_manager.nodes import process
from nao_bridge import launcher
from nao_bridge.graph import Launch


def hang(*_):
    threading.Event().wait()


@pytest.fixture
def run(monkeypatch):
    """Return a runner of functions of `stop` and `leaving`, beside a console that ends at once."""

    def start(**nodes):
        nodes.setdefault("console", lambda *_: "done")
        monkeypatch.setattr(process, "run_node", lambda name, *rest: nodes[name](*rest[-2:]))
        return launcher.run_graph([Launch(name, "", {}) for name in nodes])

    monkeypatch.setattr(launcher, "SIGNALLED", threading.Event())
    monkeypatch.setattr(os, "environ", dict(os.environ))
    handlers = {number: signal.getsignal(number) for number in process.ENDING_SIGNALS}
    yield start
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("name", ["simulator", "motion"])
def test_a_node_that_hangs_before_it_has_cleaned_up_fails_the_run(run, monkeypatch, name):
    monkeypatch.setattr(launcher, "STOP_TIMEOUT", 0.2)
    with pytest.raises(DialogueError, match=f"the {name} node did not stop"):
        run(**{name: hang})


def test_a_node_that_hangs_while_it_leaves_ros_costs_nothing(run, monkeypatch, capsys):
    monkeypatch.setattr(launcher, "LEAVE_TIMEOUT", 0.2)
    segment = Path(f"/dev/shm/fastdds_{uuid.uuid4().hex[:16]}")

    def stuck(_, leaving):
        segment.touch()
        leaving.enter_context(Path(f"{segment}_el").open("w"))  # noqa: SIM115
        leaving.callback(hang)
        return os.getpid()

    results = run(nlu=stuck)
    assert results["console"] == "done"
    assert not psutil.pid_exists(results["nlu"])
    assert list(segment.parent.glob(f"{segment.name}*")) == []
    assert capsys.readouterr().err == ""


def test_no_node_leaves_ros_until_all_have_cleaned_up(run):
    events = multiprocessing.get_context("fork").SimpleQueue()

    def node(name):
        def live(stop, leaving):
            leaving.callback(events.put, "left")
            while name != "console" and not stop.is_set():
                os.sched_yield()
            events.put(name)

        return live

    run(**{name: node(name) for name in ("simulator", "motion", "console")})
    assert [events.get() for _ in range(6)] == ["console", "motion", "simulator", *["left"] * 3]


def test_a_signal_between_two_runs_keeps_the_second_from_starting(run):
    assert run() == {"console": "done"}
    signal.raise_signal(signal.SIGINT)
    assert run() == {}
