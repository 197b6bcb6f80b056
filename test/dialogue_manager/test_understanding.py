import pytest
from domain_text import effect, initial, model, put, rule, when

from dialogue_manager import DialogueSystem
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.understanding import split

NLU = model("u_u", rule(when("u_u", "go {X}"), put("a_u", "Move({X})")))


def test_the_understanding_answers_only_when_a_rule_applies(load):
    understanding, rest = split(load(NLU).domain)
    assert understanding.interpret({"go left": 0.6}) == {"a_u": {"Move(left)": 0.6, "None": 0.4}}
    assert understanding.interpret("hello") == {}
    assert rest.models == ()


@pytest.mark.parametrize(
    "sections",
    [
        [],
        [NLU, model("u_u", rule(put("other", 1)))],
        [NLU, model("a_u", rule(put("u_m", "{u_u}")))],
        [NLU, model("a_m", rule(put("u_u^p", "go left")))],
        [NLU, model("button", rule(put("u_u", "go left")))],
        [NLU, initial("u_u", {"go left": 1})],
        [NLU, initial("X", {"left": 1})],
        [model("u_u", rule(when("a_m", "Ask"), put("a_u", "Answer")))],
        [model("u_u,light", rule(put("a_u", 1)))],
        [model("u_u", rule(effect(put("a_u", 1), util=1)))],
        [model("u_u", rule(put("u_m", "Hello")))],
        [model("u_u", rule(put("a_u", "{random}")))],
    ],
)
def test_a_domain_stays_whole_if_parting_would_change_it(load, sections):
    domain = load(*sections).domain
    assert split(domain) == (None, domain)


def test_the_nao_domain_in_two_parts_behaves_like_the_whole():
    domain = read_domain("nao")
    (understanding, rest), whole = split(domain), DialogueSystem(domain)
    manager = DialogueSystem(rest)
    for heard in (
        {"turn left": 0.45},
        {"yes": 0.005, "go back": 0.2},
        {"yes": 0.5, "no": 0.2},
        {"pick up the red object": 0.8, "mumble": 0.1},
    ):
        assert manager.observe({"u_u": heard, **understanding.interpret(heard)}) == whole.hear(
            heard
        )
        assert manager.belief("i_u") == pytest.approx(whole.belief("i_u"), abs=1e-9)
