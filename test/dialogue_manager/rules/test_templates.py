import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import LimitError
from dialogue_manager.rules.templates import MAX_MATCHES, template
from dialogue_manager.rules.values import NONE, parse, string, verbatim

SYNTAX = st.lists(
    st.sampled_from([*"*|()[]{}>+$\\ ,.?aé1", "{X}", ")?", "\\W", "\\Q"]), max_size=12
).map("".join)


def found(pattern, text):
    return [{k: v.text for k, v in each.items()} for each in template(pattern).search(parse(text))]


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("Turn Left", ["turn left", " TURN LEFT "], ["turn left now"]),
        ("* left", ["left", "go left"], ["cleft"]),
        ("go *", ["go", "go home"], ["gone"]),
        ("turn * left", ["turn left", "turning left", "turn a bit left"], ["turnleft"]),
        ("(a|the) box(es)?", ["a box", "The boxes"], ["box", "a boxe"]),
        ("(please)? go (now)?", ["go", "please go", "go now"], ["pleasego"]),
        ("((red|blue) )?ball|cube", ["red ball", "ball", "cube"], ["red cube"]),
        ("F(*).?", ["F(x).?"], ["F(x)y", "Fx.?"]),
        ("(æ|ø)l", ["ØL"], ["ol"]),
        ("*+", ["*+"], ["a"]),
        (r"(a|b)\d+", ["a12"], ["a"]),
        (r"(a|b)\pN\x41", ["a1a"], ["aNa"]),
    ],
)
def test_full_matches(pattern, matching, other):
    assert [
        text for text in matching + other if template(pattern).match(text) is not None
    ] == matching


@pytest.mark.parametrize(
    ("pattern", "text", "captures"),
    [
        ("left", "Left, please", [{}]),
        ("left", "cleft left-hand", []),
        ("left", "go left\r\nnow", [{}]),
        ("(left|right)", "go left\r\nnow", [{}]),
        ("?", "what?", [{}]),
        ("(back|backward)", "go backward", [{}]),
        ("the {X} box", "take the red box!", [{"X": "red"}]),
        ("F({A},{B})", "F(a,g(b,c))", [{"A": "a", "B": "g(b,c)"}]),
        ("F({A})", "F(a) and F(b)", [{"A": "a) and F(b"}]),
        ("[eat obj>{X}]", "[want comp>[eat obj>cake]]", [{"X": "cake"}]),
        ("[want +>[{X} det>a]]", "[want c>[eat o>[pie det>a]]]", [{"X": "pie"}]),
        ("[eat|tense:past obj>{X}]", "[eat|tense:now obj>cake]", []),
    ],
)
def test_partial_matches(pattern, text, captures):
    assert found(pattern, text) == captures


def test_a_slot_bound_to_none_stays_empty():
    assert template("{A} {B}").fill({"A": parse("a"), "B": NONE}).slots == ("B",)


@given(SYNTAX.map(str.strip).filter(bool))
def test_text_in_a_slot_stands_for_itself(text):
    filled = template("(say|repeat) {X}").fill({"X": string(text)})
    assert filled.match(f"say {text}") == {}
    assert filled.match("say zzz") is None


@given(SYNTAX, SYNTAX)
def test_any_pattern_can_be_matched_with_any_text(pattern, text):
    matches = list(template(pattern).search(verbatim(text)))
    assert len(matches) <= MAX_MATCHES
    assert all(value.text in text for captures in matches for value in captures.values())


@pytest.mark.parametrize(
    "pattern",
    ["* " * 40 + "(b|c)", "(a|aa)+" * 20 + "(b|c)", "((a*)?a*)+(b|c)", "{X}a" * 40 + "(b|c)"],
)
def test_patterns_on_which_backtracking_never_ends(pattern):
    for text in ("a" * 5000, "a " * 2500):
        assert template(pattern).match(text) is None
        assert found(pattern, text) == []


def test_nested_descendants_do_not_take_exponential_time():
    graph = "[a r>" * 45 + "a" + "]" * 45
    assert found("[a +>" * 22 + "b" + "]" * 22, graph) == []


def test_filling_cannot_grow_without_bound():
    with pytest.raises(LimitError, match="grows past 50,000 characters"):
        template("{X} " * 10).fill({"X": string("a" * 9000)})
