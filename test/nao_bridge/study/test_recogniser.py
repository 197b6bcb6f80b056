from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.study.recogniser import NoisyRecogniser


def test_results_are_right_wrong_or_empty_at_the_stated_rates():
    recogniser = NoisyRecogniser(Random(0))
    results = [recogniser.recognise("turn left") for _ in range(5000)]
    best = [max(result.items(), key=lambda item: item[1]) for result in results if result]
    right = [score for words, score in best if words == "turn left"]
    wrong = [score for words, score in best if words != "turn left"]
    assert (len(right) / 5000, len(wrong) / 5000) == pytest.approx((0.72, 0.07), abs=0.02)
    assert (mean(right), mean(wrong)) == pytest.approx((0.78, 0.55), abs=0.03)


@given(st.integers(), st.sampled_from(["stop", "yes", "left", "pick it up", "go forward a bit"]))
def test_a_result_is_a_sorted_partial_distribution(seed, words):
    scores = list(NoisyRecogniser(Random(seed)).recognise(words).values())
    assert scores == sorted(scores, reverse=True)
    assert all(score > 0 for score in scores)
    assert sum(scores) <= 1


@pytest.mark.parametrize("tick", [0.04, 0.8])
@pytest.mark.parametrize(("moving", "rate"), [(True, 0.12), (False, 0.025)])
def test_noise_follows_the_time_that_passed_not_the_number_of_calls(tick, moving, rate):
    recogniser, seconds = NoisyRecogniser(Random(0)), 10_000
    times = (step * tick for step in range(round(seconds / tick)))
    heard = sum(bool(recogniser.listen(time, moving=moving)) for time in times)
    assert heard / seconds == pytest.approx(rate, rel=0.15)
