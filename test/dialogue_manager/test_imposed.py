from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.turn import Act

WORDS = ["turn left", "yes", "no", "stop", "what do you see", "pick it up", "hello", "again"]
OBSERVATIONS = st.one_of(
    st.builds(lambda w, p: {"u_u": {w: p}}, st.sampled_from(WORDS), st.sampled_from([0.5, 0.9])),
    st.sampled_from([{"motion": "true"}, {"motion": "false", "outcome": "Refused"}]),
)


def model(trigger, *effects):
    cases = "".join(f"<effect {how}>{sets}</effect>" for how, sets in effects)
    return f'<model trigger="{trigger}"><rule><case>{cases}</case></rule></model>'


def sets(**values):
    return "".join(f'<set var="{name}" value="{value}"/>' for name, value in values.items())


@settings(max_examples=20)
@given(st.lists(OBSERVATIONS, max_size=8))
def test_imposing_the_systems_own_acts_changes_nothing(observations):
    free, led = DialogueSystem.load("nao"), DialogueSystem.load("nao")
    for observation in observations:
        turn = free.observe(observation)
        assert led.observe(observation, acts=turn.acts) == turn
        assert led.beliefs() == free.beliefs()


def test_a_wizard_holds_the_system_back_and_acts_later():
    system = DialogueSystem.load("nao")
    assert system.observe({"u_u": "turn left"}, acts=[]).acts == ()
    (decision,) = system.explain().decisions[:1]
    assert (decision.chosen, decision.candidates[0].action) == ({}, {"a_m": "Do(Move(Left))"})
    assert "left" in system.observe({}, acts=[Act("Confirm(Move(Left))", None)]).wording


def test_acts_that_no_rule_offers_are_taken_in_order(load):
    acts = (Act("Fly", "Up!"), Act(None, "Whee"), Act("Land", None))
    system = load(model("u_u", ('util="1"', sets(a_m="Walk"))))
    assert system.observe({"u_u": "go"}, acts=acts).acts == acts


def test_an_imposed_action_brings_the_rest_of_its_joint_action(load):
    walk, wait = sets(a_m="Walk", step="far"), sets(a_m="Wait", step="near")
    system = load(model("u_u", ('util="2"', walk), ('util="1"', wait)))
    system.observe({"u_u": "go"}, acts=[Act("Wait", None)])
    assert system.belief("step") == {"near": 1}


def test_a_domain_that_only_speaks_is_told_what_to_say(load):
    system = load(model("u_u", ('util="1"', sets(u_m="Hello"))))
    assert system.observe({"u_u": "hi"}, acts=[Act(None, "Bye")]).wording == "Bye"
    assert system.observe({"u_u": "hi"}, acts=[]).acts == ()


def test_an_act_that_a_probability_rule_takes_is_not_taken_twice(load):
    system = load(model("u_u", ('prob="1"', sets(a_m="Nod"))))
    assert system.observe({"u_u": "hi"}, acts=[Act("Nod", None)]).acts == (Act("Nod", None),)


def test_a_copy_goes_on_by_itself():
    system = DialogueSystem.load("nao")
    before = system.beliefs()
    assert system.copy().hear("turn left").action == "Do(Move(Left))"
    assert system.beliefs() == before
