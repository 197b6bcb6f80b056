import pytest

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.messages import Observation, WizardChoice
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import ManagerStage
from dialogue_manager.wizard import MAX_WAITING, Wizard

LEFT, RIGHT = (Observation({"a_u": f"Move({way})"}) for way in ("Left", "Right"))


@pytest.fixture
def stage():
    return ManagerStage(read_domain("nao"), 0, None, float)


@pytest.fixture
def wizard(stage):
    return Wizard(stage, ["do(stop)"], first_ticket=7)


def test_utterances_wait_in_order_and_the_choice_is_worded_by_the_rules(stage, wizard):
    assert [wizard.observe(LEFT), wizard.observe(RIGHT)] == [None, None]
    assert wizard.preview().belief(LEFT, 1).decisions[0].chosen == {"a_m": "Do(Move(Left))"}
    assert "a_u" not in stage.system.beliefs()
    turn, cause = wizard.choose(WizardChoice("Confirm(Move(Left))", 7))
    assert (cause, turn.wording) == (LEFT, "Should I turn left?")
    turn, cause = wizard.choose(WizardChoice(None, 8))
    assert (cause, turn.acts, wizard.ticket) == (RIGHT, (), None)


def test_a_double_click_answers_one_turn(wizard):
    wizard.observe(LEFT)
    wizard.observe(RIGHT)
    wizard.choose(WizardChoice("Do(Move(Left))", 7))
    for ticket in 7, None:
        with pytest.raises(InputError, match="has passed"):
            wizard.choose(WizardChoice("Do(Move(Left))", ticket))
    assert list(wizard.waiting) == [RIGHT]


def test_what_is_sensed_is_taken_at_once_and_the_rules_keep_quiet(stage, wizard):
    wizard.observe(LEFT)
    assert wizard.observe(Observation({"outcome": "Refused"})).acts == ()
    assert stage.system.belief("outcome") == {"Refused": 1.0}


def test_the_wizard_may_act_unprompted_but_not_pass_unprompted(wizard):
    assert wizard.choose(WizardChoice("Say(Greet)"))[0].action == "Say(Greet)"
    with pytest.raises(InputError, match="no utterance waits"):
        wizard.choose(WizardChoice(None))


def test_stop_waits_for_nobody_even_when_the_queue_is_full(wizard):
    for _ in range(MAX_WAITING):
        wizard.observe(LEFT)
    with pytest.raises(LimitError, match="20 utterances"):
        wizard.observe(LEFT)
    assert wizard.observe(Observation({"a_u": "Stop"})).action == "Do(Stop)"
