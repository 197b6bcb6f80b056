import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager.speech.audio import RATE, level
from dialogue_manager.speech.views import FEWEST_SAMPLES, cleaned, views


def test_cleaning_lowers_steady_noise_and_keeps_a_short_tone():
    sound = np.random.default_rng(0).normal(0, 0.01, RATE).astype(np.float32)
    tone = slice(8000, 10000)
    sound[tone] += 0.1 * np.sin(np.arange(2000) / 4)
    result = cleaned(sound)
    assert level(result[:6000]) < level(sound[:6000]) - 4
    assert level(result[tone] - sound[tone]) < level(sound[tone]) - 12


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 3 * RATE), st.sampled_from([0, 1e-6, 1]))
def test_any_sound_gives_views_that_the_model_can_take(length, value):
    for view in views(np.full(length, value, np.float32)):
        assert view.dtype == np.float32
        assert len(view) >= FEWEST_SAMPLES
        assert np.isfinite(view).all()
