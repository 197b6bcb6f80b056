"""The whole pipeline on the real models."""

import csv
import zlib
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from dialogue_manager.speech.audio import RATE, Sound, at_level, read_mono
from dialogue_manager.speech.grammar import grammar_path, read_grammar
from dialogue_manager.speech.listener import Listener, SpeechOptions
from nao_bridge.sim.acoustics import in_room, motors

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


def test_the_robots_own_stop_counts_only_if_its_words_are_unknown(listener, speak):
    text, own = "Stop!", Sound(np.pad(speak("Stop"), RATE // 2), RATE)
    assert listener.hear(own, robot_speaking=text) + listener.finish() == []
    assert acts(listener.hear(own, robot_speaking=True) + listener.finish()) == ["Stop"]


def strangers(shared):
    """Return the commands of the people that nothing was fitted on."""
    with shared("speech-clips/index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    return [r for r in rows if r["act"] != "None" and zlib.crc32(r["speaker"].encode()) % 2]


def test_most_people_can_stop_the_robot_over_its_voice(listener, speak, shared):
    random, heard = np.random.default_rng(0), []
    own = at_level(in_room(speak("Should I pick up the red object?"), random), -26)
    for row in (row for row in strangers(shared) if row["act"] == "Stop"):
        stop = at_level(read_mono(shared("speech-clips") / row["file"]), -26)
        mixed = own.copy()
        mixed[RATE // 4 : RATE // 4 + len(stop)] += stop
        heard += acts(listener.hear(Sound(mixed, RATE), robot_speaking=True) + listener.finish())
    assert heard.count("Stop") == len(heard) >= 7


@pytest.mark.parametrize("version", [1, 2])
def test_stored_calibrations_still_work(listener, speak, monkeypatch, version):
    path = Path(__file__).parents[2] / "data" / f"calibration-v{version}.yaml"
    calibration = SpeechOptions(calibration=str(path)).read_calibration(pytest.fail)
    monkeypatch.setattr(listener, "_calibration", calibration)
    speech = np.concatenate([np.pad(speak(text), RATE // 2) for text in ("Stop", "Banana")])
    assert acts(listener.hear(Sound(speech, RATE)) + listener.finish()) == ["Stop"]


def test_most_people_outside_the_fitting_set_are_understood(listener, shared):
    rows = strangers(shared)[::2]
    heard = [acts(listener.transcribe(shared("speech-clips") / row["file"])) for row in rows]
    assert np.mean([got == [row["act"]] for got, row in zip(heard, rows, strict=True)]) >= 0.85
