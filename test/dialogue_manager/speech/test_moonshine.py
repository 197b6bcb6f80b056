"""The whole pipeline on the real models."""

import csv
import zlib

import numpy as np
import pytest
import soundfile
import soxr

from dialogue_manager.speech.audio import RATE, Sound, at_level
from dialogue_manager.speech.grammar import grammar_path, read_grammar
from dialogue_manager.speech.listener import Listener, SpeechOptions
from nao_bridge.sim.acoustics import motors

GRAMMAR = read_grammar(grammar_path("nao"))


@pytest.fixture(scope="module")
def listener(speak):  # noqa: ARG001
    return Listener.load(SpeechOptions())


def acts(utterances):
    return [GRAMMAR[text] for each in utterances for text, p in each.u_u.items() if p > 0.5]


@pytest.mark.parametrize(
    ("rate", "channels", "kind"),
    [(8000, 1, "PCM_16"), (44100, 2, "PCM_24"), (48000, 4, "PCM_16"), (48000, 1, "FLOAT")],
)
def test_any_format_gives_the_same_acts(listener, speak, tmp_path, rate, channels, kind):
    texts = "Turn thirty degrees left", "The train was late", "Pick up the blue object"
    speech = np.concatenate([np.pad(speak(text) / 2, RATE // 2) for text in texts])
    samples = np.tile(soxr.resample(speech, RATE, rate)[:, None], channels)
    soundfile.write(path := tmp_path / "speech.wav", samples, rate, kind)
    assert acts(listener.transcribe(path)) == ["Move(Left,Short)", "PickUp(BlueObj)"]


def test_stop_is_heard_after_a_long_walk(listener, speak):
    sound = at_level(motors(22 * RATE, np.random.default_rng(0)), -36)
    stop = at_level(speak("Stop"), -26)
    sound[20 * RATE : 20 * RATE + len(stop)] += stop
    assert acts([*listener.hear(Sound(sound, RATE)), *listener.finish()]) == ["Stop"]


def test_only_stop_is_heard_while_the_robot_speaks(listener, speak):
    own = at_level(speak("Should I pick up the red object?"), -26)
    assert listener.hear(Sound(own, RATE), robot_speaking=True) + listener.finish() == []
    stop = at_level(speak("Stop"), -20)
    own[RATE // 2 : RATE // 2 + len(stop)] += stop
    assert set(acts(listener.hear(Sound(own, RATE), robot_speaking=True))) == {"Stop"}


def test_most_people_outside_the_fitting_set_are_understood(listener, shared):
    with shared("speech-clips/index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    rows = [r for r in rows if r["act"] != "None" and zlib.crc32(r["speaker"].encode()) % 2][::2]
    heard = [acts(listener.transcribe(shared("speech-clips") / row["file"])) for row in rows]
    assert np.mean([got == [row["act"]] for got, row in zip(heard, rows, strict=True)]) >= 0.85
