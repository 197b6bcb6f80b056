import pytest

from dialogue_manager.authoring.examples import example_files, run_examples
from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from nao_bridge.cli.main import main

HEAD = "version: 1\ndialogues:\n  - name: example\n    turns:\n"


@pytest.fixture
def play(echo, tmp_path):
    def run(*turns, encoding="utf-8", newline="\n"):
        path = tmp_path / "echo.test.yaml"
        text = HEAD + "".join(f"      - {turn}\n" for turn in turns)
        path.write_text(text, encoding=encoding, newline=newline)
        (outcome,) = run_examples(echo, path)
        return outcome

    return run


@pytest.mark.parametrize(
    "turn",
    [
        "{user: no, action: Echo(no)}",
        "{user: 007, action: echo(007), says: None}",
        "{user: {yes: 0.4}, action: None, beliefs: {u_u: {yes: 0.405, None: [0.5, 0.7]}}}",
        "{observe: {light: [red, blue]}, beliefs: {light: '[blue,red]', absent: None}}",
    ],
)
def test_what_is_typed_is_taken_as_text(play, turn):
    assert play(turn).problems == ()
    assert play(turn, encoding="utf-8-sig", newline="\r\n").problems == ()


@pytest.mark.parametrize(
    ("turn", "problem"),
    [
        ("{user: a, action: Echo(b)}", "action: expected Echo(b), got Echo(a)"),
        ("{user: a, action: None}", "action: expected None, got Echo(a)"),
        ("{user: a, says: hello}", "says: expected hello, got None"),
        ("{user: {a: 0.6}, beliefs: {u_u: {a: 0.7}}}", "u_u: expected a at 0.7, got 0.600"),
        ("{user: {a: 0.6}, beliefs: {u_u: {a: [0.7, 1]}}}", "u_u: expected a at 0.7 to 1"),
        ("{user: {a: 0.4}, beliefs: {u_u: a}}", "u_u: expected a to be likeliest"),
        ("{user: a, observe: {light: on}}", "not both"),
        ("{user: {a: -1}}", "as its probability"),
    ],
)
def test_a_failure_names_its_turn(play, turn, problem):
    outcome = play("user: fine", turn)
    assert outcome.location.line == 6
    assert problem in outcome.problems[0]


@pytest.mark.parametrize(
    ("turn", "problem"),
    [
        ("{user: a, acton: b}", "unknown field `acton`"),
        ("user: a\n        user: b", r"yaml:6: 'user' is given twice"),
        ("user: [a", r"yaml:\d"),
    ],
)
def test_a_malformed_file_is_refused(play, turn, problem):
    with pytest.raises(InputError, match=problem):
        play(turn)


def test_having_no_examples_is_not_a_pass(echo):
    with pytest.raises(InputError, match="no example dialogues"):
        example_files(echo)


def test_the_command_fails_when_an_example_does(echo, play, capsys):
    play("{user: a, action: b}")
    assert main(["test", str(echo.path)]) == 1
    assert "echo.test.yaml:5: example" in capsys.readouterr().out


@pytest.mark.parametrize("name", [top.parent.name for top in share().glob("domains/*/domain.xml")])
def test_shipped_domains_pass_their_examples(name, capsys):
    assert main(["test", name]) == 0, capsys.readouterr().out


def test_a_pasted_no_break_space_is_a_space(play):
    assert play("user:\N{NO-BREAK SPACE}a\n        action: Echo(a)").problems == ()
