from random import Random

import pytest
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from dialogue_manager.speech.grammar import grammar_path, read_grammar
from nao_bridge.study.goal_user import GoalUser
from nao_bridge.study.simulated_study import Design, simulate
from nao_bridge.study.tables import random_table
from nao_bridge.table import WorldState, read_table

TABLE = read_table()


def test_the_user_states_the_goal_in_the_grammar_and_has_a_halted_robot_carry_on():
    grammar, user, acts = (
        read_grammar(grammar_path("nao")),
        GoalUser(TABLE, Random(0), "BlueObj"),
        [],
    )
    for time in range(60):
        if words := user.take_turn(WorldState(time, TABLE.start, {})):
            assert grammar[words] == user.last_act
            acts.append(user.last_act)
            if user.last_act in ("Bring(BlueObj)", "RepeatLast"):
                user.hear("Do(Bring(BlueObj))")
                user.hear("Do(Stop)")
    requests = [act for act in acts if act not in ("Greeting", "WhatDoYouSee")]
    assert requests[:3] == ["Bring(BlueObj)", "RepeatLast", "RepeatLast"]
    assert user.wrong_moves == 0


def test_goals_are_a_further_condition_which_takes_fewer_words():
    trials = simulate(Design(baselines={}, goals=True, random_tables=True), 3, jobs=1)
    assert [trial.condition for trial in trials] == ["rules", "goals"] * 3
    steps, goals = ([trial.scores for trial in trials[first::2]] for first in (0, 1))
    assert [(each["completed"], each["wall_hits"]) for each in goals] == [(1, 0)] * 3
    assert sum(each["utterances"] for each in goals) < sum(each["utterances"] for each in steps) / 2


def test_a_random_table_follows_its_seed_and_needs_room():
    assert random_table(TABLE, 1) == random_table(TABLE, 1) != random_table(TABLE, 2)
    with pytest.raises(InputError, match="too small"):
        random_table(replace(TABLE, size=(1.0, 1.6), objects=(), walls=()), 0)
