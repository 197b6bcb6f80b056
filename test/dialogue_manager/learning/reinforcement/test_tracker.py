"""The fast path against the engine."""

import numpy as np
import pytest
from domain_text import case, effect, initial, model, parameter, put, rule, when
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import LimitError
from dialogue_manager.learning.reinforcement.compiled import CompiledRules
from dialogue_manager.learning.reinforcement.rewards import Rewards
from dialogue_manager.learning.reinforcement.rule_model import RuleModel
from dialogue_manager.learning.reinforcement.sweep import Learnable, Sweep, Variable
from dialogue_manager.learning.reinforcement.tracker import Tracker
from dialogue_manager.observations import read_observation
from dialogue_manager.resources import share
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.rules.values import parse
from dialogue_manager.turn import Act

NAO = read_domain("nao").with_learning(on=False)
NAO_REWARDS = Rewards(read_domain(share() / "domains" / "nao" / "rewards.xml"), "a_m")
COMPILED = CompiledRules(NAO, NAO_REWARDS.inputs)

# Not "yes": i_u then reads both a_u and next_i_u, which the engine alone has made independent.
ACTS = ["Move(Left)", "Move(Forward)", "PickUp(Other)", "RepeatLast", "Disconfirm", "Greeting"]
ACTIONS = ["None", "Do(Move(Left))", "Confirm(Move(Left))", "AskRepeat", "Say(Greet)"]
NEWS = [{"motion": "true"}, {"motion": "false"}, {"perceived": "[RedObj]"}, {"carried": "[RedObj]"}]
TURNS = st.tuples(*map(st.sampled_from, (NEWS, ACTS, [0.3, 0.6, 0.9], ACTIONS)))


def hear(tracker, observation):
    tracker.observe(read_observation(observation, "u_u"))
    tracker.absorb(tracker.view())


def distance(tracker, system, name):
    ours = tracker.names[name]
    fast = {value.text: p for value, p in zip(ours.values, ours.table, strict=True)}
    slow = system.belief(name)
    return max(abs(fast.get(value, 0) - slow.get(value, 0)) for value in {*fast, *slow})


@settings(max_examples=6)
@given(st.lists(TURNS, min_size=3, max_size=6))
def test_the_compiled_nao_rules_believe_what_the_engine_does(turns):
    system, tracker = DialogueSystem(NAO), Tracker(RuleModel(NAO, COMPILED), NAO_REWARDS)
    for news, act, confidence, action in turns:
        system.observe(news, acts=())
        tracker.observe(read_observation(news, "u_u"))
        system.observe({"a_u": {act: confidence}}, acts=[Act(action, None)] * (action != "None"))
        hear(tracker, {"a_u": {act: confidence}})
        # The engine prunes up to 1%, and averages over parameters where this takes their means.
        assert distance(tracker, system, "i_u") < 0.02
        assert distance(tracker, system, "a_u") < 0.02
        tracker.act(parse(action))


def tracker_of(path, write):
    domain = read_domain(path)
    reward = model("a_m", rule(when("a_m", "go"), when("x", "a"), when("y", "a"), effect(util=1)))
    rewards = Rewards(read_domain(write("rewards.xml", reward)), "a_m")
    return Tracker(RuleModel(domain, CompiledRules(domain, rewards.inputs)), rewards)


COIN = parameter("p", "dirichlet", alpha=(3, 1))
FEATURES = {
    "one draw sets two variables": [
        model(
            "cue",
            rule(
                effect(put("x", "a"), put("y", "b"), prob="p[0]"),
                effect(put("x", "b"), prob="p[1]"),
            ),
        ),
    ],
    "a primed name": [
        model(
            "cue", rule(effect(put("y", "a"), prob="p[0]")), rule(when("y'", "a"), put("x", "a"))
        ),
    ],
    "a name with a slot": [
        initial("size(box)", {"big": 0.6}),
        model("cue", rule(when("size({Thing})", "big"), effect(put("x", "{Thing}"), prob="p[0]"))),
    ],
    "many votes": [
        model("cue", *(rule(effect(put("x", f"v{n}"), prob=0.3)) for n in range(9))),
    ],
    "two copies of one variable": [
        model("cue", rule(put("y", "{cue}")), rule(put("z", "{cue}"))),
        model("y", rule(case(when("y", "a"), when("z", "a"), effect(put("x", "a"), prob="p[0]")))),
    ],
    "a prediction that may be None": [
        initial("cue^p", {"a": 0.5, "b": 0.2}),
        model("cue", rule(put("x", "{cue}"))),
    ],
}


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_of_the_language_compiles(feature, write):
    path = write("domain.xml", COIN, *FEATURES[feature])
    system, tracker = DialogueSystem.load(path), tracker_of(path, write)
    system.observe({"cue": {"a": 0.6, "b": 0.3}})
    hear(tracker, {"cue": {"a": 0.6, "b": 0.3}})
    assert len(system.belief("x")) > 1
    assert distance(tracker, system, "x") < (0.01 if "prediction" in feature else 1e-6)  # pruning


def test_impossible_evidence_is_ignored(write):
    path = write("domain.xml", COIN, initial("x^p", {"a": 0.5, "b": 0.5}))
    tracker = tracker_of(path, write)
    hear(tracker, {"x": {"c": 0.8, "d": 0.2}})
    assert tracker.names["x"].table.tolist() == pytest.approx([0.8, 0.2])


def test_endless_triggers_are_refused(write):
    tracker = tracker_of(write("domain.xml", COIN, model("x", rule(put("x", "a")))), write)
    with pytest.raises(LimitError, match="without end, at x"):
        hear(tracker, {"x": "a"})


@settings(max_examples=20)
@given(st.integers(0, 2**32 - 1))
def test_a_sweep_gives_the_posteriors_and_slopes_of_the_whole_product(seed):
    random, key = np.random.default_rng(seed), Learnable()
    first, second, third, seen, weights = map(random.random, [2, (2, 3), (2, 3, 4), 3, 4])
    values = tuple(map(parse, "abcd"))
    a = Variable(values[:2], first)
    b = Variable(values[:3], key, (a,))
    c = Variable(values, third, (a, b))
    sweep = Sweep([Variable((), seen, (b,))], [c], lambda _: second)
    whole = np.einsum("a,ab,abc,b,c->abc", first, second, third, seen, weights)
    assert sweep.joint * weights == pytest.approx(whole.sum(axis=(0, 1)))
    assert sweep.marginals(weights)[a] == pytest.approx(whole.sum(axis=(1, 2)) / whole.sum())
    [(table, slopes)] = sweep.slopes(weights)
    assert table is key
    assert slopes == pytest.approx(whole.sum(axis=2) / second)
