import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import DomainError
from dialogue_manager.resources import share
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.speech.grammar import grammar_path, read_grammar, stop_word
from dialogue_manager.understanding import split
from nao_bridge.study.wording import words_for

TEXT = """#JSGF V1.0;
grammar test;
/* a comment */ <side> = left | to the left; // another
public <turn> = [Please,] turn <side> {Move(Left)};
public <stop> = stop [it] | halt {Stop};
"""


def read(folder, text):
    (path := folder / "grammar.jsgf").write_bytes(text.encode())
    return read_grammar(path)


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n\r\n")])
def test_a_grammar_gives_each_phrase_its_act(tmp_path, text):
    turns = ["turn left", "turn to the left", "please turn left", "please turn to the left"]
    grammar = read(tmp_path, text)
    assert grammar == dict.fromkeys(turns, "Move(Left)") | dict.fromkeys(
        ["stop", "stop it", "halt"], "Stop"
    )
    assert stop_word(grammar) == "stop"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", ":1: the grammar has no public rule"),
        ("<a> = x;\npublic <b> = <aa> {A};", ":2: no rule above is called <aa>; did you mean"),
        ("public <a> = (x | y {A};", "expected ')'"),
        ("public <a> = x;", "ends with its act"),
        ("public <a> = [x] {A};", "silence would match"),
        ("public <a> = x+ {A};", "no repeats"),
        ("<a> = x\npublic <b> = y {A};", "lacks its ';'"),
        ("public <a> = x {A};\npublic <b> = X {B};", ":2: 'x' is both A and B"),
        ("<d> = a|b|c|d|e|f|g|h; public <a> = <d><d><d><d><d><d> {A};", "past 20,000 phrases"),
        ("public <a> = " + "(" * 999, "nested more than"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, problem):
    with pytest.raises(DomainError, match=re.escape(problem)):
        read(tmp_path, text)


@given(st.lists(st.sampled_from([*"()[]|;=*x", "<a>", "<b>", "{A}", "public"])))
def test_any_rule_is_read_or_refused(tmp_path_factory, parts):
    try:
        grammar = read(tmp_path_factory.getbasetemp(), f"public <a> = {' '.join(parts)} {{A}};")
    except DomainError:
        return
    assert all(grammar)


@pytest.mark.parametrize("path", sorted(share().glob("domains/*/grammar.jsgf")), ids=str)
def test_the_nlu_understands_whatever_the_grammar_can_produce(path):
    understanding, _ = split(read_domain(path.parent))
    misread = {
        phrase: acts
        for phrase, act in read_grammar(path).items()
        if (acts := understanding.interpret(phrase)["a_u"]).get(act, 0) <= 0.5
    }
    assert not misread


def test_the_simulated_user_keeps_to_the_grammar():
    grammar, random = read_grammar(grammar_path("nao")), Random(0)
    for act in "Move(Forward,Short)", "Move(Left)", "PickUp(RedObj)", "Release", "Stop", "Confirm":
        assert {grammar.get(words_for(act, random)) for _ in range(200)} == {act}
