from collections import Counter
from itertools import pairwise

import pytest

from dialogue_manager.errors import InputError
from nao_bridge.console.study import Session, counterbalanced

RATINGS = {f"S{number}": 3 for number in range(1, 7)}


@pytest.mark.parametrize("count", range(1, 8))
@pytest.mark.parametrize("first", [0, 1, 14])
def test_each_condition_comes_equally_often_in_each_place_and_after_each_other(count, first):
    block = count * (1 + count % 2)
    rows = [counterbalanced(range(count), f"P{first + each:02}") for each in range(block)]
    assert all(sorted(row) == list(range(count)) for row in rows)
    places = Counter(pair for row in rows for pair in enumerate(row))
    sequels = Counter(pair for row in rows for pair in pairwise(row))
    assert sorted(places.values()) == [block // count] * count**2
    assert sorted(sequels.values()) == [block // count] * (count * (count - 1))


@pytest.mark.parametrize("code", ["", "Ada", "P 7", "7\n", "<b>7", "P" * 30 + "1"])
def test_a_code_ends_in_a_number(code):
    with pytest.raises(InputError, match="such as P07"):
        counterbalanced("ab", code)


def test_expectations_come_once_and_no_survey_can_be_skipped_cut_short_or_sent_twice():
    assert Session("P1", "ab", 2).stage == "briefing"
    session = Session("P1", "ab", 1)
    with pytest.raises(InputError, match="answer the survey first"):
        session.proceed("expectations")
    with pytest.raises(InputError, match="each of the 6 questions"):
        session.answer("expectations", {"S1": 3}, "run")
    assert session.answer("expectations", RATINGS, "run").kind == "expectations"
    with pytest.raises(InputError, match="another tab"):
        session.answer("expectations", RATINGS, "run")
    with pytest.raises(InputError, match="no survey"):
        session.answer("briefing", RATINGS, "run")
    session.skip_to("experience")
    assert session.answer("experience", RATINGS, "run").order == ("a", "b")


def test_answers_that_look_like_numbers_or_truths_stay_text(tmp_path, monkeypatch):
    question = "{expectations: a, experience: b, answers: [No, 2, 3, 4, Yes]}"
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "survey.yaml").write_text(f"task: t\nquestions:\n  1: {question}")
    monkeypatch.setattr("nao_bridge.console.study.share", lambda: tmp_path)
    form = Session("P1", ["rules"], 1).view()["form"]
    assert form.questions["1"].answers == ["No", "2", "3", "4", "Yes"]
    (tmp_path / "config" / "survey.yaml").write_text(f"task:\nquestions:\n  1: {question}")
    with pytest.raises(InputError, match="task"):
        Session("P1", ["rules"], 1)
