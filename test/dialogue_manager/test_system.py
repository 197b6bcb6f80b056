from dataclasses import dataclass

import numpy as np
import pytest
from domain_text import case, effect, initial, model, put, rule, when

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.turn import Act

ECHO = model("u_u", rule(when("u_u", "say {X}"), put("u_m", "You said {X}.")))
SIDES = ("left", "right")
MOVES = (
    model("u_u", *(rule(when("u_u", s, "contains"), put("a_u", s), id=s) for s in SIDES)),
    "\n",
    model(
        "a_u",
        rule(effect(put("a_m", "Move({a_u})"), util=2), id="obey"),
        "\n",
        rule(effect(put("a_m", "Move(*)"), util=-1), id="caution"),
    ),
    model("a_m", rule(when("a_m", "Move({X})"), put("u_m", "Moving {X}"))),
)
CHANCE = model(
    "go",
    rule(*(effect(put("a_m", name), util=1) for name in "abc")),
    rule(put("ticket", "{random}")),
)


def test_a_turn_pairs_each_action_with_its_wording(load):
    system = load(*MOVES, initial("u_m", {"Hello": 1}))
    assert system.opening.acts == (Act(None, "Hello"),)
    assert system.hear({"go left": 0.7}).acts == (Act("Move(left)", "Moving left"),)
    assert system.hear({"go left": 0.4}).acts == ()
    assert system.observe({"u_m": "Said by another"}).acts == ()


def test_explanations_name_rule_case_and_line(load):
    system = load(*MOVES)
    system.hear({"left": 0.7, "right": 0.2})
    explanation = system.explain()
    assert explanation.beliefs["a_u"] == {"left": 0.7, "right": 0.2, "None": 0.1}
    assert {v: [r.rule for r in rs] for v, rs in explanation.reasons["a_u"].items()} == {
        side: [side] for side in SIDES
    }
    (decision,) = explanation.decisions
    assert decision.chosen == {"a_m": "Move(left)"}
    assert [each.utility for each in decision.candidates] == pytest.approx([0.4, 0, -0.6])
    parts = decision.candidates[0].contributions
    assert [(p.reason.rule, p.reason.case, p.reason.line, p.utility) for p in parts] == [
        ("obey", 1, 2, pytest.approx(1.4)),
        ("caution", 1, 3, pytest.approx(-1)),
    ]


@pytest.mark.parametrize(
    "text", ["007", "2.50", "a|b", "*", "{u_u}", "1+1", "<b>&", "\\W+", "(a)?", "[a,b]", "none"]
)
def test_what_a_user_says_is_only_data(load, text):
    assert load(ECHO).hear(f"say {text}").wording == f"You said {text}."


def test_a_prediction_made_of_the_users_words_is_no_pattern(load):
    system = load(model("u_u", rule(effect(put("x^p", "F({u_u})"), prob=0.5))))
    system.hear("*")
    system.observe({"x": {"F(a)": 0.5, "F(*)": 0.5}})
    assert system.belief("x") == pytest.approx({"F(*)": 0.51 / 0.52, "F(a)": 0.01 / 0.52})


@pytest.mark.parametrize(
    ("observation", "belief"),
    [
        ({"a": 0.2, "A": 0.3}, {"a": 0.5, "None": 0.5}),
        ({"a": 3, "b": np.float32(1)}, {"a": 0.75, "b": 0.25}),
        ({}, {"None": 1}),
        (" ", {"None": 1}),
        (np.True_, {"true": 1}),
        ({"b", "a"}, {"[a, b]": 1}),
    ],
)
def test_observations_become_distributions(load, observation, belief):
    system = load()
    system.observe({"x": observation})
    assert system.belief("x") == belief


@pytest.mark.parametrize(
    ("utterance", "error", "message"),
    [
        (None, InputError, "not NoneType"),
        (b"left", InputError, "not bytes"),
        ({"left": -0.1}, InputError, "probability"),
        ({"left": float("nan")}, InputError, "probability"),
        ({"left": 10**400}, InputError, "probability"),
        ({"left": "0.5"}, InputError, "probability"),
        ("\ud800", InputError, "Unicode"),
        ("left " * 200_000, LimitError, "1,000,000 characters"),
        ({f"{i} {'a' * 5000}": 0.001 for i in range(200)}, LimitError, "characters in all"),
        ({str(i): 0.0001 for i in range(2001)}, LimitError, "limit is 2,000"),
    ],
    ids=range(10),
)
def test_bad_input_is_refused_and_changes_nothing(load, utterance, error, message):
    system = load(*MOVES)
    system.hear("right")
    before = system.explain()
    with pytest.raises(error, match=message):
        system.hear(utterance)
    assert system.explain() == before


