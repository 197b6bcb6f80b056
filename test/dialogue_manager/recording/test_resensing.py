from dialogue_manager.messages import Observation, Setup
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.resensing import heard_again, seen_again
from dialogue_manager.turn import Act

GO, STOP = (Act("Go", None),), (Act("Stop", None),)
DIALOGUE = Dialogue(
    [
        Step(0, 0, None, ()),
        Step(1, 5, Observation({"u_u": "go"}), GO),
        Step(2, 6, Observation({"perceived": "[]"}), ()),
        Step(3, 20, Observation({"u_u": "stop"}), STOP),
    ]
)


def story(dialogue):
    return [(s.number, s.observation and s.observation.variables, s.acts) for s in dialogue.steps]


def test_a_new_utterance_takes_the_turn_of_the_one_that_it_became():
    assert story(heard_again(DIALOGUE, [(4.4, {"u_u": "no"}), (22, {"u_u": "hm"})])) == [
        (0, None, ()),
        (1, {"u_u": "no"}, GO),
        (2, {"perceived": "[]"}, ()),
        (3, None, STOP),
        (4, {"u_u": "hm"}, ()),
    ]


def test_an_utterance_that_was_recognised_late_is_found_by_its_words():
    again = heard_again(DIALOGUE, [(12, {"u_u": {"stop": 0.9}}), (19, {"u_u": "hm"})])
    assert story(again)[-2:] == [(3, {"u_u": "hm"}, ()), (4, {"u_u": {"stop": 0.9}}, STOP)]


def test_new_views_replace_the_recorded_ones():
    again = seen_again(DIALOGUE, "perceived", [(-1, {"perceived": "[A]"})])
    assert [variables for _, variables, _ in story(again)] == [
        *(None, {"perceived": "[A]"}, {"u_u": "go"}, {"u_u": "stop"})
    ]


def test_a_reloaded_domain_stays_with_its_turn():
    dialogue = Dialogue(DIALOGUE.steps, reloads=[Setup("0", "", from_turn=3)])
    assert seen_again(dialogue, "perceived", []).reloads[0].from_turn == 2
