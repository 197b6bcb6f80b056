import pytest
from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.vision.belief import SceneBelief

NAMES = ["RedObj", "BlueObj"]


def test_sightings_make_an_object_likely_but_never_certain():
    belief = SceneBelief(NAMES, half_life=1)
    belief.update(0, NAMES)
    assert belief.scenes() == pytest.approx(
        {"[]": 0.01, "[BlueObj]": 0.09, "[RedObj]": 0.09, "[BlueObj, RedObj]": 0.81}
    )
    for _ in range(20):
        belief.update(0, NAMES)
    assert belief.chances["RedObj"] == 0.98


def test_belief_fades_out_of_sight_and_ends_at_nothing():
    belief = SceneBelief(NAMES, half_life=2)
    belief.update(10, ["RedObj"])
    belief.update(12, [])
    assert belief.scenes() == pytest.approx({"[]": 0.55, "[RedObj]": 0.45})
    assert not belief.settled
    belief.update(30, [])
    assert belief.scenes() == {"[]": 1}
    assert belief.settled


def test_only_a_noticeable_change_is_news():
    belief = SceneBelief(NAMES, half_life=1)
    assert belief.news() == {"[]": 1}
    news = []
    for _ in range(5):
        belief.update(0, ["RedObj"])
        news.append(belief.news() is not None)
    assert news == [True, True, False, False, False]


@given(st.lists(st.tuples(st.floats(0, 100), st.sets(st.sampled_from(NAMES)))))
def test_scenes_are_a_distribution_even_if_time_jumps_back(frames):
    belief = SceneBelief(NAMES, half_life=1)
    for now, seen in frames:
        belief.update(now, seen)
    assert sum(belief.scenes().values()) == pytest.approx(1)
    assert min(belief.scenes().values()) > 0