def test_an_error_in_mid_turn_leaves_even_the_random_choices_as_they_were(load):
    def fail(_, updated):
        if "ticket" in updated and failing:
            raise RuntimeError

    failing, system, twin = True, load(CHANCE, modules=[fail]), load(CHANCE)
    with pytest.raises(RuntimeError):
        system.observe({"go": 1})
    assert system.beliefs() == {}
    failing = False
    assert (system.observe({"go": 1}), system.beliefs()) == (
        twin.observe({"go": 1}),
        twin.beliefs(),
    )


def test_ties_and_random_slots_follow_the_seed(load):
    def run(seed):
        system = load(CHANCE, seed=seed)
        return [(system.observe({"go": 1}).action, *system.belief("ticket")) for _ in range(30)]

    assert run(1) == run(1) != run(2)
    assert {action for action, _ in run(1)} == {"a", "b", "c"}
    assert len({ticket for _, ticket in run(1)}) > 25


def test_endless_triggering_is_reported_and_the_dialogue_goes_on(load):
    system = load(model("a", rule(put("b", "{a}"))), model("b", rule(put("a", "{b}"))), ECHO)
    assert "without end" in system.observe({"a": 1}).warnings[0]
    assert system.hear("say hi").acts == (Act(None, "You said hi."),)


def test_a_value_that_keeps_doubling_is_refused(load):
    system = load(model("x", rule(put("x", "{x} {x} {x} {x}"), id="grow")))
    with pytest.raises(LimitError, match=r"rule grow: .* grows past"):
        system.observe({"x": "word"})


def test_chunks_of_an_utterance_are_joined(load):
    system = load()
    system.hear("go")
    system.hear({"forward": 0.7}, continues=True)
    assert system.belief("u_u") == {"go forward": 0.7, "go": 0.3}
    system.hear("stop")
    assert system.belief("u_u") == {"stop": 1}


def test_an_utterance_in_chunks_is_weighed_like_the_whole(load):
    def sensor(_, updated):
        return {"lamp": "on"} if "switch" in updated else None

    domain = (*MOVES, initial("a_u^p", {"left": 0.8, "right": 0.2}), initial("floor", {"user": 1}))
    chunked, whole = load(*domain, modules=[sensor]), load(*domain, modules=[sensor])
    chunked.hear({"left": 0.5, "right": 0.5})
    for system in (chunked, whole):
        system.observe({"switch": 1, "floor": "free"})
    turn = chunked.hear("please", continues=True)
    assert turn == whole.hear({"left please": 0.5, "right please": 0.5})
    assert chunked.beliefs() == whole.beliefs()
    assert (turn.action, chunked.belief("a_u")["left"]) == ("Move(left)", 0.8)


def test_a_later_chunk_does_not_undo_a_decision(load):
    system = load(model("face", rule(effect(put("gaze", "up"), util=1))))
    system.hear("look")
    system.observe({"face": 1})
    system.hear("here", continues=True)
    assert system.belief("gaze") == {"up": 1}


def test_functions_serve_in_values_and_weights_and_are_called_afresh(load):
    @dataclass
    class Clock:
        time: int = 1

        def __call__(self):
            return self.time

    clock = Clock()
    system = load(
        '<function name="upper">ignored.JavaClass</function>',
        model("x", rule(effect(put("y", "upper({x})"), put("at", "now()"), prob="1/now()"))),
        functions={"upper": str.upper, "now": clock},
    )
    system.observe({"x": "a"})
    assert system.belief("y") == {"A": 1}
    clock.time = 2
    system.observe({"x": "a"})
    assert system.belief("at") == {"2": 0.5, "None": 0.5}


def test_a_failing_function_skips_its_rule_with_a_warning(load):
    rules = rule(put("y", "number({x})"), id="convert"), rule(put("z", "{x}"))
    system = load(model("x", *rules), functions={"number": float})
    (warning,) = system.observe({"x": "a"}).warnings
    assert "rule convert is skipped: float(a) raised ValueError" in warning
    assert system.beliefs() == {"x": {"a": 1}, "z": {"a": 1}}


def test_a_module_sees_each_round_and_can_answer(load):
    rounds = []

    def robot(system, updated):
        rounds.append(updated)
        return {"done": system.belief("a_m")} if "a_m" in updated else None

    system = load(*MOVES)
    system.attach(robot)
    system.hear("left")
    assert rounds == [("u_u",), ("a_u",), ("a_m",), ("u_m", "done")]
    assert system.belief("done") == {"Move(left)": 1}


def test_a_module_cannot_start_a_turn(load):
    system = load(modules=[lambda system, _: system.hear("again")])
    with pytest.raises(InputError, match="returns its observation"):
        system.hear("hello")


def test_a_rule_can_read_what_an_earlier_one_has_just_set(load):
    check = rule(case(when("x'", "a"), put("y", "yes")), case(put("y", "no")))
    system = load(model("go", rule(effect(put("x", "a"), prob=0.3)), check))
    system.observe({"go": 1})
    assert system.belief("y") == {"no": 0.7, "yes": 0.3}
