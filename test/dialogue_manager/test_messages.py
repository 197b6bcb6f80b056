import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import DialogueError, InputError, LimitError
from dialogue_manager.messages import Action, Observation, checked, decode, encode, schemas
from dialogue_manager.resources import share

names = st.text(min_size=1, max_size=20)
distributions = st.dictionaries(st.text(max_size=20), st.floats(0, 0.25), max_size=4)
any_json = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=8,
)


def test_the_published_schemas_are_current():
    published = {
        path.name: path.read_text() for path in (share() / "schemas").glob("*.schema.json")
    }
    assert published == schemas(), "run: python -m dialogue_manager.messages"


def test_an_observation_needs_only_its_variables():
    observation = decode('{"variables": {"u_u": {"go": 1}, "motion": "true"}}', Observation)
    assert observation == Observation({"u_u": {"go": 1.0}, "motion": "true"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("turn left", "malformed"),
        ("", "truncated"),
        ("[]", "Expected `object`"),
        ("{}", "missing required field `variables`"),
        ('{"variables": {}, "sorce": "me"}', "unknown field `sorce`"),
        ('{"variables": {}, "version": 2}', "version"),
        ('{"variables": {"motion": true}}', "got `bool`"),
        ('{"variables": {"u_u": {"go": -0.1}}}', ">= 0"),
        ('{"variables": {"u_u": {"go": NaN}}}', "malformed"),
        ('{"variables": {"u_u": {"go": 0.7, "no": 0.7}}}', "u_u add up to 1.4"),
        ('{"variables": {"u_u": "\ud800"}}', "surrogate"),
    ],
)
def test_a_malformed_observation_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        decode(text, Observation)


def test_an_oversized_observation_is_refused():
    with pytest.raises(LimitError, match="50,000"):
        checked(Observation({"u_u": "go " * 20_000}))


def test_a_sender_learns_of_a_probability_that_is_not_a_number():
    with pytest.raises(InputError, match="Expected `float`"):
        checked(Observation({"u_u": {"go": float("nan")}}))


@given(st.dictionaries(names, names | distributions, max_size=4), names)
def test_an_action_and_its_cause_survive_the_round_trip(variables, wording):
    action = Action(1, 2.5, "Do(Stop)", wording, cause=Observation(variables, "me", 3), run="r")
    assert decode(encode(action), Action) == action


@given(any_json)
def test_any_json_gives_an_observation_or_a_clean_error(variables):
    try:
        observation = decode(json.dumps({"variables": variables}), Observation)
    except DialogueError:
        return
    assert observation.variables.keys() == variables.keys()
