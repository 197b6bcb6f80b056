import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, Sound, to_wav
from nao_bridge.cli.main import main


def test_each_file_gives_a_line_or_a_message(speak, tmp_path, capsys):
    left, empty, silent = (tmp_path / f"{name}.wav" for name in ("left", "empty", "silent"))
    left.write_bytes(to_wav(Sound(np.pad(speak("Turn to the left"), RATE), RATE)))
    empty.touch()
    silent.write_bytes(to_wav(Sound(np.zeros(RATE), RATE)))
    assert main(["transcribe", "--json", str(empty), str(left), str(silent)]) == 1
    output, errors = capsys.readouterr()
    first, second = map(json.loads, output.splitlines())
    (utterance,) = first["utterances"]
    assert utterance["start"] == pytest.approx(1, abs=0.2)
    assert utterance["u_u"]["turn to the left"] > 0.9
    assert utterance["a_u"]["Move(Left)"] > 0.9
    assert second == {"file": str(silent), "utterances": []}
    assert "empty.wav is empty" in errors
    assert "silent.wav: found no utterance" in errors


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--engine", "vosk"], "name its folder with --model"),
        (["--engine", "vosk", "--model", "nowhere"], "nowhere is no unpacked Vosk model"),
        (["--model", "nowhere"], "lacks onnx/encoder_model.onnx"),
        (["--engine", "vosc"], "did you mean 'vosk'"),
    ],
)
def test_a_missing_model_gives_one_line(capsys, options, problem):
    assert main(["transcribe", "a.wav", *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert problem in line


@pytest.mark.usefixtures("speak")
def test_the_network_is_needed_only_until_the_model_is_downloaded(tmp_path):
    (path := tmp_path / "silent.wav").write_bytes(to_wav(Sound(np.zeros(RATE), RATE)))

    def offline(**variables):
        command = [Path(sys.executable).with_name("nao-dialogue"), "transcribe", path]
        environment = os.environ | {"HF_HUB_OFFLINE": "1", **variables}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert offline().returncode == 0
    (line,) = offline(HF_HUB_CACHE=str(tmp_path)).stderr.splitlines()
    assert "is not on this computer" in line
