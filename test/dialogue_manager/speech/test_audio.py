import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import DialogueError
from dialogue_manager.speech.audio import RATE, Converter, Sound, from_wav, read_mono, to_wav


def tone(rate):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)


WAV = to_wav(Sound(tone(RATE), RATE))


@given(st.sampled_from([8000, 16000, 44100, 48000]), st.integers(1, 4), st.integers(1, 40))
def test_a_stream_in_any_blocks_gives_the_same_tone(rate, channels, blocks):
    converter, samples = Converter(), np.tile(tone(rate)[:, None], channels)
    parts = [converter.convert(Sound(part, rate)) for part in np.array_split(samples, blocks)]
    joined = np.concatenate([*parts, converter.finish()])
    assert np.abs(joined - tone(RATE))[200:-200].max() < 0.01


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "is empty"),
        (b"turn left\n" * 99, "not a readable WAV"),
        (WAV[:20], "not a readable WAV"),
        (WAV[:44], "cut off"),
        (WAV[:9000], "cut off: it has 8956 of its 32000 bytes"),
        (to_wav(Sound(np.zeros(0), RATE)), "holds no sound"),
        (to_wav(Sound(tone(100), 100)), "sampled at 100 Hz"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, problem):
    (path := tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(DialogueError, match=f"bad.wav .*{problem}"):
        read_mono(path)


def test_samples_must_be_numbers(tmp_path):
    soundfile.write(path := tmp_path / "nan.wav", [0.0, np.nan], RATE, "FLOAT")
    with pytest.raises(DialogueError, match="not finite"):
        read_mono(path)


def test_a_file_that_was_written_to_a_pipe_is_not_called_cut_off():
    assert len(from_wav(WAV[:40] + b"\xff\xff\xff\x7f" + WAV[44:]).samples) == RATE


def test_a_long_message_is_refused():
    with pytest.raises(DialogueError, match="longer than 30 s"):
        from_wav(to_wav(Sound(np.zeros(40 * RATE), RATE)))
