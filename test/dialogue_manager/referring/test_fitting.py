from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.referring.behaviour import Behaviour, Timing
from dialogue_manager.referring.fitting import fit, witten_bell
from dialogue_manager.referring.logs import read_logs, read_users, with_users
from dialogue_manager.referring.policies import Policy

LOG = Path(__file__).parents[2] / "data" / "referring-v1" / "log.jsonl"


class Fixed(Policy):
    """A strategy of the paper's corpus, which never adapts."""

    def __init__(self, is_jargon):
        self._is_jargon = is_jargon

    def uses_jargon(self, *_):
        return self._is_jargon


def test_the_numbers_behind_simulated_logs_are_found_again(simulation, task):
    behaviour, timing = Behaviour(0.4, 0.6, 0.05, 0.03, 0.35, 0.2, 0.85), Timing(9, 0.6, 30)
    truth, random = simulation._replace(behaviour=behaviour, timing=timing), Random(0)
    kinds = list(task.training.values())
    sessions = [
        truth.run(Fixed(number % 4 > 0), kinds[number % 3] ^ {random.randrange(13)}, random)
        for number in range(900)
    ]
    fitted = fit(task.with_difficult(()), sessions, kinds=3, seed=0)
    assert list(fitted.task.training.values()) == kinds
    assert fitted.task.entities == task.entities
    as_tuple = msgspec.structs.astuple
    assert as_tuple(fitted.behaviour) == pytest.approx(as_tuple(behaviour), abs=0.03)
    assert as_tuple(fitted.timing) == pytest.approx(as_tuple(timing))


def test_witten_bell_gives_one_count_for_each_outcome_seen():
    assert witten_bell(Counter({True: 3}), 0.2) == pytest.approx(3.2 / 4)
    assert witten_bell(Counter({True: 3, False: 1}), 0.2) == pytest.approx(3.4 / 6)
    assert witten_bell(Counter({False: 0}), 0.2) == 0.2


def test_a_small_log_of_version_1_gives_no_certainties(task):
    sessions = read_logs(LOG, task)
    assert [task.named(session.before) for session in sessions] == [[], ["livebox"]]
    fitted = fit(task, sessions, kinds=3, seed=0)
    assert len(fitted.task.users) == 2
    assert all(0 < chance < 1 for chance in msgspec.structs.astuple(fitted.behaviour))


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"version": 1', '"version": 2', r":1: .*version"),
        ('"knew": ["livebox"]', '"knew": ["livbox"]', r":2: .*did you mean 'livebox'"),
        ('"asked": ["livebox"]', '"asked": ["power_adaptor"]', r":1: power_adaptor is asked"),
        ('"seconds": 95', '"seconds": -1', r":1: .*seconds"),
    ],
)
def test_a_bad_log_is_refused_with_its_line(task, tmp_path, old, new, problem):
    (path := tmp_path / "log.jsonl").write_text(LOG.read_text().replace(old, new))
    with pytest.raises(InputError, match=problem):
        read_logs(path, task)


def test_a_file_of_users_may_be_saved_by_windows_and_in_any_case(task, tmp_path):
    text = '{\r\n\t"novice ": [],\r\n\t"Other": ["LiveBox"]\r\n}'
    (path := tmp_path / "users.json").write_text(text, encoding="utf-8-sig")
    changed = with_users(task, read_users(path, task))
    assert changed.users == {"novice": frozenset(), "Other": {task.place("livebox")}}
    assert list(changed.training) == ["novice"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"A": [], "a": []}', "listed twice"),
        ("{}", "1 to 100 kinds"),
        ('{"A": "livebox"}', "Expected `array`"),
        ('{"A": ["modem"]}', "no entity 'modem'"),
        ('{"A": [],}', "not JSON"),
    ],
)
def test_a_bad_file_of_users_is_refused(task, tmp_path, text, problem):
    (path := tmp_path / "users.json").write_text(text)
    with pytest.raises(InputError, match=f"users.json:.*{problem}"):
        read_users(path, task)
