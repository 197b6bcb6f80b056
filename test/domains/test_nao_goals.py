"""Goal-level commands. Examples are in domains/nao/goals.test.yaml."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.understanding import split
from nao_bridge.moves import MOVES
from nao_bridge.navigation.steps import moves_in

DOMAINS = {"shipped": read_domain("nao"), "priors": read_domain("nao", parameters="priors")}
UNDERSTANDING = split(DOMAINS["shipped"])[0]
SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# Model-written paraphrases, separated by bars.
PARAPHRASES = {
    "Bring(RedObj)": "Bring the red object to the landmark.|put the red one on the yellow circle"
    "|pick up the red can and take it to the landmark|bring red to landmark"
    "|take the red thing to the yellow spot",
    "Bring(Other)": "carry it to the landmark",
    "GoTo(BlueObj)": "go to the blue one|walk towards the blue cylinder|look for the blue object"
    "|go straight to the blue object|go to blue",
    "GoTo(Landmark)": "go back to the landmark|go right to the landmark",
    "Instead(BlueObj)": "No, the blue one!|I meant the blue one|the blue one instead"
    "|no, bring the blue one|fetch the blue one instead",
    "Move(Forward,50)": "walk half a metre forward|go forward 0.5 m|forward 50cm",
    "Move(Left,90)": "turn left 90°|rotate ninety degrees to the left",
    "Move(Left) then Move(Forward)": "turn left and then go forward|turn left, then walk straight",
    "Move(Right,90) then Move(Backward,Short)": "turn right 90 degrees and go back a bit",
    "Unclear(Amount)": "go forward 2.5 cm|go forward 1000 cm|turn left -30 degrees|turn 90 degrees"
    "|turn left 20 cm|go forward twenty|turn left four hundred degrees|turn left 0 degrees"
    "|go forward one metre and a half|go forward 3 inches|go forward two steps|turn left twice",
    "Other": "go to the red one and pick it up|turn left and go forward and turn right"
    "|turn left and then go forward two metres|turn left 2.5 degrees and go forward"
    "|bring the green object to the landmark|bring the red and the blue one to the landmark"
    "|why did you bring the red one to the landmark|move sideways to the left",
    "Disconfirm": "don't bring the red object to the landmark|do not turn left 90 degrees",
    "Stop": "stop going to the blue one",
}


def in_words(number):
    small, tens = ["", *SMALL.split()], ["", "", *TENS.split()]
    hundreds, rest = divmod(number, 100)
    ending = small[rest] if rest < 20 else f"{tens[rest // 10]} {small[rest % 10]}"
    return f"{small[hundreds]} hundred{' and' * bool(rest)} {ending}" if hundreds else ending


def acts(words):
    return UNDERSTANDING.interpret(words)["a_u"]


@pytest.mark.parametrize("act", PARAPHRASES)
def test_paraphrases(act):
    phrases = PARAPHRASES[act].split("|")
    assert {words: acts(words) for words in phrases} == {words: {act: 1} for words in phrases}


@settings(max_examples=150)
@given(st.integers(1, 360), st.sampled_from([str, in_words]), st.booleans())
def test_every_amount_is_the_move_that_the_robot_makes(amount, spell, is_turn):
    frame = "turn left {} degrees" if is_turn else "go forward {} centimetres"
    (act,) = acts(frame.format(spell(amount)))
    moves = moves_in(act) or [MOVES[act]]
    assert sum(m.theta * 57.29578 + m.x * 100 for m in moves) == pytest.approx(amount)


noise = st.tuples(
    st.sampled_from(["left", "pick it up", "back", "turn right", "hi", "ok", "bye", "again"]),
    st.floats(0.05, 0.9),
)


@pytest.mark.parametrize("parameters", DOMAINS)
@settings(max_examples=25)
@given(st.lists(noise, max_size=10), st.sampled_from([{"stop": 0.2}, {"no": 0.95}, "stop"]))
def test_an_errand_outlasts_motor_noise_but_not_a_stop(parameters, strays, stop):
    system = DialogueSystem(DOMAINS[parameters])
    system.hear("bring the red object to the landmark")
    system.observe({"motion": "true", "perceived": "[RedObj]"})
    assert not any(system.hear({words: score}).acts for words, score in strays)
    assert system.hear(stop).action == "Do(Stop)"


@pytest.mark.parametrize("parameters", DOMAINS)
@pytest.mark.parametrize(
    "words", ["go to the landmark", "turn left 45 degrees", "turn left and go back ten cm"]
)
def test_some_doubt_gets_a_question_and_more_gets_no_movement(parameters, words):
    reactions = []
    for percent in range(10, 101, 5):
        turn = (system := DialogueSystem(DOMAINS[parameters])).hear({words: percent / 100})
        reactions.append((turn.action or "None").partition("(")[0])
        if reactions[-1] == "Confirm":
            assert turn.wording.startswith("Should I ")
            assert system.hear("yes").action == turn.action.replace("Confirm", "Do")
    assert list(dict.fromkeys(reactions)) == ["None", "Confirm", "Do"]
