import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.rules.values import NONE, Kind, equal, from_python, join, parse, verbatim


@pytest.mark.parametrize(
    ("text", "kind", "printed", "length"),
    [
        ("2.50", Kind.NUMBER, "2.5", 1),
        (".5", Kind.NUMBER, "0.5", 1),
        ("-0", Kind.NUMBER, "0", 1),
        ("0.33335", Kind.NUMBER, "0.3334", 1),
        ("1e-4", Kind.NUMBER, "1.0E-4", 1),
        ("12345678", Kind.NUMBER, "1.2345678E7", 1),
        ("007", Kind.NUMBER, "007", 1),
        ("5.", Kind.STRING, "5.", 2),
        ("1e999", Kind.STRING, "1e999", 5),
        ("1234567890123456789", Kind.STRING, "1234567890123456789", 19),
        ("TRUE", Kind.BOOLEAN, "true", 1),
        ("none", Kind.NONE, "None", 0),
        ("[1, 2.50]", Kind.ARRAY, "[1,2.5]", 2),
        ("[]", Kind.SET, "[]", 0),
        ("[a,A, Tromsø]", Kind.SET, "[a, Tromsø]", 2),
        ("[a,[b,c]]", Kind.SET, "[a, b, c]", 3),
        ("[Inform(City,f(a,b)),x]", Kind.SET, "[Inform(City,f(a,b)), x]", 2),
        ("[eat obj>[cake] subj>[I|n:1]]", Kind.GRAPH, "[eat obj>cake subj>I|n:1]", 3),
    ],
)
def test_text_becomes_a_value(text, kind, printed, length):
    value = parse(text)
    assert (value.kind, value.text, value.length) == (kind, printed, length)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Oslo", "OSLO", True),
        ("1", "1.0000001", True),
        ("1", "1.001", False),
        ("[a,b]", "[B, a]", True),
        ("[1,2]", "[2,1]", False),
        ("1234567890123456789", "1234567890123456788", False),
    ],
)
def test_equality(first, second, same):
    assert equal(parse(first), parse(second)) is same


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("None", "a", "a"),
        ("1", "2.5", "3.5"),
        ("gate", "7", "gate 7"),
        ("[a]", "b", "[a, b]"),
        ("[1]", "[2]", "[1,2]"),
        ("[1]", "a", "[1, a]"),
        ("true", "false", "false"),
        ("[a r>b]", "[c r>d]", "[a r>b][c r>d]"),
        ("true", "1", "None"),
    ],
)
def test_joining(first, second, joined):
    assert join(parse(first), parse(second)).text == joined


@pytest.mark.parametrize(
    ("thing", "printed"),
    [(None, "None"), (True, "true"), (2.0, "2"), ([1, 2], "[1,2]"), ({"b", "a"}, "[a, b]")],
)
def test_python_values(thing, printed):
    assert from_python(thing).text == printed


@given(st.text("[]()>|:,. -+e017aNone", max_size=20).map(str.strip))
def test_what_someone_said_keeps_its_spelling(text):
    assert verbatim(text).text == text
    assert (verbatim(text) is NONE) == (text == "None")
