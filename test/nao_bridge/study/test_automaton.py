import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import InputError
from nao_bridge.study.acts import ACTIONS, SCENES, USER_ACTS, Scene
from nao_bridge.study.automaton import STATES, Automaton
from nao_bridge.study.baselines import read_numbers

THRESHOLDS = read_numbers("automaton")
LEFT, BOTH = "Move(Left)", Scene("[BlueObj, RedObj]")
DO, ASK = f"Do({LEFT})", f"Confirm({LEFT})"


def replies(*heard, scene=None):
    automaton, actions = Automaton(THRESHOLDS), []
    for acts in heard:
        actions.append(automaton.choose(acts, scene or Scene()))
        automaton.follow(actions[-1])
    return actions


@pytest.mark.parametrize(
    ("confidence", "still", "moving"),
    [
        (0.48, "None", "None"),
        (0.49, "AskRepeat", "None"),
        (0.60, "AskRepeat", "None"),
        (0.61, ASK, ASK),
        (0.72, ASK, ASK),
        (0.73, DO, DO),
    ],
)
def test_the_thresholds(confidence, still, moving):
    assert replies({LEFT: confidence}) == [still]
    assert replies({LEFT: confidence}, scene=Scene(moving=True)) == [moving]


@pytest.mark.parametrize(
    ("answers", "last"),
    [
        ([{"Confirm": 0.65}], DO),
        ([{LEFT: 0.65}], DO),
        ([{"Greeting": 0.2}, {"Confirm": 0.9}], DO),
        ([{"Disconfirm": 0.9}, {"Confirm": 0.9}], "None"),
        ([{"Stop": 0.9}, {"Confirm": 0.9}], "None"),
        ([{"Confirm": 0.9}, {"Confirm": 0.9}], "None"),
        ([{"Confirm": 0.9}, {"RepeatLast": 0.9}], DO),
        ([{"Move(Right)": 0.65}], "Confirm(Move(Right))"),
    ],
)
def test_what_follows_a_question(answers, last):
    assert replies({LEFT: 0.65}, *answers)[-1] == last


@pytest.mark.parametrize(
    ("act", "action"), [("PickUp", "Do(PickUp(RedObj))"), ("DoYouSee", "Say(Confirm)")]
)
def test_the_red_one_answers_which(interpreter, act, action):
    heard = {f"{act}(Other)": 0.9}, interpreter.acts({"the red one": 0.9})
    assert replies(*heard, scene=BOTH) == ["Say(CannotResolve)", action]


scenes = st.builds(Scene, st.sampled_from(SCENES), st.booleans(), st.booleans())


@given(st.lists(st.tuples(st.sampled_from([*USER_ACTS, "Fly"]), st.floats(0, 1), scenes)))
def test_it_keeps_to_its_sixteen_states_and_known_actions(turns):
    automaton = Automaton(THRESHOLDS)
    for act, confidence, scene in turns:
        automaton.follow(action := automaton.choose({act: confidence}, scene))
        assert action in ACTIONS
        assert automaton.state in STATES
    assert len(STATES) == 16


def test_thresholds_out_of_order_are_refused(stored, tmp_path):
    text = (stored / "automaton.yaml").read_text()
    (path := tmp_path / "mine.yaml").write_text(text.replace("act: 0.3", "act: 0.15"))
    with pytest.raises(InputError, match=r"mine\.yaml: the thresholds must rise"):
        read_numbers("automaton", path)
