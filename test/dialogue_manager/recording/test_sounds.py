from contextlib import closing

import numpy as np
import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.recording import sensors
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import STRING
from dialogue_manager.recording.sounds import BOOL, OWN_TYPE, sounds, utterances
from dialogue_manager.speech.audio import Sound, to_wav
from dialogue_manager.speech.listener import Utterance

TYPES = sensors.foreign_types().types
HEADER = TYPES["std_msgs/msg/Header"](TYPES["builtin_interfaces/msg/Time"](0, 0), "")
SAMPLES = np.array([[16384, -16384], [0, 8192]], "<i2")


def audio_common(coding):
    return (
        ("/audio/audio", sensors.AUDIO_DATA, (SAMPLES.ravel().view(np.uint8),)),
        ("/audio/audio_info", sensors.AUDIO_INFO, (2, 44100, "S16LE", 128, coding)),
    )


def test_naoqi_drivers_sound_is_read(read_sensor):
    fields = (HEADER, 48000, np.array([3, 5], np.uint8), SAMPLES.ravel())
    (sound,) = read_sensor(sounds, ("/nao/audio", sensors.AUDIO_BUFFER, fields))
    assert (sound.rate, sound.samples.tolist()) == (48000, [[0.5, -0.5], [0, 0.25]])


def test_audio_commons_sound_is_read_by_its_info(read_sensor):
    (sound,) = read_sensor(sounds, *audio_common("wave"))
    assert (sound.rate, sound.samples.tolist()) == (44100, [[0.5, -0.5], [0, 0.25]])


@pytest.mark.parametrize(
    ("messages", "problem"),
    [
        (audio_common("mp3"), "coded as mp3"),
        (audio_common("wave")[:1], "without /audio/audio_info"),
        (audio_common("wave")[1:], "no messages with sound.*Topics found: /audio"),
    ],
)
def test_sound_is_never_guessed_at(read_sensor, messages, problem):
    with pytest.raises(InputError, match=problem):
        read_sensor(sounds, *messages)


@pytest.mark.parametrize("words", ["", "Say stop."])
def test_our_own_sound_reaches_the_listener_with_the_robots_speech_and_the_bags_time(
    foreign, words
):
    class Listener:
        def __init__(self):
            self.speaking = []

        def hear(self, sound, *, robot_speaking):
            assert (sound.rate, len(sound.samples)) == (16000, 16000)
            self.speaking.append(robot_speaking)
            return []

        def finish(self):
            return [Utterance(0.1, 0.2, {}), Utterance(2.0, 2.5, {"stop": 0.9})]

    wav = np.frombuffer(to_wav(Sound(np.zeros(16000, np.float32), 16000)), np.uint8)
    block = TYPES[OWN_TYPE](TYPES["std_msgs/msg/MultiArrayLayout"]([], 0), wav)
    rows = [("/audio", OWN_TYPE, second * 10**9, block) for second in (11, 13, 20)]
    rows += [("/robot_speaking", BOOL, s * 10**9, TYPES[BOOL](s == 12)) for s in (12, 14)]
    rows += [("/robot_words", STRING, 12 * 10**9, TYPES[STRING](words))] * bool(words)
    with closing(Bag(foreign(rows))) as bag:
        assert list(utterances(bag, listener := Listener())) == [(19.5, {"u_u": {"stop": 0.9}})]
    assert listener.speaking == [False, words or True, False]
