from contextlib import closing
from queue import SimpleQueue

import pytest

from nao_bridge.robot.link import RobotError
from nao_bridge.robot.workers import Jobs, Poller


class Owner:
    def __init__(self):
        self.calls = SimpleQueue()

    def post(self, *call):
        self.calls.put(call)

    def run_next(self):
        function, *arguments = self.calls.get(timeout=30)
        function(*arguments)


def test_a_newer_job_follows_the_one_that_it_cancelled():
    owner, results = Owner(), []
    with closing(
        Jobs(owner.post, lambda ended: results.append((ended.result(), len(jobs))))
    ) as jobs:
        jobs.add(lambda cancel: cancel.wait(30))
        jobs.cancel_all()
        jobs.add(lambda cancel: cancel.is_set())
        owner.run_next()
        owner.run_next()
    assert results == [(True, 1), (False, 0)]


def test_a_lasting_fault_is_reported_once_and_a_bug_reaches_the_owner():
    owner, complaints = Owner(), []
    errors = [RobotError("a"), RobotError("b"), None, RobotError("c"), ZeroDivisionError()]

    def poll():
        if error := errors.pop(0):
            raise error

    with closing(Poller(poll, 0, owner.post, complaints.append)), pytest.raises(ZeroDivisionError):
        owner.run_next()
    assert complaints == ["a", "c"]
