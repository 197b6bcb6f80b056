import pytest

from nao_bridge.study.analysis import compare
from nao_bridge.study.baselines import read_numbers
from nao_bridge.study.metrics import measure
from nao_bridge.study.simulated_study import Design, simulate
from nao_bridge.table import read_table

TABLE = read_table()


@pytest.fixture(scope="module")
def means():
    results = compare(simulate(Design(baselines={"automaton": read_numbers("automaton")}), 37))
    return {
        manager: {metric: result.mean(manager) for metric, result in results.items()}
        for manager in ("automaton", "rules")
    }


def test_the_simulated_automaton_is_within_a_third_of_the_papers(means):
    automaton = means["automaton"]
    ours = automaton["O1"] + automaton["O2"], automaton["O5"], automaton["O7"]
    assert ours == pytest.approx((27.84, 26.68, 78.95), rel=1 / 3)


def test_the_shipped_rules_ask_less_than_the_automaton_and_err_no_more(means):
    automaton, rules = means["automaton"], means["rules"]
    assert rules["O1"] + rules["O2"] <= 0.2 * (automaton["O1"] + automaton["O2"])
    assert rules["O8"] <= 0.7 * automaton["O8"]
    assert rules["wrong_moves"] <= automaton["wrong_moves"]
    assert rules["completed"] >= 0.99


def test_understanding_apart_changes_nothing_for_the_rules(dialogue):
    (trial,) = simulate(Design(baselines={}), 1, jobs=1)
    whole = measure(dialogue(TABLE, 0).run().events)
    for name in ("O1", "O2", "O5", "O7", "O8", "O9"):
        assert trial.scores[name] == whole[name]
