from contextlib import ExitStack
from threading import Event, Thread

import pytest

from dialogue_manager.errors import DialogueError
from dialogue_manager.nodes import base
from dialogue_manager.nodes.process import run_node
from dialogue_manager.settings import Settings
from nao_bridge.isolation import ros_arguments


class Misnamed(base.GraphNode):
    """Runs alone, and sees every subscriber under another name."""

    settings_type = Settings
    seen_as = base.NAMELESS

    def get_subscriptions_info_by_topic(self, topic):
        ends = super().get_subscriptions_info_by_topic(topic)
        for end in ends:
            end.node_name = self.seen_as
        return ends

    def start(self):
        self.result = "started"
        self.stop()


class Worried(base.GraphNode):
    """Complains on another thread, just before its own may learn that the run is ending."""

    settings_type = Settings
    signalled = False

    def start(self):
        self.call_soon(self.worry)

    def worry(self):
        (worker := Thread(target=self.complain, args=["the robot is gone"])).start()
        worker.join()
        if self.signalled:
            self.ending.set()
        self.call_soon(self.stop)


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(base, "NAMES_SECONDS", 0.0)
    with ExitStack() as leaving:
        yield lambda node="Misnamed", **settings: run_node(
            "alone", f"{__name__}:{node}", settings, ros_arguments("/lab"), Event(), leaving
        )


def test_a_node_starts_though_discovery_never_names_its_peers(run):
    assert run() == "started"


def test_a_stranger_does_not_stand_in_for_a_peer(run, monkeypatch):
    monkeypatch.setattr(Misnamed, "seen_as", "echo")
    with pytest.raises(DialogueError, match="gave up waiting for alone"):
        run(patience=0.2)


@pytest.mark.parametrize("signalled", [False, True])
def test_a_worker_does_not_complain_of_what_the_end_of_the_run_caused(
    run, monkeypatch, capfd, signalled
):
    monkeypatch.setattr(Worried, "signalled", signalled)
    run("Worried")
    assert ("the robot is gone" in capfd.readouterr().err) != signalled
