import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.authoring.nbest import parse_nbest
from dialogue_manager.errors import InputError


@pytest.mark.parametrize(
    ("line", "hypotheses"),
    [
        (" turn left ", {"turn left": 1}),
        ("stop; go back", {"stop; go back": 1}),
        ("Take(2)", {"Take(2)": 1}),
        ("left (0.6); right(.2);", {"left": 0.6, "right": 0.2}),
        ("left (10%)", {"left": 0.1}),
        ("left (0,6)", {"left": 0.6}),
        ("Move(Left) (0.25); Move(Left) (0.25)", {"Move(Left)": 0.5}),
    ],
)
def test_lines(line, hypotheses):
    assert parse_nbest(line) == hypotheses


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("left (0.6); right", "'right' needs a probability"),
        ("left (60)", "from 0 to 1"),
        ("left (0.1), right (0.9)", "put ';' between"),
        ("left (0.1) right", "put ';' between"),
    ],
)
def test_an_ambiguous_list_is_refused(line, problem):
    with pytest.raises(InputError, match=problem):
        parse_nbest(line)


@given(
    st.dictionaries(
        st.from_regex(r"[a-z]+( [a-z]+)?", fullmatch=True), st.integers(0, 100), min_size=1
    )
)
def test_a_printed_list_reads_back(scores):
    line = "; ".join(f"{text} ({score / 100})" for text, score in scores.items())
    assert parse_nbest(line) == {text: score / 100 for text, score in scores.items()}
