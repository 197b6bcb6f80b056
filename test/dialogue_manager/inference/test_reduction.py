import pytest
from domain_text import case, effect, initial, model, put, rule, when

COPY = model("x", rule(put("y", "{x}")))


@pytest.mark.parametrize(
    "table",
    [
        {f"city{i}": 1 / 200 for i in range(200)},
        {"best": 0.3} | {f"other{i}": 0.007 for i in range(100)},
    ],
)
def test_a_long_tail_survives_any_number_of_turns(load, table):
    system = load(COPY, model("go", rule(put("x", "{x}"))))
    system.observe({"x": table})
    for _ in range(20):
        system.observe({"go": 1})
    assert system.belief("y") == pytest.approx(table)


def test_a_short_tail_is_pruned(load):
    system = load(COPY)
    system.observe({"x": {"a": 0.5, "b": 0.495, "c": 0.005}})
    assert system.belief("y") == pytest.approx({"a": 0.5 / 0.995, "b": 0.495 / 0.995})


def test_neither_a_rare_prediction_nor_a_faint_hypothesis_is_pruned(load):
    system = load(model("u_u", rule(put("x", "{u_u}"))))
    system.observe({"x^p": {"common": 0.995, "rare": 0.005}})
    system.hear({"rare": 0.995, "common": 0.005})
    assert system.belief("x") == pytest.approx({"rare": 0.5, "common": 0.5})


@pytest.mark.parametrize("count", [2, 5, 20])
def test_variables_set_by_one_effect_stay_correlated(load, count):
    sides = (effect(*(put(f"v{i}", side) for i in range(count)), prob=0.5) for side in "ab")
    agree = rule(case(when("v0", f"{{v{count - 1}}}"), put("same", "yes")), case(put("same", "no")))
    system = load(model("go", rule(*sides)), model("v0", agree))
    system.observe({"go": 1})
    assert system.belief("same") == {"yes": 1}


def test_siblings_with_other_parents_keep_their_marginals(load):
    system = load(
        initial("p", {"on": 0.5}),
        model(
            "p",
            rule(effect(put("a", 1), put("b", 1), put("c", 1), prob=0.5), priority=2),
            rule(when("p", "on"), put("a", 2)),
            rule(when("p", "on"), put("c", 2)),
        ),
    )
    assert system.belief("b") == pytest.approx({"1": 0.5, "None": 0.5})
    assert system.belief("c") == pytest.approx({"2": 0.5, "1": 0.25, "None": 0.25})


def test_evidence_revises_the_cause_of_a_prediction_once(load):
    system = load(initial("goal", {"a": 0.5, "b": 0.5}), model("goal", rule(put("x^p", "{goal}"))))
    for _ in range(2):
        system.observe({"x": {"a": 0.8, "b": 0.2}})
        assert system.belief("goal") == pytest.approx({"a": 0.8, "b": 0.2})


def test_impossible_evidence_is_reported_and_the_observation_kept(load):
    system = load(COPY, initial("x^p", {"a": 1}))
    turn = system.observe({"x": {"b": 0.6, "c": 0.4}})
    assert turn.warnings == ("no value of x is possible under x^p; the prediction is ignored",)
    assert system.beliefs() == {name: {"b": 0.6, "c": 0.4} for name in "xy"}


def test_much_weak_evidence_at_once_does_not_underflow(load):
    names = [f"x{index}" for index in range(200)]
    predictions = (rule(put(f"{name}^p", "{goal}")) for name in names)
    system = load(initial("goal", {"a": 0.7, "b": 0.3}), model("goal", *predictions))
    system.observe(dict.fromkeys(names))
    assert system.belief("goal") == pytest.approx({"a": 0.7, "b": 0.3})


def test_a_temporary_variable_lasts_one_round(load):
    system = load(model("go", rule(put("x^t", "a"))), model("x^t", rule(put("y", "{x^t}"))))
    system.observe({"go": 1})
    assert system.beliefs() == {"go": {"1": 1}, "y": {"a": 1}}
