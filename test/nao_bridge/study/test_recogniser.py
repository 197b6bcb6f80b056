from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from nao_bridge.study.acts import USER_ACTS
from nao_bridge.study.recogniser import NoisyRecogniser, read_recogniser

MODEL = replace(read_recogniser(), between_speakers=0.0)


def results(act, **settings):
    recogniser = NoisyRecogniser(Random(0), MODEL)
    return [recogniser.recognise("words", act, **settings) for _ in range(4000)]


def test_results_are_right_wrong_or_empty_at_the_fitted_rates():
    heard = [result for result in results("Move(Left)") if result]
    right = [result["words"] for result in heard if "words" in result]
    assert 1 - len(heard) / 4000 == pytest.approx(MODEL.missed, abs=0.02)
    assert 1 - len(right) / len(heard) == pytest.approx(MODEL.misheard, abs=0.02)
    assert mean(right) == pytest.approx(MODEL.right["Move(Left)"][0], abs=0.01)


def test_a_repeat_is_heard_less_surely():
    first, again = (
        mean(each["words"] for each in results("Release", is_repeated=repeat) if "words" in each)
        for repeat in (False, True)
    )
    assert again - first == pytest.approx(MODEL.when_repeated, abs=0.01)


def test_an_act_is_most_often_confused_as_it_was_in_the_corpus(interpreter):
    wrong = [each for each in results("Move(Forward,Short)") if each and "words" not in each]
    acts = Counter(max(acts := interpreter.acts(each), key=acts.get) for each in wrong)
    assert acts.most_common(1)[0][0] == "Move(Forward)"
    assert "Move(Forward,Short)" not in acts


@given(st.integers(), st.sampled_from(USER_ACTS))
def test_a_result_has_one_hypothesis_at_most(seed, act):
    scores = NoisyRecogniser(Random(seed)).recognise("words", act).values()
    assert len(scores) <= 1
    assert all(0 < score < 1 for score in scores)


@pytest.mark.parametrize("tick", [0.1, 0.8])
@pytest.mark.parametrize(("moving", "stray"), [(True, MODEL.moving), (False, MODEL.still)])
def test_noise_follows_the_time_that_passed_not_the_number_of_calls(tick, moving, stray):
    recogniser, seconds = NoisyRecogniser(Random(0), MODEL), 10_000
    times = (step * tick for step in range(round(seconds / tick)))
    heard = sum(bool(recogniser.listen(time, moving=moving)) for time in times)
    assert heard / seconds == pytest.approx(stray.per_second, rel=0.12)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("version: 1", "version: 2", "it is in format 2"),
        ("  any:", "  other:", "needs a row 'any'"),
        ("  Stop: {stop", "  Halt: {stop", "Stop is heard, but has no phrases"),
        ("missed: 0.", "missed: 1.", r"<= 1.0 - at `\$.missed`"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, old, new, problem):
    text = (share() / "config" / "recogniser.yaml").read_text()
    (path := tmp_path / "mine.yaml").write_text(text.replace(old, new))
    with pytest.raises(InputError, match=f"mine.yaml: .*{problem}"):
        read_recogniser(path)
