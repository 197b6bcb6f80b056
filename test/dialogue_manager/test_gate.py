import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.gate import ActionGate
from dialogue_manager.messages import Action


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Action(2, 105.0, "Do(Release)", run="ours"), "is a repeat"),
        (Action(1, 105.0, "Do(Release)", run="ours"), "is a repeat"),
        (Action(3, 98.0, "Do(Release)", run="ours"), "expired 2.0 s ago"),
        (Action(99, 105.0, "Do(Release)", run="theirs"), "not of this run"),
        (Action(99, 105.0, "Do(Release)"), "not of this run"),
    ],
)
def test_a_bad_action_is_held_back_and_does_not_block_the_next(action, reason):
    gate = ActionGate("ours", lambda: 100.0)
    gate.admit(Action(2, 105.0, "Do(Stop)", run="ours"))
    with pytest.raises(InputError, match=reason):
        gate.admit(action)
    gate.admit(Action(4, 105.0, "Do(Stop)", run="ours"))


def test_each_source_counts_its_own_actions():
    gate = ActionGate("ours", lambda: 100.0)
    gate.admit(Action(50, 105.0, "Do(Stop)", source="me", run="ours"))
    gate.admit(Action(1, 105.0, "Do(Stop)", run="ours"))
    with pytest.raises(InputError, match="me has reached action 50"):
        gate.admit(Action(2, 105.0, "Do(Stop)", source="me", run="ours"))
