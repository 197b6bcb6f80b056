from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager.referring.bayes import Bayesian
from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.evaluation import compare, learn, measure, paired_t_test
from dialogue_manager.referring.logs import with_users
from dialogue_manager.referring.policies import BASELINES
from dialogue_manager.referring.simulation import Simulation
from dialogue_manager.referring.user_model import Knows, Term, UserModel

STRANGER = UserModel.of_stranger(13)


@pytest.fixture(scope="module")
def results(simulation):
    learned = learn(simulation, seed=0, dialogues=1500).policies
    policies = {name: BASELINES[name] for name in ("descriptive", "jargon")}
    policies |= {name: learned[name] for name in ("sarsa_data", "default")}
    return compare(policies, simulation, seed=0, dialogues=1000)


def test_the_baselines_are_near_the_published_ones(results):
    assert results["descriptive"].accuracy == pytest.approx(6 / 13)
    assert 0.73 <= results["jargon"].accuracy <= 0.78


def test_the_learned_policies_beat_the_published_one(results):
    assert results["sarsa_data"].accuracy >= 0.797
    assert results["default"].accuracy >= 0.89
    assert results["default"].minutes <= results["jargon"].minutes - 1
    assert max(results["default"].p_values["accuracy"].values()) < 0.05


def test_nothing_is_learned_from_the_users_kept_for_evaluation(simulation, task):
    other = replace(task, users={**task.users, "Int1": frozenset({1}), "Int3": frozenset({2})})
    first, second = (learn(each, 0, 20).policies for each in (simulation, Simulation(other)))
    assert first["default"].chances(STRANGER) == second["default"].chances(STRANGER)
    assert np.array_equal(first["sarsa_data"].weights, second["sarsa_data"].weights)


def test_the_default_beats_jargon_when_users_know_unrelated_terms(task):
    leads = []
    for seed in range(8):
        random = Random(seed)
        users = {n: frozenset(random.sample(range(13), len(k))) for n, k in task.users.items()}
        simulation = Simulation(with_users(task, users))
        policies = Bayesian(simulation.task, Behaviour()), BASELINES["jargon"]
        default, jargon = (measure(each, simulation, seed, 20)[..., 0].mean() for each in policies)
        leads.append(default - jargon)
    assert np.mean(leads) > 0.05


def test_one_term_is_evidence_about_the_others(task):
    policy, cable, socket = (
        task_policy(task),
        *map(task.place, ("broadband_cable", "lb_adsl_socket")),
    )
    users = STRANGER.after_question(cable), STRANGER, STRANGER.after_response([cable], [])
    low, middle, high = (policy.chances(user)[socket] for user in users)
    assert low + 0.1 < middle < high - 0.1


def test_jargon_that_is_probably_unknown_is_a_probe_only_while_mentions_remain(task):
    policy, cable = task_policy(task), task.place("broadband_cable")
    assert policy.chances(STRANGER)[cable] < 0.5
    assert policy.uses_jargon(STRANGER, cable)
    at_the_end = UserModel(tuple(Term(mentions=count) for count in task.mentions))
    assert not policy.uses_jargon(at_the_end, cable)


def task_policy(task):
    return Bayesian(task, Behaviour())


terms = st.builds(Term, st.integers(0, 10**6), st.integers(0, 10**6), *[st.booleans()] * 3)
extremes = st.builds(Behaviour, *[st.sampled_from([0.0, 0.5, 1.0])] * 7)


@settings(max_examples=40)
@given(st.tuples(*[terms] * 13), extremes)
def test_any_evidence_gives_probabilities_and_what_was_taught_is_used(task, terms, behaviour):
    policy, user = Bayesian(task, behaviour), UserModel(terms)
    assert all(0 <= chance <= 1 + 1e-9 for chance in policy.chances(user))
    assert all(policy.uses_jargon(user, n) for n, term in enumerate(terms) if term.taught)


def test_the_three_values_record_what_was_known_at_the_start():
    user = STRANGER.after_question(0).after_response([0, 1], [2])
    assert [term.knows for term in user.terms[:3]] == [Knows.NO, Knows.YES, Knows.NOT_SURE]


def test_switching_follows_the_last_question_or_complaint():
    switching, lost = BASELINES["switching"], STRANGER.after_response([2], []).after_question(0)
    assert [switching.uses_jargon(lost, n) for n in range(3)] == [False, False, True]
    assert [switching.uses_jargon(lost.after_complaint(), n) for n in range(3)] == [
        False,
        True,
        True,
    ]


def test_the_t_test_is_paired_and_survives_equal_or_missing_scores():
    first = np.array([1.0, 20.0, 300.0, np.nan])
    assert paired_t_test(first + np.array([1, 2, 3, 0]), first) == pytest.approx(0.0742, abs=1e-4)
    assert (paired_t_test(first, first), paired_t_test(first + 1, first)) == (1, 0)
