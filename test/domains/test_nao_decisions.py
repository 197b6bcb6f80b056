"""What must hold after any history. Examples are in domains/nao/dialogues.test.yaml."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.rules.reader import read_domain

NAO = read_domain("nao")
MOVES = {
    "go forward": "Move(Forward)",
    "go forward a bit": "Move(Forward,Short)",
    "go back": "Move(Backward)",
    "go back a bit": "Move(Backward,Short)",
    "turn left": "Move(Left)",
    "turn left a bit": "Move(Left,Short)",
    "turn right": "Move(Right)",
    "turn right a bit": "Move(Right,Short)",
    "turn around": "Move(Turn)",
}
PICK_UPS = {
    "take the red one": "PickUp(RedObj)",
    "take the blue one": "PickUp(BlueObj)",
    "take the object at your feet": "PickUp(AtFeet)",
}
ALWAYS = {
    **{words: f"Do({move})" for words, move in MOVES.items()},
    "stop": "Do(Stop)",
    "hello": "Say(Greet)",
    "goodbye": "Say(Goodbye)",
}
ABOUT_OBJECTS = [*PICK_UPS, "pick it up", "drop it", "what do you see", "do you see it"]
WORDS = [*ALWAYS, *ABOUT_OBJECTS, "do you see the red one", "yes", "no", "again", "thanks", "blah"]
SCENES = ["[]", "[RedObj]", "[BlueObj]", "[BlueObj, RedObj]"]


@st.composite
def two_rivals(draw, values, *, exhaustive=False):
    first, second = draw(st.permutations(values))[:2]
    score = draw(st.integers(5, 99)) / 100
    share = 1.0 if exhaustive else draw(st.sampled_from([0.02, 0.5, 1.0]))
    return {first: score, second: (1 - score) * share}


context = st.one_of(
    st.fixed_dictionaries({"perceived": two_rivals(SCENES, exhaustive=True)}),
    st.fixed_dictionaries({"carried": st.sampled_from(SCENES[:3])}),
    st.fixed_dictionaries({"motion": st.sampled_from(["true", "false"])}),
    st.just({"motion": "false", "outcome": "Done"}),
)
speech = st.fixed_dictionaries({"u_u": st.sampled_from(WORDS) | two_rivals(WORDS)})
failure = st.fixed_dictionaries({"outcome": st.sampled_from(["Refused", "NotFound", "Failed"])})
histories = st.lists(st.one_of(speech, speech, context, failure), max_size=8)


def after(history):
    system = DialogueSystem(NAO)
    for observation in history:
        turn = system.observe(observation)
        assert not turn.warnings
        if turn.action and not turn.action.startswith("Do("):
            assert turn.wording
            assert "stop" not in turn.wording.lower()
    return system


@settings(max_examples=200)
@given(histories, st.sampled_from(sorted(ALWAYS)))
def test_a_typed_command_is_obeyed_at_once(history, words):
    assert after(history).hear(words).action == ALWAYS[words]


@settings(max_examples=200)
@given(histories, st.sampled_from(ABOUT_OBJECTS))
def test_a_typed_request_about_objects_is_never_ignored(history, words):
    assert after(history).hear(words).action


@given(histories, st.sampled_from(sorted(PICK_UPS)))
def test_an_object_in_view_is_picked_up(history, words):
    system = after([*history, {"perceived": SCENES[3], "carried": "[]"}])
    assert system.hear(words).action == f"Do({PICK_UPS[words]})"


@given(histories, st.integers(20, 100))
def test_stop_is_heeded_at_modest_confidence(history, percent):
    assert after(history).hear({"stop": percent / 100}).action == "Do(Stop)"


@settings(max_examples=200)
@given(histories, st.sampled_from(WORDS))
def test_stop_is_heeded_against_a_rival_hypothesis(history, rival):
    assert after(history).hear({rival: 0.45, "stop!": 0.4}).action == "Do(Stop)"


@settings(max_examples=200)
@given(histories, st.sampled_from(["don't go forward", "no", "thanks", "blah", "hello"]))
def test_only_a_request_or_a_yes_starts_a_movement(history, words):
    action = after(history).hear(words).action or ""
    assert action == "Do(Stop)" or not action.startswith("Do(")


@given(histories, context)
def test_context_causes_no_action_and_keeps_the_evidence(history, observation):
    system = after([*history, {"u_u": {"turn left": 0.3}}])
    before = system.beliefs()["i_u"]
    assert not system.observe(observation).acts
    assert system.beliefs()["i_u"] == pytest.approx(before, abs=0.01)


@pytest.mark.parametrize(("words", "instruction"), [*MOVES.items(), *PICK_UPS.items()])
def test_every_unclear_instruction_can_be_confirmed(words, instruction):
    system = after([{"perceived": SCENES[3]}])
    question = system.hear({words: 0.7})
    assert question.action == f"Confirm({instruction})"
    assert question.wording.startswith("Should I ")
    assert system.hear("yes").action == f"Do({instruction})"
