import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nao_bridge.study.analysis import Trial, compare
from nao_bridge.study.report import as_json, as_table


def trials(**columns):
    return [
        Trial(f"P{number}", condition, {"O7": value})
        for condition, values in columns.items()
        for number, value in enumerate(values)
    ]


def test_p_values_against_closed_forms():
    result = compare(trials(a=[1, 2, 3], b=[5, 7, 9], c=[2, 1, 3]))["O7"]
    # F = 12.5 with 2 and 6 degrees of freedom; t = 5 sqrt(3) with 2, and three pairs.
    assert result.anova == pytest.approx((1 + 12.5 / 3) ** -3)
    assert result.pairs["a", "b"] == pytest.approx(3 * (1 - math.sqrt(75 / 77)))
    assert (result.pairs["a", "c"], result.mean("b")) == (1, 7)


def test_pairs_are_by_participant_whatever_the_order_and_the_gaps():
    whole = trials(a=[1, 2, 3], b=[5, 7, 9])
    mixed = [*whole[2::-1], Trial("P9", "a", {"O7": 50}), *whole[3:]]
    assert compare(mixed)["O7"].pairs == compare(whole)["O7"].pairs


@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=3), min_size=1, max_size=3))
def test_tiny_and_constant_samples_give_plain_json_and_a_table(columns):
    results = compare(trials(**{f"c|{n}": each for n, each in enumerate(columns)}))
    tests = json.loads(json.dumps(as_json(results), allow_nan=False))["tests"]
    assert all(p is None or 0 <= p <= 1 for p in tests["O7"].values())
    assert len({line.replace(r"\|", "").count("|") for line in as_table(results).split("\n")}) == 1
