from dataclasses import replace
from random import Random

import numpy as np
import pytest

from dialogue_manager.learning.posterior import Posterior, read_posterior, write_posterior
from dialogue_manager.learning.reinforcement.agents import PlanningAgent
from dialogue_manager.learning.reinforcement.refinement import refine
from dialogue_manager.learning.reinforcement.task import workshop
from dialogue_manager.learning.reinforcement.tracker import Tracker
from dialogue_manager.learning.reinforcement.training import Curve, Run, train
from dialogue_manager.learning.source import Source
from dialogue_manager.observations import read_observation
from dialogue_manager.rules.priors import Dirichlet
from dialogue_manager.rules.values import NONE, parse


def test_the_rules_recover_what_the_users_like(cafe):
    trained = train(Run(cafe.task, "rules", 25, seed=0, number=0))
    learned = workshop(cafe.task).rules().space.posterior(*trained.belief).marginals["taste"]
    alphas = np.array(learned.alphas)
    assert alphas / alphas.sum() == pytest.approx(list(cafe.drinks.values()), abs=0.12)
    assert alphas.sum() > 20


def test_the_full_tables_learn_too(cafe):
    shop = workshop(cafe.task)
    tables = shop.unstructured()

    def trust_in_tea():
        tracker = Tracker(tables, shop.rewards)
        tracker.observe(read_observation({"a_u": "tea"}, "u_u"))
        tracker.absorb(tracker.view())
        tracker.act(parse("Serve(tea)"))
        tracker.observe(read_observation({"a_u": {"tea": 0.5, "juice": 0.5}}, "u_u"))
        tracker.absorb(tracker.view())
        goal = tracker.names["goal"]
        return goal.table[goal.values.index(parse("tea"))]

    before = trust_in_tea()
    for seed in range(12):
        agent = PlanningAgent(tables, shop.rewards, shop.survey.actions, shop.habits, Random(seed))
        shop.users.talk_to(agent, seed)
    assert trust_in_tea() > before + 0.05


def test_a_run_follows_its_seed(cafe):
    first, again, other = (train(Run(cafe.task, "rules", 2, seed, 0)).returns for seed in (1, 1, 2))
    assert first == again != other


def test_a_reward_does_not_tell_the_acting_belief_what_the_user_wanted(cafe):
    shop = workshop(cafe.task)
    agent = PlanningAgent(shop.rules(), shop.rewards, shop.survey.actions, shop.habits, Random(0))
    assert agent.respond({"a_u": {"tea": 0.8, "coffee": 0.2}}).action == "Serve(tea)"
    agent.rewarded(-5)
    assert agent.tracker.names["goal"].table.tolist() == pytest.approx([0.2, 0.8])
    assert agent.hindsight.tracker.names["goal"].table.tolist() == pytest.approx([1, 0], abs=1e-4)


def test_the_survey_finds_actions_and_hidden_values(cafe):
    actions, hidden, act = workshop(cafe.task).survey
    assert actions[0] is NONE
    assert {each.text for each in actions[1:]} == {
        "AskRepeat",
        *(f"Serve({d})" for d in cafe.drinks),
    }
    assert (act, {each.text for each in hidden["goal"]}) == ("a_u", set(cafe.drinks))


def test_refined_utilities_raise_the_return_of_ordinary_runs(cafe):
    belief = train(Run(cafe.task, "rules", 5, 0, 0)).belief
    posterior, returns = refine(cafe.task, belief, seed=0, jobs=1, dialogues=3)
    assert posterior.marginals["asking"].means[0] < 2
    assert returns["after"].mean() > returns["before"].mean() + 5


def test_a_kept_parameter_keeps_what_was_learned_of_it(cafe, tmp_path):
    taste = Dirichlet((7.0, 2.0, 1.0))
    write_posterior(Posterior({"taste": taste}), tmp_path / "old.json")
    task = replace(cafe.task, source=Source(cafe.domain, tmp_path / "old.json", ("taste",)))
    posterior, _ = refine(task, train(Run(task, "rules", 1, 0, 0)).belief, 0, jobs=1, dialogues=1)
    write_posterior(posterior, tmp_path / "new.json")
    assert read_posterior(tmp_path / "new.json").marginals["taste"] == taste


def test_the_return_is_the_discounted_sum_from_each_turn_on_average(cafe):
    from_each = [1 + 0.9 * 2 + 0.81 * 4, 2 + 0.9 * 4, 4]
    assert workshop(cafe.task).score([1, 2, 4]) == pytest.approx(np.mean(from_each))


def test_a_level_is_reached_by_the_mean_of_the_last_five_episodes():
    curve = Curve(np.array([[0, 0, 10, 10, 10, 10, 10, 10, 10, 10]] * 2, dtype=float))
    assert (curve.level, curve.reaches(curve.level), curve.reaches(11)) == (9.5, 7, None)
    assert Curve(-curve.returns).level == -10.5
