from datetime import datetime
from typing import get_args

import pytest
from msgspec.structs import replace

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import InputError
from dialogue_manager.messages import Observation
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.replay import replay
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.turn import Act
from nao_bridge.robot.actions import Outcome
from nao_bridge.study.acts import ACTIONS
from nao_bridge.study.baseline_system import Baseline, recorded_chooser
from nao_bridge.study.baselines import BASELINES, read_numbers
from nao_bridge.study.simulation import Simulation
from nao_bridge.table import read_table


@pytest.fixture(scope="module", params=list(BASELINES))
def baseline(request):
    return request.param, Baseline(read_numbers(request.param))


@pytest.fixture
def system(baseline, nao):
    return baseline[1].start(nao, 0)


def walking(system):
    assert system.hear("go forward").action == "Do(Move(Forward))"
    system.observe({"motion": "true"})
    return system


@pytest.mark.parametrize("heard", ["STOP!", "no", {"stop": 0.05}, {"left": 0.8, "stop": 0.2}])
def test_an_objection_stops_the_robot(system, heard):
    assert walking(system).hear(heard).action == "Do(Stop)"


@pytest.mark.parametrize("outcome", get_args(Outcome))
def test_failures_are_reported_as_the_rules_report_them(system, nao, outcome):
    ending = {"motion": "false", "outcome": outcome}
    assert walking(system).observe(ending) == walking(DialogueSystem(nao)).observe(ending)


def test_the_domain_words_every_verbal_action(system):
    for action in ACTIONS[1:]:
        turn = system.copy().observe({}, acts=[Act(action, None)])
        assert (turn.action, bool(turn.wording)) == (action, not action.startswith("Do("))


def test_it_reads_the_scene_and_acts_in_any_spelling(system):
    system.observe({"perceived": {"[redobj]": 0.9}})
    assert system.observe({"a_u": "whatdoyousee"}).action == "Describe([RedObj])"


def test_a_copy_and_a_faulty_observation_leave_it_as_it_was(system):
    before = system.beliefs()
    system.copy().hear({"left": 0.65})
    with pytest.raises(InputError):
        system.observe({"u_u": "left", "motion": {"true": -1.0}})
    assert system.beliefs() == before


def test_it_shows_its_own_beliefs_and_not_those_of_the_rules(baseline, system):
    action = system.hear({"turn left": 0.7}).action
    why = system.explain()
    assert why.beliefs["a_u"] == pytest.approx({"Move(Left)": 0.7, "None": 0.3})
    assert "a_u^p" not in why.beliefs
    if baseline[0] == "automaton":
        assert why.beliefs["state"] == system.belief("state") == {"Asked(Move(Left))": 1.0}
    else:
        assert next(iter(why.beliefs["i_u"])) == "Move(Left)"
        assert why.decisions[0].chosen == why.decisions[0].candidates[0].action == {"a_m": action}


def test_a_recording_replays_with_the_numbers_that_made_it(baseline, nao, stored):
    name, shipped = baseline
    own = Baseline(read_numbers(name, stored / f"{name}.yaml"))
    run = Simulation(own.start(nao, 0), read_table(), 0, max_turns=12).run()
    steps = [
        Step(number, time, Observation(seen), tuple(Act(each, None) for each in actions))
        for number, (time, seen, actions) in enumerate(run.events, 1)
    ]
    setup = describe(nao, 0, {"manager": {"manager": name}}, datetime.now().astimezone())
    recorded = Dialogue(steps, replace(setup, numbers=own.numbers))
    again = replay(recorded, chooser=recorded_chooser(recorded.setup))
    assert (again.actions, again.differences, again.warnings) == (run.actions, [], [])
    assert replay(recorded, chooser=shipped).differences
    assert "another manager" in replay(Dialogue(steps[:1], recorded.setup)).warnings[0]


def test_a_domain_of_another_task_is_refused(baseline, tmp_path):
    (tmp_path / "domain.xml").write_text("<domain></domain>")
    with pytest.raises(InputError, match="know only the table-top task"):
        baseline[1].start(read_domain(tmp_path), 0)
