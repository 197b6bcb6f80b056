import json

from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.console.feed import Cursor, Feed


def drain(feed, cursor):
    events, state = [], {}
    while batch := feed.read(cursor):
        news = json.loads(batch.text)
        events += news["events"]
        state |= news["state"]
    return events, state


@given(st.lists(st.sampled_from(["add", "set", "read"]), max_size=60))
def test_a_tab_gets_every_event_once_and_the_latest_state_whenever_it_reads(steps):
    feed, cursor, events, state = Feed(), Cursor(), [], {}
    for number, step in enumerate([*steps, "read"]):
        if step == "add":
            feed.add(number)
        elif step == "set":
            feed.set("last", number)
        else:
            more, changed = drain(feed, cursor)
            events, state = events + more, state | changed
    assert events == [number for number, step in enumerate(steps) if step == "add"]
    assert state.get("last") == max((n for n, s in enumerate(steps) if s == "set"), default=None)


def test_a_tab_that_falls_behind_misses_only_what_the_history_has_forgotten():
    feed, cursor = Feed(history_bytes=4 * 500), Cursor()
    for number in range(1000, 3000):
        feed.add(number)
        feed.show(bytes([number % 256]))
    assert feed.read(Cursor()).frame == bytes([2999 % 256])
    assert drain(feed, cursor)[0] == list(range(2500, 3000))


def test_the_same_state_or_frame_again_is_no_news():
    feed, cursor = Feed(), Cursor()
    for expected in True, False:
        feed.set("idle", True)
        feed.show(bytes(bytearray(b"frame")))
        assert bool(feed.read(cursor)) == expected
