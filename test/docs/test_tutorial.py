import os
import re
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def transcript(session, folder):
    """Run a console block's commands, typing its `user:` lines, and return it as it turned out."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shown = ""
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command = entry.partition("\n")[0]
        typed = "".join(re.findall(r"^user: (.*\n)", entry, flags=re.MULTILINE))
        result = subprocess.run(
            command,
            shell=True,
            check=True,
            cwd=folder,
            input=typed,
            text=True,
            capture_output=True,
            env={**os.environ, "PATH": path},
        )
        shown += f"$ {command}\n{result.stdout}{result.stderr}"
    return shown


def test_every_command_prints_what_the_tutorial_shows(tmp_path):
    sessions = 0
    for language, title, body in BLOCK.findall(TUTORIAL.read_text()):
        if title:
            (tmp_path / title).write_text(body)
        else:
            assert language == "console"
            assert transcript(body, tmp_path) == body
            sessions += 1
    assert sessions >= 5
