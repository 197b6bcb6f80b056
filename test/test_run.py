import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    """Return a runner of a copy of `./run`, on a machine that has only the given Pythons."""
    for name in "run", "setup.py", "requirements.lock", ".python-version":
        shutil.copy(Path(__file__).parents[1] / name, tmp_path)
    (programs := tmp_path / "bin").mkdir()
    for name in "bash", "cat", "cksum", "cp", "dirname", "mkdir":
        (programs / name).symlink_to(shutil.which(name))

    def start(suitable=(), too_new=(), **environment):
        for name in *suitable, *too_new:
            (programs / name).write_text(
                f'#!/bin/sh\n[ "$1" = -c ] && exit {int(name in too_new)}\n'
                '[ "$2" = venv ] && mkdir -p "$4/bin" && cp "$0" "$4/bin/python" '
                f"&& echo made by {name}\nexit 0\n"
            )
            (programs / name).chmod(0o755)
        return subprocess.run(
            [tmp_path / "run", "cat", "/dev/null"],
            env={"PATH": str(programs), **environment},
            capture_output=True,
            text=True,
            check=False,
        )

    return start


def test_it_passes_over_a_default_python_that_is_too_new_and_installs_once(run):
    ran = run(["python3.12", "python3.10"], ["python3"])
    assert (ran.returncode, ran.stdout) == (0, "made by python3.12\n")
    again = run()
    assert (again.returncode, again.stdout, again.stderr) == (0, "", "")


@pytest.mark.parametrize(("suitable", "named"), [([], {}), (["python3.12"], {"PYTHON": "python3"})])
def test_without_a_python_that_suits_it_says_how_to_get_one(run, tmp_path, suitable, named):
    ran = run(suitable, ["python3"], **named)
    assert ran.returncode == 1
    assert "needs Python 3.10 to 3.12" in ran.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_environment_of_your_own_is_not_replaced(run, tmp_path):
    (mine := tmp_path / ".venv" / "pyvenv.cfg").parent.mkdir()
    mine.touch()
    ran = run(["python3.12"])
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "move that away" in ran.stderr
