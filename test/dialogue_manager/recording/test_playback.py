from contextlib import closing

import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.gate import ActionGate
from dialogue_manager.messages import ACTION, STATE, Action, Observation
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import decoded, read_dialogue
from dialogue_manager.recording.playback import Cue, cues, paced
from dialogue_manager.recording.replay import Replay


def played(path, rate):
    """Return what is played, each with the real time at which it is."""
    now = [0.0]

    def wait(seconds):
        now[0] += seconds + 1e-9

    with closing(Bag(path)) as bag:
        dialogue = read_dialogue(bag)
        stream = cues(bag, dialogue, Replay(dialogue), {"/odom": "odom"}, "again")
        return [(now[0], each) for each in paced(stream, rate, lambda: now[0], wait)]


def test_every_rate_plays_the_same_messages_each_on_time(version_1):
    streams = []
    for rate in (0.5, 1e6):
        events = played(version_1, rate)
        due = [(real, cue) for real, cue in events if isinstance(cue, Cue)]
        origin = due[0][1].time
        assert all(real == pytest.approx((c.time - origin) / rate, abs=1e-3) for real, c in due)
        ticks = [tick for _, tick in events if not isinstance(tick, Cue)]
        assert ticks == sorted(set(ticks))
        streams.append([cue for _, cue in due])
    assert streams[0] == streams[1]
    assert {cue.topic.removeprefix("dialogue/") for cue in streams[0]} == {
        *("state", "action", "turn", "belief", "odom")
    }


def test_nothing_that_is_played_is_obeyed(version_1):
    stream = [cue for _, cue in played(version_1, 1e6) if isinstance(cue, Cue)]
    assert {decoded(cue, Observation).run for cue in stream if cue.topic == STATE} == {"again"}
    actions = [decoded(cue, Action) for cue in stream if cue.topic == ACTION]
    assert len(actions) == 6
    for action in actions:
        with pytest.raises(InputError, match="expired"):
            ActionGate("again", lambda: 1.0).admit(action)
