import pytest
from domain_text import case, effect, initial, model, put, rule, settings, when

from dialogue_manager import planning
from dialogue_manager.errors import LimitError

# Opening the right door gains 10 and the wrong one costs 20. Listening is right 9 times in 10.
DOORS = (
    initial("door", {"left": 0.5, "right": 0.5}),
    model(
        "go,sound",
        rule(
            effect(put("a_m", "Open({door})"), util=30),
            effect(put("a_m", "Open(*)"), util=-20),
            effect(put("a_m", "Listen"), util=-1),
        ),
    ),
    model(
        "a_m",
        *(
            rule(
                when("a_m", "Listen"),
                when("door", side),
                effect(put("sound^p", side), prob=0.9),
                effect(put("sound^p", other), prob=0.1),
            )
            for side, other in (("left", "right"), ("right", "left"))
        ),
    ),
)


def offering(action, utility):
    return rule(effect(put("a_m", action), util=utility))


def utilities(system):
    return {each.action["a_m"]: each.utility for each in system.explain().decisions[0].candidates}


def test_without_look_ahead_nothing_is_worth_doing(load):
    system = load(*DOORS)
    assert system.observe({"go": 1}).action is None
    assert utilities(system) == pytest.approx(
        {"None": 0, "Listen": -1, "Open(left)": -5, "Open(right)": -5}
    )


@pytest.mark.parametrize("discount", [1, 0.5])
def test_look_ahead_values_information(load, discount):
    system = load(*DOORS, settings(horizon=2, discount=discount))
    assert system.observe({"go": 1}).action == "Listen"
    best = system.explain().decisions[0].candidates[0]
    assert (best.utility, best.future) == pytest.approx((7 * discount - 1, 7 * discount))
    assert system.belief("door") == {"left": 0.5, "right": 0.5}
    assert system.observe({"sound": "left"}).action == "Open(left)"


def test_a_search_that_is_too_large_is_refused(load, monkeypatch):
    monkeypatch.setattr(planning, "MAX_IMAGINED_STATES", 50)
    with pytest.raises(LimitError, match="lower <horizon>"):
        load(*DOORS, settings(horizon=10)).observe({"go": 1})


@pytest.mark.parametrize(("utility", "action"), [(0.0009, None), (0.001, "Go"), (1e50, "Go")])
def test_the_least_utility_worth_acting_on(load, utility, action):
    assert load(model("go", offering("Go", utility))).observe({"go": 1}).action == action


def test_no_action_is_taken_while_the_user_has_the_floor(load):
    system = load(model("go", offering("Go", 1)))
    assert system.observe({"go": 1, "floor": {"user": 0.6}}).action is None
    assert system.observe({"go": 1, "floor": "free"}).action == "Go"


def test_identical_rules_on_one_line_each_count(load):
    system = load(model("go", offering("Go", 1), offering("Go", 1)))
    system.observe({"go": 1})
    assert utilities(system)["Go"] == 2


def test_a_void_effect_counts_for_every_action_that_its_condition_allows(load):
    fine = rule(when("a_m'", "Run"), effect(util=-3))
    system = load(
        model("go", offering("Run", 2), offering("Walk", 1), fine, rule(effect(util=0.5)))
    )
    assert system.observe({"go": 1}).action == "Walk"
    assert utilities(system) == {"Walk": 1.5, "None": 0.5, "Run": -0.5}


def test_void_effects_alone_make_no_decision_and_block_nothing(load):
    system = load(model("go", rule(effect(util=1)), blocking=True), model("go", rule(put("y", 1))))
    system.observe({"go": 1})
    assert (system.belief("y"), system.explain().decisions) == ({"1": 1}, ())


def test_an_else_case_judges_the_actions_of_other_rules(load):
    judge = rule(
        case(when("want", "{X}"), effect(put("a_m", "Do({X})"), util=4)),
        case(effect(put("a_m", "Do({X})"), util=-2)),
    )
    system = load(model("want", judge))
    system.observe({"want": {"a": 0.75, "b": 0.25}})
    assert utilities(system) == pytest.approx({"Do(a)": 2.5, "None": 0, "Do(b)": -0.5})


def test_two_thousand_candidates_are_scored_or_refused_by_name(load):
    heard = {f"w{index}": 0.0004 for index in range(1999)} | {"best": 0.2}
    assert load(model("u_u", offering("Do({u_u})", 1))).hear(heard).action == "Do(best)"
    free = rule(when("u_u", "{X}"), effect(put("a_m", "Do({X})"), util=1), id="any")
    with pytest.raises(LimitError, match="rule any has over 300,000 pairs"):
        load(model("u_u", free)).hear(heard)


def test_a_variable_without_candidates_is_none_in_every_action(load):
    system = load(model("go", offering("Go", 1), rule(effect(put("b", "*"), util=-2))))
    assert system.observe({"go": 1}).action is None
    assert utilities(system) == {"Go": -1, "None": -2}
