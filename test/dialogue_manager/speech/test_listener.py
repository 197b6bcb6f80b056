"""The pipeline's logic, with loudness in place of the two networks."""

import tracemalloc
from queue import SimpleQueue
from threading import Event

import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, Sound
from dialogue_manager.speech.calibration import Calibration
from dialogue_manager.speech.endpointing import FRAME, Endpointer
from dialogue_manager.speech.hearing import Hearing
from dialogue_manager.speech.listener import Listener
from dialogue_manager.speech.recogniser import Evidence

SILENCE, NOISE, LEFT, STOP = 0.0, 0.05, 0.3, 0.6


class ByLoudness:
    def __call__(self, frame):
        return float(frame.max() > 0.1)

    def reset(self):
        pass

    def recognise(self, samples):
        return Evidence({"stop" if self.spot(samples, "stop") else "left": 0.0}, {})

    def spot(self, samples, _word):
        return float(samples.max() > 0.5)


def listener(warn=str):
    grammar, calibration = {"left": "Left", "stop": "Stop"}, Calibration("test", 1, 3, {})
    return Listener(grammar, ByLoudness(), calibration, ByLoudness(), warn)


def sound(value, seconds):
    return Sound(np.full(round(seconds * RATE), value, np.float32), RATE)


def hear(*parts, warn=str):
    """Each part is a value, its seconds, and the robot's words while it says that it speaks."""
    ears = listener(warn)
    heard = []
    for value, seconds, *robot in parts:
        heard += ears.hear(sound(value, seconds), robot_speaking="".join(robot))
    return heard + ears.finish()


def words(*parts):
    return [text for utterance in hear(*parts) for text in utterance.u_u]


def test_a_long_pause_ends_an_utterance_and_a_short_one_does_not():
    heard = hear((SILENCE, 1), (LEFT, 0.5), (SILENCE, 0.3), (LEFT, 0.5), (SILENCE, 1), (STOP, 0.4))
    times = [time for utterance in heard for time in utterance[:2]]
    assert times == pytest.approx([1, 2.3, 3.3, 3.7], abs=0.04)
    assert [utterance.u_u for utterance in heard] == [{"left": 0.9525}, {"stop": 0.9525}]


@pytest.mark.parametrize(("belief", "end"), [(0.6, 0.32), (0.95, 0.672)])
def test_only_clear_speech_resumes_an_utterance_after_a_gap(belief, end):
    endpointer = Endpointer(lambda frame: frame[0])
    beliefs = [1] * 10 + [0] * 8 + [belief] * 3 + [0] * 20
    (segment,) = filter(None, (endpointer.feed(np.full(FRAME, each)) for each in beliefs))
    assert segment.end == pytest.approx(end)


def test_a_click_is_no_utterance():
    assert words((SILENCE, 1), (LEFT, 0.02), (SILENCE, 1)) == []


@pytest.mark.parametrize("delay", [0, 0.2, 1.5])
def test_the_robots_voice_is_no_command_even_if_its_sound_comes_late(delay):
    assert words((LEFT, 2, "robot"), (LEFT, delay), (SILENCE, 1)) == []


def test_an_answer_soon_after_the_robots_question_is_heard():
    assert words((LEFT, 2, "robot"), (SILENCE, 0.5), (LEFT, 0.4)) == ["left"]


def test_a_command_that_the_robot_talks_over_is_dropped_and_a_whole_one_kept():
    assert words((LEFT, 0.5), (LEFT, 1, "robot"), (SILENCE, 1)) == []
    assert words((LEFT, 0.5), (SILENCE, 0.25), (LEFT, 1, "robot")) == ["left"]


def test_stop_gets_through_the_robots_voice():
    assert words((LEFT, 1, "robot"), (STOP, 0.2, "robot"), (LEFT, 2, "robot")) == ["stop"]


def test_stop_gets_through_the_robots_last_word():
    assert words((LEFT, 2, "robot"), (LEFT, 0.3), (STOP, 0.05), (SILENCE, 1)) == ["stop"]


@pytest.mark.parametrize(("stops", "heard"), [(1, []), (2, ["stop"])])
def test_only_as_many_stops_as_the_robot_says_are_its_own(stops, heard):
    own = "Say STOP, or go on."
    assert words(*[(LEFT, 1, own), (STOP, 0.1, own)] * stops, (LEFT, 1, own)) == heard


def test_a_stop_that_the_robot_did_not_get_to_say_is_forgotten():
    cut_short = (LEFT, 1, "Stopping."), (SILENCE, 1)
    assert words(*cut_short, (LEFT, 1, "Hi."), (STOP, 0.1, "Hi."), (LEFT, 1, "Hi.")) == ["stop"]


@pytest.mark.parametrize(("value", "warning"), [(LEFT, "over 8 s"), (NOISE, "only loud noise")])
def test_endless_sound_gives_one_warning_and_takes_little_memory(value, warning):
    warnings = []
    tracemalloc.start()
    heard = hear(*[(value, 1)] * 120, (STOP, 0.2), (value, 1), warn=warnings.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [list(utterance.u_u) for utterance in heard] == [["stop"]]
    assert [warning in text for text in warnings] == [True]
    assert peak < 2_000_000


def test_a_backlog_is_dropped_and_hearing_goes_on():
    events, loaded = SimpleQueue(), Event()
    hearing = Hearing(lambda: loaded.wait() and listener(), events.put, events.put)
    hearing.start()
    for value in [LEFT, SILENCE] * 5 + [SILENCE] * 3 + [STOP, SILENCE]:
        hearing.add(sound(value, 1))
    assert hearing.busy
    loaded.set()
    assert "behind" in events.get()
    assert list(events.get().u_u) == ["stop"]
    hearing.close()


def test_an_utterance_whose_sound_breaks_off_is_not_carried_out_later(monkeypatch):
    monkeypatch.setattr("dialogue_manager.speech.hearing.STALL_SECONDS", 0)
    events = SimpleQueue()
    hearing = Hearing(listener, events.put, events.put)
    for _ in range(10):
        hearing.add(sound(LEFT, 0.05))
    hearing.start()
    assert "broke off" in events.get(timeout=10)
    assert not hearing.busy
    parts = [sound(value, 1).samples for value in (SILENCE, STOP, SILENCE)]
    hearing.add(Sound(np.concatenate(parts), RATE))
    assert list(events.get(timeout=10).u_u) == ["stop"]
    hearing.close()
