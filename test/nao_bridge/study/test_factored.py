import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import InputError
from nao_bridge.study.acts import (
    ACTIONS,
    INSTRUCTIONS,
    SCENES,
    USER_ACTS,
    Scene,
    movement,
    response,
)
from nao_bridge.study.baselines import policy_of, predictions, read_numbers
from nao_bridge.study.factored_training import train_factored
from nao_bridge.study.hindsight import wizard_turns

SHIPPED = read_numbers("factored")
START = policy_of(SHIPPED)
scenes = st.builds(Scene, st.sampled_from(SCENES), st.booleans(), st.booleans())


def test_the_shipped_numbers_are_those_of_the_corpus(corpus, interpreter):
    trained = train_factored([wizard_turns(each, interpreter) for each in corpus])
    assert (trained.turns, trained.counts) == (SHIPPED.turns, SHIPPED.counts)
    weights = [np.array(list(each.utilities.values())) for each in (trained, SHIPPED)]
    assert weights[0] == pytest.approx(weights[1], abs=0.05)
    assert "Pierre Lison" in SHIPPED.source


def test_it_agrees_with_a_wizard_it_has_not_met_more_than_the_automaton(corpus):
    def agreed(name):
        return sum(
            action == example.action
            for held, dialogue in enumerate(corpus)
            for action, example in zip(
                predictions(name, corpus[:held] + corpus[held + 1 :], dialogue),
                dialogue,
                strict=True,
            )
        )

    assert (agreed("automaton"), agreed("factored")) == pytest.approx((434, 477), abs=7)


def test_it_learns_a_wizards_habit(wizard):
    habit = wizard(*[("left", 0.9, "Confirm(Move(Left))"), ("yes", 0.9, "Do(Move(Left))")] * 10)
    assert predictions("factored", [habit, habit], habit[:2]) == [e.action for e in habit[:2]]
    assert predictions("factored", [], habit[:1]) == ["Do(Move(Left))"]


@pytest.mark.parametrize("instruction", INSTRUCTIONS)
def test_a_certain_instruction_is_never_ignored(instruction):
    scene = Scene("[BlueObj, RedObj]", carrying=instruction == "Release")
    action = copy.copy(START).choose({instruction: 1.0}, scene)
    assert action in (response(instruction, scene), f"Confirm({instruction})")


@given(st.sampled_from(["Other", "Fly", "Grounding", "Confirm", "Disconfirm", "Greeting"]), scenes)
def test_what_asks_for_no_movement_starts_none(act, scene):
    policy = copy.copy(START)
    policy.choose({"Move(Forward)": 0.9}, Scene())
    policy.follow("Do(Move(Forward))")
    assert not movement(policy.choose({act: 1.0}, scene))


def test_unclear_turns_add_up():
    policy, beliefs = copy.copy(START), []
    for _ in range(2):
        policy.choose({"Move(Turn)": 0.2}, Scene())
        policy.follow("AskRepeat")
        beliefs.append(policy.beliefs()["i_u"]["Move(Turn)"])
    assert START.beliefs()["i_u"]["Move(Turn)"] < beliefs[0] < beliefs[1]


@given(st.lists(st.tuples(st.sampled_from(USER_ACTS), st.floats(0, 1), scenes), max_size=10))
def test_its_beliefs_stay_distributions(turns):
    policy = copy.copy(START)
    for act, confidence, scene in turns:
        policy.follow(action := policy.choose({act: confidence}, scene))
        assert action in ACTIONS
        assert [sum(each.values()) for each in policy.beliefs().values()] == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("goal: {}", "goal: {Fly: {Release: 1}}", "goal has no cell Fly: Release"),
        ("  AskRepeat:", "  Fly:", "needs 52 weights for AskRepeat"),
        ("always", "never", "train it again"),
    ],
)
def test_a_faulty_file_is_refused(stored, tmp_path, old, new, problem):
    text = (stored / "factored.yaml").read_text()
    (path := tmp_path / "mine.yaml").write_text(text.replace(old, new))
    with pytest.raises(InputError, match=problem):
        read_numbers("factored", path)
