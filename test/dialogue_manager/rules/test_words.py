import pytest
from domain_text import effect, model, put, rule, when


@pytest.mark.parametrize(
    ("phrase", "utterance", "heard"),
    [
        ("don't go", '"Don\u2019t...  GO!"', "yes"),
        ("don(')?t (go|walk)", "dont-walk", "yes"),
        ("u-turn", "a U turn", "yes"),
        ("stop", "stop\N{OCTAGONAL SIGN}", "yes"),
        ("stop", "unstoppable", "None"),
        ("put (*)? down", "put, it, down", "yes"),
        ("put (*)? down", "putting down", "None"),
        ("go 2.5", "go: 2.5 metres", "yes"),
        ("2 5", "go 2.5 metres", "None"),
        ("(none|no)", {"other": 0.5}, "None"),
    ],
)
def test_says_sees_through_punctuation(load, phrase, utterance, heard):
    system = load(model("u_u", rule(when("u_u", phrase, "says"), effect(put("x", "yes")))))
    system.hear(utterance)
    assert system.belief("x") == {heard: 1}


def test_says_binds_slots(load):
    test = when("u_u", "I'm {First-name} here", "says")
    system = load(model("u_u", rule(test, effect(put("name", "{First-name}")))))
    system.hear("Hi - I\u2019m *Ada*, here.")
    assert system.belief("name") == {"Ada": 1}
