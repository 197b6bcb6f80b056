from random import Random

import pytest

from dialogue_manager.learning.reinforcement.planner import choose, plan
from dialogue_manager.learning.reinforcement.task import workshop
from dialogue_manager.learning.reinforcement.tracker import Tracker
from dialogue_manager.observations import read_observation


def after_hearing(cafe, heard):
    shop = workshop(cafe.task)
    tracker = Tracker(shop.rules(), shop.rewards)
    tracker.observe(read_observation({"a_u": heard}, "u_u"))
    view = tracker.view()
    tracker.absorb(view)
    return tracker, view, shop.rewards, shop.survey.actions


def values(*situation):
    return {action.text: value for action, value in plan(*situation).items()}


def test_an_action_is_worth_its_reward_and_the_best_one_after_the_reply(cafe):
    tracker, view, rewards, actions = after_hearing(cafe, {"tea": 0.6, "coffee": 0.4})
    rewards.recognition[:] = [0.6, 0.2, 0.2]
    # After serving, three drinks are alike. Heard: 0.6 right and 0.2 wrong. Unheard: ask, for -1.
    anew = 0.6 * 5 - 0.2 * 5 - 0.2
    # After asking, each reply that is heard has 0.6 of its own weight and 0.2 of the other's.
    tea, coffee = 5 * (0.6 * 0.6 - 0.2 * 0.4), 5 * (0.6 * 0.4 - 0.2 * 0.6)
    found = values(tracker, view, rewards, actions)
    assert found["Serve(tea)"] == pytest.approx(1 + 0.9 * anew)
    assert found["AskRepeat"] == pytest.approx(-1 + 0.9 * (tea + coffee + 0.2 * 1))


def test_at_horizon_1_only_this_turn_counts(cafe):
    tracker, view, rewards, actions = after_hearing(cafe, {"tea": 0.6, "coffee": 0.4})
    rewards.horizon = 1
    assert values(tracker, view, rewards, actions)["Serve(tea)"] == pytest.approx(1)


def test_only_an_action_that_teaches_nothing_gives_way_to_silence(cafe):
    def chosen(heard):
        situation = after_hearing(cafe, heard)
        return {choose(*situation, Random(seed)).text for seed in range(12)}

    assert chosen({"tea": 0.9, "coffee": 0.1}) == {"Serve(tea)"}
    assert chosen(dict.fromkeys(cafe.drinks, 1 / 3)) == {"AskRepeat", "None"}
