import io

import pytest

from dialogue_manager.authoring.chat import Chat
from dialogue_manager.errors import InputError
from nao_bridge.cli.main import main


def test_a_turn_shows_beliefs_utilities_and_the_cases_behind_them(echo):
    assert Chat(echo).answer("a (0.7); b (0.2)") == [
        "  u_u",
        "     0.700  a",
        "     0.200  b",
        "     0.100  None",
        "  chose a_m=Echo(a), by expected utility",
        "      0.20  a_m=Echo(a)",
        "            +0.70 from rule echo, case 1 (echo.xml:3)",
        "            -0.50 from rule doubt, case 1 (echo.xml:9)",
        "      0.00  nothing",
        "     -0.30  a_m=Echo(b)",
        "            +0.20 from rule echo, case 1 (echo.xml:3)",
        "            -0.50 from rule doubt, case 1 (echo.xml:9)",
        "system: [Echo(a)]",
    ]


def test_set_observes_and_reset_forgets(echo):
    chat = Chat(echo, brief=True)
    assert chat.answer("/set light = [red, blue] (0.9)") == ["system: (does nothing)"]
    assert "     0.900  [red, blue]" in chat.answer("/why")
    chat.answer("/reset")
    assert chat.answer("/why") == []


@pytest.mark.parametrize(
    ("line", "problem"), [("/wy", "did you mean '/why'"), ("/set x", "NAME = VALUE")]
)
def test_a_bad_command_is_explained(echo, line, problem):
    with pytest.raises(InputError, match=problem):
        Chat(echo).answer(line)


def test_the_command_reads_a_windows_file_and_outlives_bad_lines(echo, monkeypatch, capsys):
    typed = b"\xef\xbb\xbfa\r\n\r\nb (7)\r\ncaf\xe9\r\nc\r\n/quit\r\nd\r\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    assert main(["chat", str(echo.path), "--brief"]) == 0
    out, err = capsys.readouterr()
    assert [line for line in out.splitlines() if "system" in line] == [
        "system: [Echo(a)]",
        "system: [Echo(c)]",
    ]
    assert len(err.splitlines()) == 2
