import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, Sound, to_wav

QUIETLY = ("--no-console", "--no-record", "--json")


@pytest.mark.timeout(600)
@pytest.mark.usefixtures("speak")
def test_the_task_is_completed_by_sound_alone(sim):
    run = sim("--user", "simulated", "--listen", "robot", "--speed", 5, *QUIETLY)
    assert run.result()["completed"], run.told


def test_the_robots_own_recogniser_moves_it(sim):
    run = sim("--user", "simulated", "--listen", "builtin", "--speed", 10, *QUIETLY)
    assert "user: " in run.wait_for("[Do(Move(").told


def test_sound_files_are_heard_in_turn(sim, speak, tmp_path):
    paths = [tmp_path / "1.wav", tmp_path / "2.wav"]
    for path, text in zip(paths, ["Turn to the left", "Turn a little to the right"], strict=True):
        path.write_bytes(to_wav(Sound(np.pad(speak(text), RATE // 2), RATE)))
    actions = sim("--wav", *paths, "--speed", 20, *QUIETLY).result()["actions"]
    assert actions == ["Do(Move(Left))", "Do(Move(Right,Short))"]


@pytest.mark.usefixtures("speak")
def test_without_a_model_typed_input_still_works(sim):
    run = sim("--listen", "robot", "--model", "nowhere", "--speed", 10, *QUIETLY)
    run.type("turn left")
    assert run.result()["actions"] == ["Do(Move(Left))"]
    assert "nowhere is no copy of" in run.told
