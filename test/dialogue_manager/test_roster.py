from collections import deque
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.messages import ACTION, STATE, Phase, Status
from dialogue_manager.roster import Roster


def test_the_roster_names_who_is_missing_and_ignores_other_runs():
    roster = Roster("ours", ["manager", "motion", "voice"])
    roster.update(Status("manager", Phase.READY, publishes=(ACTION,), run="ours"))
    roster.update(Status("motion", Phase.PRESENT, subscribes=(ACTION,), run="ours"))
    roster.update(Status("voice", Phase.READY, subscribes=(ACTION,), run="theirs"))
    assert roster.behind(Phase.PRESENT) == ["voice"]
    assert roster.behind(Phase.READY) == ["motion", "voice"]
    assert (roster.publishers(ACTION), roster.subscribers(ACTION)) == ({"manager"}, {"motion"})
    assert not roster.idle()


class Actor:
    """A node whose messages and statuses are delivered whenever the test likes."""

    def __init__(self, name, writes, reads):
        self.name, self.writes, self.reads = name, writes, reads
        self.inbox, self.statuses = deque(), deque()
        self.sent, self.taken, self.busy = 0, {}, False
        self.report()

    def report(self):
        sent, taken = {self.writes: self.sent}, {self.reads: dict(self.taken)}
        self.statuses.append(
            Status(self.name, Phase.RUNNING, busy=self.busy, sent=sent, taken=taken)
        )

    def send(self, actors):
        self.sent += 1
        for other in actors:
            if other.reads == self.writes:
                other.inbox.append((self.name, self.sent))

    def work(self, actors, replies):
        if self.inbox:
            source, number = self.inbox.popleft()
            self.taken[source] = number
            self.busy = True
        elif self.busy:
            self.busy = False
            if replies:
                self.send(actors)
        self.report()


@given(st.integers(0, 2**32))
def test_idle_is_never_early_and_always_comes_however_messages_are_delayed(seed):
    random = Random(seed)
    actors = [Actor(name, STATE, ACTION) for name in ("user", "motion", "voice")]
    actors.append(Actor("manager", ACTION, STATE))
    user = actors[0]
    roster = Roster(None, [actor.name for actor in actors])
    user.send(actors)
    user.report()
    while any(actor.busy or actor.inbox or actor.statuses for actor in actors):
        actor = random.choice(actors)
        if actor.statuses and random.random() < 0.7:
            roster.update(actor.statuses.popleft())
        elif actor.busy or actor.inbox:
            actor.work(
                actors, replies=actor is not user and actor.sent < 5 and random.random() < 0.7
            )
        while user.statuses:
            roster.update(user.statuses.popleft())
        if roster.idle():
            assert not any(actor.busy or actor.inbox for actor in actors)
    assert roster.idle()
