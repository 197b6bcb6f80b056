import json
import math
import re
from random import Random

import msgspec
import pytest

from dialogue_manager.referring.behaviour import Behaviour, Timing
from dialogue_manager.referring.metrics import accuracy, learning_gain
from dialogue_manager.referring.policies import BASELINES
from dialogue_manager.referring.simulation import Exchange, Listener, Session


def test_the_shipped_task_is_the_reference_one(task, shared):
    folder = shared("referring")
    reference = json.loads((folder / "broadband.json").read_text())
    users = json.loads((folder / "users.json").read_text())
    assert {name: (*each.values(),) for name, each in reference["entities"].items()} == {
        name: (jargon, descriptive, "difficult" if is_difficult else "easy")
        for name, jargon, descriptive, is_difficult in task.entities
    }
    texts = [step["text"] for step in reference["script"]]
    assert [([task.names[n] for n in step.entities], step.words) for step in task.script] == [
        (re.findall(r"{(\w+)}", text), len(text.split()) - text.count("{")) for text in texts
    ]
    assert {name: task.named(known) for name, known in task.users.items()} == users
    assert list(task.training) == reference["training_users"]
    assert msgspec.to_builtins(Behaviour()) == reference["behaviour"]
    assert msgspec.to_builtins(Timing()) == reference["time"]


def test_accuracy_weighs_entities_equally_and_by_what_was_known_at_the_start():
    mentions = [([0, 1], []), ([], [1]), ([], [1]), ([], [1])]
    exchanges = [Exchange(jargon, described, [], [], 5, 1) for jargon, described in mentions]
    session = Session(frozenset({0}), frozenset({0, 1}), exchanges, 60)
    assert accuracy(session) == (1 + 3 / 4) / 2
    assert learning_gain(session, entities=5) == 1 / 4
    assert math.isnan(learning_gain(session._replace(before=frozenset({0, 1})), entities=2))


def test_the_rule_based_user_asks_once_about_each_unknown_term_and_learns_it(simulation, task):
    strict = simulation._replace(behaviour=Behaviour(follow_instruction=1).rule_based())
    knows = task.users["Int2"]
    session = strict.run(BASELINES["jargon"], knows, Random(0))
    asked = [place for exchange in session.exchanges for place in exchange.asked]
    assert sorted(asked) == sorted(set(range(13)) - knows)
    assert len(session.after) == 13
    words = sum(exchange.words for exchange in session.exchanges)
    assert session.seconds == pytest.approx(23 * 13.5 + 0.4 * words + 6 * 21)


def test_a_term_is_learned_by_repetition_but_never_at_its_first_hearing(task):
    silent = Behaviour(ask_unknown_difficult=0, ask_known=0, learn_per_repeat=1)
    listener = Listener(task, frozenset(), silent, Random(0))
    assert (listener.asks_about_jargon(0), listener.knows) == (False, set())
    assert (listener.asks_about_jargon(0), listener.knows) == (False, {0})


def test_a_user_who_never_follows_does_not_hang_the_dialogue(simulation):
    stubborn = simulation._replace(behaviour=Behaviour(follow_instruction=0))
    session = stubborn.run(BASELINES["descriptive"], frozenset(), Random(0))
    assert [exchange.attempts for exchange in session.exchanges] == [20] * 23
