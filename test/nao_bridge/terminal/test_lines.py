import io

import pytest

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import InputError, LimitError
from nao_bridge.graph import TERMINAL, plan
from nao_bridge.terminal.lines import (
    MAX_LINE_CHARACTERS,
    MAX_WAITING_LINES,
    LineQueue,
    bounded_lines,
    parse_line,
    read_script,
)

FORWARD, LEFT, STOP = {"forward": 1.0}, {"left": 1.0}, {"Please STOP!": 1.0}


def test_a_script_saved_on_windows_gives_its_utterances(tmp_path):
    script = tmp_path / "script.txt"
    script.write_bytes("\ufeff# start\r\n forward \r\n\r\nleft (0.6); right (0.2)".encode())
    assert read_script(script) == [FORWARD, {"left": 0.6, "right": 0.2}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("go\nleft (0.9); right (0.9)", "script.txt:2: .*add up to 1.8"),
        ("go\n\nleft (0.9); right", "script.txt:3: 'right' needs a probability"),
        ("x" * 3000, "script.txt:1: the line is longer"),
        ("# nothing\n", "no utterance"),
    ],
)
def test_a_bad_script_is_refused_with_its_line(tmp_path, text, cause):
    (tmp_path / "script.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_script(tmp_path / "script.txt")


@pytest.mark.parametrize("excess", [1, 2, 2002, 10_000])
def test_an_overlong_line_is_refused_once_and_its_tail_is_not_a_command(excess):
    fits = "x" * MAX_LINE_CHARACTERS
    first, long, last = bounded_lines(io.StringIO(f"{fits}\n{fits}{'y' * excess}\nstop"))
    assert (first, last) == (fits, "stop")
    with pytest.raises(LimitError):
        parse_line(long)


def test_lines_wait_until_the_robot_is_idle():
    lines = LineQueue(["stop"])
    lines.add(FORWARD, robot_at_work=True)
    lines.add({"unstoppable": 1.0}, robot_at_work=True)
    assert lines.take(idle=False, moving=True) is None
    assert lines.take(idle=True, moving=False) == FORWARD
    assert lines.take(idle=False, moving=True) is None


def test_stop_goes_at_once_and_cancels_what_was_typed_ahead():
    lines = LineQueue(["stop"])
    lines.add(FORWARD, robot_at_work=True)
    assert lines.add(STOP, robot_at_work=True) == 1
    lines.add(LEFT, robot_at_work=True)
    assert [lines.take(idle=False, moving=False) for _ in range(2)] == [STOP, None]


def test_stop_in_a_batch_interrupts_the_movement_before_it():
    lines = LineQueue(["stop"])
    for nbest in (FORWARD, STOP):
        lines.add(nbest)
    assert lines.take(idle=True, moving=False) == FORWARD
    assert lines.take(idle=False, moving=False) is None
    assert lines.take(idle=False, moving=True) == STOP


def test_what_halts_or_corrects_the_nao_does_not_wait_for_it():
    (terminal,) = plan((TERMINAL,), {})
    lines, system = LineQueue(terminal.parameters["interrupting_words"]), DialogueSystem.load("nao")
    for words in "cancel", "hold on", "stand still", "don't move", "I meant the blue one":
        system.hear(words)
        assert system.belief("a_u").keys() & {"Stop", "Instead(BlueObj)"}, words
        assert lines.interrupts({words: 1.0}), words
    assert not any(lines.interrupts({words: 1.0}) for words in ("turn left", "put it down"))


def test_endless_input_is_refused():
    lines = LineQueue([])
    for _ in range(MAX_WAITING_LINES):
        lines.add(FORWARD)
    with pytest.raises(LimitError, match="10,000 lines"):
        lines.add(FORWARD)
