"""The real PortAudio, with ALSA told to offer a file as its only device, or nothing."""

import os
import subprocess
import sys
from ctypes.util import find_library

import numpy as np
import pytest

PROGRAM = """
from queue import SimpleQueue
from dialogue_manager.errors import InputError
from dialogue_manager.speech.microphone import recording
blocks = SimpleQueue()
try:
    with recording(None, blocks.put):
        print(blocks.get().samples.max())
except InputError as error:
    print(error)
"""


@pytest.fixture
def record(lacking, tmp_path):
    if not find_library("portaudio"):
        lacking("the system package libportaudio2 is not installed")

    def run(configuration):
        (path := tmp_path / "alsa.conf").write_text(configuration)
        environment = os.environ | {"ALSA_CONFIG_PATH": str(path)}
        return subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment, text=True)

    return run


def test_no_microphone_is_said_plainly(record):
    assert "this computer has no microphone" in record("pcm.absent { type hw card 9 }")


def test_the_default_device_is_recorded(record, tmp_path):
    np.full(1_000_000, 0.25, "<f4").tofile(raw := tmp_path / "in.raw")
    device = f'type file slave.pcm {{ type null }} file "/dev/null" infile "{raw}"'
    assert float(record(f"pcm.default {{ {device} }}")) == 0.25
