import subprocess
import sys
from importlib.metadata import version

import pytest

from nao_bridge.cli.main import COMMANDS


def command(*arguments, before=""):
    program = f"import sys\n{before}\nfrom nao_bridge.cli.main import main\nsys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def without(*modules):
    return f"sys.modules.update(dict.fromkeys({modules}))"


@pytest.mark.parametrize("arguments", [[], *([name, "--help"] for name in COMMANDS)])
def test_help_needs_no_heavy_library(arguments):
    answer = command(*arguments, before=without("rclpy", "qi", "cv2", "numpy"))
    assert (answer.returncode, answer.stderr) == (0, "")
    assert answer.stdout.startswith("usage: nao-dialogue")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simm"], "invalid choice: 'simm'"),
        (["sim", "--manager", "oracle"], "invalid choice: 'oracle'"),
        (["sim", "--user", "simulated", "--script", "x"], "not allowed with"),
        (["sim", "--speed", "0"], "--speed must be from 0.5 to 100"),
        (["sim", "--speed", "nan"], "--speed must be from 0.5 to 100"),
        (["sim", "--seed", "-1"], "--seed must be from 0"),
        (["sim", "--params", "absent.yaml"], "absent.yaml: No such file"),
    ],
)
def test_a_bad_option_gives_one_line(arguments, cause):
    answer = command(*arguments)
    (line,) = answer.stderr.splitlines()
    assert cause in line
    assert answer.returncode != 0
    assert answer.stdout == ""


@pytest.mark.parametrize(("module", "advice"), [("rclpy", "'.[ros]'"), ("qi", "pip install qi")])
def test_a_missing_library_gets_advice(module, advice):
    answer = command("sim", before=without(module))
    (line,) = answer.stderr.splitlines()
    assert advice in line
    assert answer.returncode == 1


@pytest.mark.parametrize("module", ["rclpy", "qi"])
def test_on_a_python_too_new_for_libqi_the_advice_is_to_use_an_older_one(module):
    newer = "import nao_bridge.cli.main as m, importlib as i; real = sys.version_info\n"
    newer += "sys.version_info = (3, 15); i.reload(m); sys.version_info = real"
    answer = command("sim", before=f"{without(module)}\n{newer}")
    (line,) = answer.stderr.splitlines()
    assert "needs 3.12 or earlier" in line
    assert answer.returncode == 1


def test_a_reader_that_has_gone_gets_no_traceback():
    program = "import sys; from nao_bridge.cli.main import main; sys.exit(main())"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program, "chat", "nao"], **pipes) as chat:
        chat.stdout.close()
        _, errors = chat.communicate(b"hello\n")
    assert (errors, chat.returncode) == (b"", 141)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--record", __file__], "not a writable folder"),
        (["--no-record", "--record-sound"], "neither"),
    ],
)
def test_a_run_that_cannot_record_as_asked_never_starts(options, cause):
    answer = command("sim", "--no-console", *options)
    assert (answer.returncode, answer.stdout) == (1, "")
    assert cause in answer.stderr


def test_the_release_is_told():
    assert command("--version").stdout == f"nao-dialogue {version('nao_dialogue')}\n"


def test_a_study_needs_neither_libqi_nor_ros():
    options = ["--participants", "1", "--goals", "--jobs", "1"]
    answer = command("evaluate", "study", *options, before=without("qi", "rclpy"))
    assert (answer.returncode, answer.stderr) == (0, "")
