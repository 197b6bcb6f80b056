import pytest

from dialogue_manager.learning.reinforcement.rewards import Rewards
from dialogue_manager.resources import share
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.values import parse
from dialogue_manager.system import DialogueSystem
from nao_bridge.study.rewarding import RewardingUsers

NAO = share() / "domains" / "nao"
REWARDS = Rewards(read_domain(NAO / "rewards.xml"), "a_m")
LEFT = {"a_u": "Move(Left)", "i_u": "Move(Left)"}
NOISE = {"a_u": "None", "i_u": "Move(Left)"}


def reward(truth, action, rewards=REWARDS):
    state = {"perceived": "[RedObj]", "carried": "[]", "motion": "false"} | truth
    return rewards.given({name: parse(text) for name, text in state.items()}, parse(action))


@pytest.mark.parametrize(
    ("truth", "action", "expected"),
    [
        (LEFT, "Do(Move(Left))", 6),
        (LEFT, "Do(Move(Right))", -6),
        (LEFT, "Confirm(Move(Left))", -0.5),
        (LEFT, "Confirm(Move(Right))", -1.5),
        (LEFT, "AskRepeat", -1),
        (LEFT, "None", -1.5),
        (NOISE, "None", 0),
        (NOISE | {"a_u": "Silence"}, "None", 0),
        (NOISE, "Do(Move(Left))", -6),
        ({"a_u": "Disconfirm", "motion": "true"}, "Do(Stop)", 6),
        ({"a_u": "Stop"}, "Do(Move(Left))", -6),
        ({"a_u": "Release", "i_u": "Release"}, "Do(Release)", -6),
        ({"a_u": "Release", "i_u": "Release"}, "Say(DoNotCarryObject)", 6),
        ({"a_u": "WhatDoYouSee", "i_u": "WhatDoYouSee"}, "Describe([RedObj])", 6),
        ({"a_u": "WhatDoYouSee", "i_u": "WhatDoYouSee"}, "Describe([])", -6),
        ({"a_u": "DoYouSee(Other)", "i_u": "DoYouSee(BlueObj)"}, "Say(Disconfirm)", 6),
    ],
)
def test_the_rewards(truth, action, expected):
    assert reward(truth, action) == expected


def test_the_cautious_rewards_add_a_cost_to_wrong_movements_and_questions():
    cautious = Rewards(read_domain(NAO / "rewards-cautious.xml"), "a_m")
    assert (cautious.horizon, cautious.discount) == (2, 0.9)
    for action in ("Do(Move(Left))", "Do(Stop)", "Say(Greet)", "None"):
        assert reward(LEFT, action, cautious) == reward(LEFT, action)
    for truth, action in (
        (LEFT, "Do(Move(Right))"),
        (NOISE, "Do(Move(Left))"),
        (LEFT, "Confirm(Move(Left))"),
    ):
        assert reward(truth, action, cautious) < reward(truth, action)


class Spy:
    def __init__(self, domain):
        self.system, self.shown, self.rewards = DialogueSystem(domain), set(), []

    def observe(self, observation):
        self.shown.update(observation)
        return self.system.observe(observation)

    respond = observe

    def rewarded(self, amount):
        self.rewards.append(amount)


def test_an_agent_is_shown_only_what_a_robot_would_be():
    domain = read_domain("nao")
    spy = Spy(domain)
    RewardingUsers(domain, REWARDS).talk_to(spy, 1)
    assert spy.shown == {"a_u", "motion", "carried", "outcome", "perceived"}
    assert {6, 0} <= set(spy.rewards) <= {6, 0, -0.5, -1, -1.5, -6}
