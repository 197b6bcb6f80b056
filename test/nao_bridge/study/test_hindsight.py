import pytest

from dialogue_manager.errors import InputError
from nao_bridge.study.hindsight import check_actions, findings, wizard_turns

LEFT, RIGHT = "Move(Left)", "Move(Right)"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("left", 0.5, f"Do({LEFT})")], [("right", LEFT)]),
        ([("left", 0.9, f"Do({RIGHT})")], [("wrong", RIGHT)]),
        ([("left", 0.9, "None", "true")], [("stray", None)]),
        ([("left", 0.9, "Do(Stop)", "true")], [("unclear", None)]),
        ([("stop", 0.3, "Do(Stop)", "true")], [("right", "Stop")]),
        ([("hi", 0.4, "AskRepeat")], [("unclear", None)]),
        (
            [("hi", 0.4, "AskRepeat"), ("left", 0.8, f"Do({LEFT})")],
            [("wrong", LEFT), ("right", LEFT)],
        ),
        ([("ok", 0.8, "None"), ("left", 0.8, f"Do({LEFT})")], [("stray", None), ("right", LEFT)]),
        ([("left", 0.8, "None"), ("hi", 0.3, f"Do({LEFT})")], [("right", LEFT), ("stray", None)]),
        (
            [("left", 0.5, f"Confirm({LEFT})"), ("yes", 0.9, f"Do({LEFT})")],
            [("right", LEFT), ("right", "Confirm")],
        ),
        (
            [("left", 0.9, f"Do({LEFT})"), ("again", 0.9, f"Do({LEFT})")],
            [("right", LEFT), ("right", "RepeatLast")],
        ),
    ],
)
def test_what_was_said_follows_from_what_the_wizard_did(wizard, interpreter, rows, expected):
    found = findings(wizard_turns(wizard(*rows), interpreter))
    assert [(each.verdict, each.said) for each in found] == expected


def test_only_asking_again_for_what_was_not_done_is_a_repeat(wizard, interpreter):
    rows = [("left", 0.5, action) for action in ("AskRepeat", f"Do({LEFT})", f"Do({LEFT})")]
    found = findings(wizard_turns(wizard(*rows), interpreter))
    assert [each.is_repeat for each in found] == [False, True, False]


def test_an_unknown_action_is_refused_with_its_place(wizard, nao):
    with pytest.raises(InputError, match=r"a test: unknown action 'AskRepat'; did you mean"):
        check_actions([wizard(("left", 0.5, "AskRepat"))], nao)
