from statistics import fmean

import pytest

from nao_bridge.study.baseline_system import Baseline
from nao_bridge.study.baselines import read_numbers
from nao_bridge.study.metrics import measure
from nao_bridge.study.simulated_study import Design, simulate
from nao_bridge.study.simulation import Simulation
from nao_bridge.table import read_table

TABLE = read_table()


def test_the_simulated_automaton_is_within_a_third_of_the_papers(nao):
    automaton = Baseline(read_numbers("automaton")).start(nao, 0)
    runs = [measure(Simulation(automaton.copy(), TABLE, n).run().events) for n in range(20)]
    means = {name: fmean(run[name] for run in runs) for name in runs[0]}
    ours = means["O1"] + means["O2"], means["O5"], means["O7"]
    assert ours == pytest.approx((27.84, 26.68, 78.95), rel=1 / 3)


def test_understanding_apart_changes_nothing_for_the_rules(dialogue):
    (trial,) = simulate(Design(baselines={}), 1, jobs=1)
    whole = measure(dialogue(TABLE, 0).run().events)
    for name in ("O1", "O2", "O5", "O7", "O8", "O9"):
        assert trial.scores[name] == whole[name]
