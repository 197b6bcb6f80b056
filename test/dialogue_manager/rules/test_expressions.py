import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import InputError
from dialogue_manager.rules.expressions import parse_expression

SCOPE = {"x": 3.0, "theta": {0: 0.25, 1: 0.75}, "word": "left", "lambda": 2.0, "size(box)": 5.0}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1+2*{x}", 7),
        ("-x^2", -9),
        ("2^3^2", 512),
        ("7%x", 1),
        ("theta[1]/lambda", 0.375),
        ("exp(log(x))+007", 10),
        ("size(box)", 5),
        ("twice(x)+1", 7),
    ],
)
def test_results(text, result):
    expression = parse_expression(text, {"twice": lambda text: 2 * float(text)})
    assert expression.evaluate(SCOPE) == pytest.approx(result)


@pytest.mark.parametrize(
    "text",
    ["1/0", "log(-1)", "9^9^9", "1e200", "missing+1", "word*2", "theta[2]", "x[0]", "theta%theta"],
)
def test_what_has_no_usable_value(text):
    assert parse_expression(text).evaluate(SCOPE) is None


def test_particles_are_computed_together():
    assert parse_expression("2*x").evaluate({"x": np.arange(3.0)}).tolist() == [0, 2, 4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,8", "decimals with a point"),
        ("1+", "not a number, name or expression"),
        ("1+sqr(2)", "did you mean 'sqrt'"),
        ("exp(1,2)", "one argument"),
        ("__import__('os')", "not a number, name or expression"),
        ("(" * 1000 + "1" + ")" * 1000, "at most 300"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        parse_expression(text)


@given(st.lists(st.sampled_from([*"+-*/%^()[],{}01 ", "1e99", "exp(", *SCOPE])).map("".join))
def test_any_text_gives_a_finite_number_nothing_or_a_clean_error(text):
    with suppress(InputError):
        result = parse_expression(text).evaluate(SCOPE)
        assert result is None or math.isfinite(result)
