"""Sizes that no single table could hold. Small ones are checked in test_oracle.py."""

import gc
from random import Random

import pytest
import workloads
from domain_text import case, effect, model, put, rule, when

from dialogue_manager.errors import LimitError

RED = when("colour({O})", "red")


def colours(count, red):
    return {f"colour(o{index})": {"red": red, "blue": 1 - red} for index in range(count)}


@pytest.mark.parametrize(
    ("make", "size", "tolerance"),
    [
        (workloads.n_best, 50, 1e-9),
        (workloads.many_rules, 500, 1e-9),
        (workloads.many_votes, 500, 1e-9),
        (workloads.objects, 30, 0.01),  # pruning
        (workloads.objects, 300, 1e-9),
        (workloads.predicted_objects, 30, 1e-9),
        (workloads.predicted_objects, 120, 1e-9),
    ],
)
def test_large_workloads_give_the_right_answer(load, make, size, tolerance):
    workload, random = make(size), Random(0)
    system = load(workload.sections)
    for _ in range(3):
        observation, answer = workload.step(random)
        system.observe(observation)
        assert workloads.error(system.belief("answer"), answer) < tolerance


def test_a_long_dialogue_stays_right_and_stops_growing(load):
    workload, random, sizes = workloads.long_dialogue(), Random(0), []
    system = load(workload.sections)
    for turn in range(1, 5001):
        observation, answer = workload.step(random)
        assert system.observe(observation).wording.startswith("Going to ")
        assert workloads.error(system.belief("answer"), answer) < 1e-9
        if turn % 2500 == 0:
            gc.collect()
            sizes.append(len(gc.get_objects()))
    assert sizes[1] < sizes[0] + 2500


def test_evidence_on_the_output_revises_each_of_thirty_objects(load):
    system = load(model("go", rule(RED, put("it", "{O}"))))
    system.observe({**colours(30, 0.5), "it^p": "o7", "go": 1})
    assert system.belief("it") == {"o7": 1}
    assert system.belief("colour(o7)") == {"red": 1}
    # Given that o7 won, another red object would have made that less likely.
    assert system.belief("colour(o8)")["red"] == pytest.approx(14 / 29)


@pytest.mark.parametrize("count", [30, 200])
def test_a_vote_follows_an_input_that_all_objects_share(load, count):
    system = load(
        model("wanted", rule(when("colour({O})", "{wanted}"), put("it", "{O}"))),
        model("it", rule(when("it", "None", "!="), when("wanted", "green"), put("odd", "yes"))),
    )
    system.observe({**colours(count, 0.5), "wanted": {"red": 0.7, "green": 0.3}})
    assert system.belief("it") == pytest.approx(
        {"None": 0.3} | {f"o{i}": 0.7 / count for i in range(count)}
    )


def test_thirty_objects_that_each_ban_themselves(load):
    choose = rule(case(RED, put("it", "{O}")), case(put("it", "{O}", relation="!=")))
    system = load(model("go", choose))
    system.observe({**colours(30, 0.05), "go": 1})
    nobody = 0.95**30
    assert system.belief("it") == pytest.approx(
        {"None": nobody} | {f"o{i}": (1 - nobody) / 30 for i in range(30)}
    )


def test_thirty_objects_and_an_uncertain_ban(load):
    system = load(
        model("last", rule(RED, put("it", "{O}")), rule(put("it", "{last}", relation="!=")))
    )
    system.observe({**colours(30, 0.05), "last": {"o0": 0.6}})
    free, banned = (1 - 0.95**30) / 30, (1 - 0.95**29) / 29
    assert system.belief("it")["o0"] == pytest.approx(0.4 * free)
    assert system.belief("it")["o1"] == pytest.approx(0.4 * free + 0.6 * banned)


def test_many_objects_add_to_a_set_of_few_members(load):
    adding = rule(
        when("colour({O})", "{C}"), when("C", "blue", "!="), put("seen", "{C}", exclusive=False)
    )
    system = load(model("go", adding))
    seen = {f"colour(o{i})": {f"c{i % 4}": 0.1, "blue": 0.9} for i in range(60)}
    system.observe({**seen, "go": 1})
    assert system.belief("seen")["[c0, c1, c2, c3]"] == pytest.approx((1 - 0.9**15) ** 4, abs=0.005)


def test_a_set_with_too_many_uncertain_members_is_refused(load):
    system = load(model("go", rule(RED, put("reds", "{O}", exclusive=False))))
    with pytest.raises(LimitError, match="too many uncertain effects set 'reds'"):
        system.observe({**colours(30, 0.5), "go": 1})
    assert system.beliefs() == {}


def test_a_rule_with_too_many_uncertain_inputs_is_refused_by_name(load):
    tests = (when(f"colour(o{index})", "red") for index in range(30))
    system = load(model("go", rule(*tests, effect(put("all", "red")), id="everything")))
    with pytest.raises(LimitError, match=r"domain.xml:1: rule everything: .* split the rule"):
        system.observe({**colours(30, 0.5), "go": 1})


def test_slots_in_a_name_cannot_multiply_without_bound(load):
    system = load(model("a", rule(when("f({a},{b},{c})", "1"), put("y", 1))))
    with pytest.raises(LimitError, match="combinations"):
        system.observe({name: {f"v{i}": 0.001 for i in range(1000)} for name in "abc"})
