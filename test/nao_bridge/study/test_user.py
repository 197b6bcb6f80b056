from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose
from nao_bridge.study import user as user_module
from nao_bridge.study.user import SimulatedUser
from nao_bridge.table import WorldState, read_table

TABLE = read_table()
# From here the way to the red object is straight ahead.
WORLD = WorldState(0, Pose(1.1, 0.6, 0.0), {item.name: item.position for item in TABLE.objects})


@pytest.fixture
def user(monkeypatch):
    """A user who speaks in acts and makes no small talk."""
    monkeypatch.setattr(user_module, "words_for", lambda act, _: act)
    for habit in ("GREETS", "ASKS_WHAT_IT_SEES", "MISJUDGES"):
        monkeypatch.setattr(user_module, habit, 0)
    return SimulatedUser(TABLE, Random(0), "RedObj", max_turns=5)


@pytest.fixture
def within_ten_seconds():
    clock = count()

    def first_words(look, **changes):
        views = (replace(WORLD, time=next(clock), **changes) for _ in range(10))
        return next(filter(None, map(look, views)), None)

    return first_words


def test_nothing_is_said_until_time_passes(user):
    assert not any(user.take_turn(WORLD) for _ in range(100))


def test_an_ignored_user_repeats_and_then_gives_up(user, within_ten_seconds):
    said = [within_ten_seconds(user.take_turn) for _ in range(6)]
    assert said == ["Move(Forward)"] * 5 + [None]
    assert user.finished


@pytest.mark.parametrize(
    ("action", "reply"),
    [
        ("Confirm(Move(Forward))", "Confirm"),
        ("Confirm(Move(Left))", "Disconfirm"),
        ("AskRepeat", "Move(Forward)"),
        ("Say(DoNotSeeObject)", "Move(Forward)"),
    ],
)
def test_replies(user, within_ten_seconds, action, reply):
    within_ten_seconds(user.take_turn)
    user.hear(action)
    assert within_ten_seconds(user.take_turn) == reply


def test_the_move_asked_for_is_watched_in_silence(user, within_ten_seconds):
    within_ten_seconds(user.take_turn)
    user.hear("Do(Move(Forward))")
    assert within_ten_seconds(user.watch, moving=True) is None


def test_a_wrong_move_is_objected_to_until_it_stops(user, within_ten_seconds):
    within_ten_seconds(user.take_turn)
    user.hear("Do(Move(Backward))")
    for _ in range(2):
        assert within_ten_seconds(user.watch, moving=True) in ("Stop", "Disconfirm")
    user.hear("Do(Stop)")
    assert within_ten_seconds(user.watch, moving=True) is None


def test_only_the_right_object_finishes_the_task(user):
    user.take_turn(replace(WORLD, delivered=("BlueObj",)))
    assert not user.finished
    user.take_turn(replace(WORLD, delivered=("RedObj",)))
    assert user.finished


def test_a_table_without_objects_is_refused():
    with pytest.raises(InputError, match="needs a table with an object"):
        SimulatedUser(replace(TABLE, objects=()), Random(0))


def test_a_move_that_is_never_understood_is_asked_for_in_another_size(user, within_ten_seconds):
    user = SimulatedUser(TABLE, Random(0), "RedObj")
    said = [within_ten_seconds(user.take_turn) for _ in range(user_module.PATIENCE + 1)]
    assert said[-2:] == ["Move(Forward)", "Move(Forward,Short)"]
    assert user.is_repeating is False


def test_a_misjudged_move_is_still_the_users_wish(user, within_ten_seconds, monkeypatch):
    monkeypatch.setattr(user_module, "MISJUDGES", 1)
    assert within_ten_seconds(user.take_turn) == user.wish(WORLD) == "Move(Forward,Short)"
    user.hear("Do(Move(Forward,Short))")
    assert user.wrong_moves == 0


@pytest.mark.parametrize(("reply", "then"), [("AskRepeat", "Greeting"), (None, "Move(Forward)")])
def test_a_remark_is_repeated_only_on_request(user, within_ten_seconds, monkeypatch, reply, then):
    monkeypatch.setattr(user_module, "GREETS", 1)
    user = SimulatedUser(TABLE, Random(0), "RedObj")
    assert within_ten_seconds(user.take_turn) == "Greeting"
    if reply:
        user.hear(reply)
    assert within_ten_seconds(user.take_turn) == then
