import os
import signal
import threading

import pytest

from dialogue_manager.errors import DialogueError
from dialogue_manager.nodes import process
from nao_bridge import launcher
from nao_bridge.graph import Launch


@pytest.fixture
def run(monkeypatch):
    """Return a runner of a console that ends at once, beside nodes that never do."""

    def run_node(name, *_):
        return name == "console" or threading.Event().wait()

    monkeypatch.setattr(process, "run_node", run_node)
    monkeypatch.setattr(launcher, "STOP_TIMEOUT", 0.2)
    monkeypatch.setattr(launcher, "SIGNALLED", threading.Event())
    monkeypatch.setattr(os, "environ", dict(os.environ))
    handlers = {number: signal.getsignal(number) for number in process.ENDING_SIGNALS}
    yield lambda *names: launcher.run_graph([Launch(n, "", {}) for n in (*names, "console")])
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_a_node_that_hangs_at_the_end_fails_the_run_unless_it_is_the_simulator(run, capsys):
    assert run("simulator") == {"console": True}
    assert "warning: the simulator node did not stop" in capsys.readouterr().err
    with pytest.raises(DialogueError, match="the motion node did not stop"):
        run("motion")


def test_a_signal_between_two_runs_keeps_the_second_from_starting(run):
    assert run() == {"console": True}
    signal.raise_signal(signal.SIGINT)
    assert run() == {}
