import json
from operator import methodcaller
from random import Random

import pytest

from dialogue_manager.rules.reader import read_domain
from dialogue_manager.understanding import split
from nao_bridge.moves import MOVES
from nao_bridge.study.wording import words_for

# Model-written paraphrases, separated by bars.
PARAPHRASES = {
    "Move(Forward)": "go ahead|walk|take a step forward|let's go straight on|all right go forward"
    "|go right ahead|hello can you go forward|go forward right now",
    "Move(Forward,Short)": "a little further|inch forward|come closer|forward 10 cm",
    "Move(Backward)": "back up|step back|reverse|can you take a step back",
    "Move(Backward,Short)": "take a small step back|back up a little",
    "Move(Left)": "take a left|go ahead and turn left|no turn left|turn counterclockwise"
    "|would you mind turning left|turn left right now",
    "Move(Left,Short)": "slightly left|turn left 30 degrees",
    "Move(Right)": "right|turn right now|I want you to turn right|rotate clockwise",
    "Move(Right,Short)": "a bit to the right|turn to your right a touch|right a little",
    "Move(Turn)": "turn around|turn round|do a u-turn|turn 180 degrees|face the other way",
    "PickUp(RedObj)": "get the red one|lift the red cylinder|bring me the red object",
    "PickUp(BlueObj)": "grab the blue one|go and get the blue one|pick-up the blue can",
    "PickUp(AtFeet)": "take the thing at your feet",
    "PickUp(Other)": "grab that|can you pick it up|pick up the object on the left",
    "Release": "drop it|let it go|put it down right here|set it on the landmark",
    "WhatDoYouSee": "can you see anything|what's in front of you|take a look",
    "DoYouSee(RedObj)": "can you see the red one|where is the red object",
    "DoYouSee(BlueObj)": "is there a blue object",
    "DoYouSee(Other)": "do you see it|do you see a cylinder",
    "RepeatLast": "again|one more time|keep going|try again",
    "Stop": "halt|wait|no stop|stop turning left|don't move|hold on|stop and turn left",
    "Confirm": "yeah|that's right|all right|sure do it",
    "Disconfirm": "nope|that's not right|don't go forward|don\u2019t drop it|dont turn left"
    "|never go back|you shouldn't pick it up|no more turning left",
    "Grounding": "thanks|well done",
    "Greeting": "hey there|good evening",
    "Closing": "see you later|bye bye",
    "Other": "what is the weather like|I left my keys at home|raise your left arm|look left"
    "|why did you turn left|go forward then pick it up|left or right"
    "|pick up the green one|do you see the landmark|it is on your left|say that again",
}
SPELLINGS = (
    str,
    str.upper,
    *(frame.format for frame in ("{}.", " {}?! ", '"{}"', "'{}'", "{}…")),
    *(methodcaller("replace", " ", gap) for gap in ("  ", ", ", "-")),
)


@pytest.fixture(scope="module")
def understanding():
    return split(read_domain("nao"))[0]


def likeliest(distribution):
    return max(distribution, key=lambda value: (value != "None", distribution[value]))


def act_of(understanding, words):
    return likeliest(understanding.interpret({words: 1.0})["a_u"])


@pytest.mark.parametrize("act", PARAPHRASES)
def test_paraphrases_in_any_case_and_punctuation(understanding, act):
    spelled = [spell(words) for words in PARAPHRASES[act].split("|") for spell in SPELLINGS]
    assert {words: act_of(understanding, words) for words in spelled} == dict.fromkeys(spelled, act)


def test_an_n_best_list_becomes_a_distribution_over_acts(understanding):
    heard = understanding.interpret({"turn left": 0.4, "go left": 0.2, "turn right": 0.1})
    assert heard["a_u"] == pytest.approx({"Move(Left)": 0.6, "Move(Right)": 0.1, "None": 0.3})


@pytest.mark.parametrize("act", [*MOVES, "PickUp(RedObj)", "PickUp(AtFeet)", "Release"])
def test_no_negated_request_is_a_request(understanding, act):
    random = Random(0)
    for negation in ("don't", "Do NOT", "never", "please don\u2019t", "stop, don't"):
        for spell in SPELLINGS:
            words = spell(f"{negation} {words_for(act, random)} now")
            assert act_of(understanding, words) in ("Disconfirm", "Stop"), words


@pytest.mark.parametrize("spell", SPELLINGS)
def test_agreement_with_the_wizard_corpus(understanding, shared, spell):
    lines = [
        line
        for path in sorted(shared("wizard-corpus").glob("*.jsonl"))
        for line in path.read_text().splitlines()
    ]
    states = [json.loads(line)["state"] for line in lines]
    labelled = [state for state in states if likeliest(state.get("a_u", {"None": 1})) != "None"]
    agreed = sum(
        act_of(understanding, spell(likeliest(state["u_u"]))) == likeliest(state["a_u"])
        for state in labelled
    )
    assert len(labelled) > 600
    assert agreed / len(labelled) >= 0.95
