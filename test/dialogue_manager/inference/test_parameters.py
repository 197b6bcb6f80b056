from random import Random
from statistics import NormalDist

import pytest
from domain_text import case, effect, initial, model, parameter, put, rule, settings, when


def die(sides):
    effects = (effect(put("x^p", f"v{i}"), prob=f"theta[{i}]") for i in range(sides))
    return parameter("theta", "dirichlet", alpha=(1,) * sides), model("go", rule(*effects))


def throw(system, observed):
    system.observe({"go": 1})
    system.observe({"x": observed})


@pytest.mark.parametrize(("sides", "throws"), [(2, 5), (3, 30), (10, 300), (20, 1000)])
def test_a_dirichlet_learns_its_conjugate_posterior(load, sides, throws):
    system = load(*die(sides))
    seen = Random(0).choices(range(sides), [2**-i for i in range(sides)], k=throws)
    for side in seen:
        throw(system, f"v{side}")
    right = [(seen.count(side) + 1) / (throws + sides) for side in range(sides)]
    assert system.parameters()["theta"] == pytest.approx(right, abs=0.01)
    system.observe({"go": 1})
    assert system.belief("x^p")["v0"] == pytest.approx(right[0], abs=0.01)


def test_an_uncertain_observation_teaches_a_mixture(load):
    system = load(*die(2))
    throw(system, {"v0": 0.8, "v1": 0.2})
    assert system.parameters()["theta"][0] == pytest.approx(0.8 * 2 / 3 + 0.2 / 3, abs=0.005)


def test_a_uniform_prior_learns_laplaces_rule(load):
    coin = rule(effect(put("x^p", "heads"), prob="p"), effect(put("x^p", "tails"), prob="1-p"))
    system = load(parameter("p", "uniform", min=0, max=1), model("go", coin))
    for side in ["heads"] * 7 + ["tails"]:
        throw(system, side)
    assert system.parameters() == pytest.approx({"p": 8 / 10}, abs=1e-4)


def test_evidence_reaches_a_parameter_through_other_variables(load):
    sides = (effect(put("a", f"v{i}"), put("b", i), prob=f"theta[{i}]") for i in range(2))
    system = load(die(2)[0], model("go", rule(*sides)), model("a", rule(put("x^p", "{a}"))))
    throw(system, "v0")
    assert system.parameters()["theta"][0] == pytest.approx(2 / 3, abs=0.005)


def test_learning_can_be_switched_off_and_is_never_shared(load):
    throw(load(*die(2)), "v0")
    system = load(*die(2), settings(learning="false"))
    throw(system, "v0")
    assert system.parameters() == {"theta": pytest.approx([0.5, 0.5])}


def test_utilities_are_expectations_not_values_at_the_mean(load):
    squared = rule(effect(put("a_m", "Go"), util="g^2"))
    system = load(parameter("g", "gaussian", mean=1, variance=4), model("go", squared))
    system.observe({"go": 1})
    assert system.explain().decisions[0].candidates[0].utility == pytest.approx(5)
    assert "g" not in system.beliefs()


def test_a_discrete_variable_serves_as_a_probability(load):
    system = load(
        initial("p", {"0.2": 0.5, "0.6": 0.5}), model("p", rule(effect(put("y", 1), prob="p")))
    )
    assert system.belief("y") == pytest.approx({"1": 0.4, "None": 0.6})


def test_a_missing_parameter_counts_as_zero_with_a_warning(load, caplog):
    system = load(model("go", rule(effect(put("y", 1), prob="mistyped"))))
    system.observe({"go": 1})
    assert system.belief("y") == {"None": 1}
    assert "'mistyped' has no numeric value" in caplog.text


@pytest.mark.parametrize(
    ("kind", "fields", "above"),
    [
        ("gaussian", {"mean": 1, "variance": 4}, 1 - NormalDist(1, 2).cdf(1.75)),
        ("uniform", {"min": 0, "max": 5}, 0.65),
    ],
)
def test_a_continuous_variable_in_a_condition(load, kind, fields, above):
    test = rule(case(when("d", 1.75, ">"), put("far", "yes")), case(put("far", "no")))
    system = load(parameter("d", kind, **fields), model("d", test))
    assert system.belief("far") == pytest.approx({"yes": above, "no": 1 - above})
