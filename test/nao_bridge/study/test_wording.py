from random import Random

import pytest

from dialogue_manager.rules.reader import read_domain
from dialogue_manager.understanding import split
from nao_bridge.moves import MOVES
from nao_bridge.study.wording import words_for

PICK_UPS = [f"PickUp({what})" for what in ("RedObj", "BlueObj", "AtFeet", "Other")]
OTHERS = ["Release", "RepeatLast", "Stop", "Confirm", "Disconfirm", "Greeting", "WhatDoYouSee"]


@pytest.fixture(scope="module")
def understanding():
    return split(read_domain("nao"))[0]


@pytest.mark.parametrize("act", [*MOVES, *PICK_UPS, *OTHERS])
def test_the_words_vary_and_all_mean_the_act(understanding, act):
    random = Random(0)
    utterances = {words_for(act, random) for _ in range(150)}
    assert len(utterances) > 1
    for words in utterances:
        assert understanding.interpret({words: 1.0})["a_u"].get(act, 0) >= 0.7, words
