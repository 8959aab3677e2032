import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swarmlab import BAS, landscape

X, Y = 0.7, -1.9


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sin(3x) + y^2", math.sin(3 * X) + Y**2),
        ("SIN(3X) + Y**2", math.sin(3 * X) + Y**2),
        ("-x^2 - -y", -(X**2) + Y),
        ("2^3^x + 2^-y", 2**3**X + 2**-Y),
        ("x - y - 1 + x/y/2", X - Y - 1 + X / Y / 2),
        ("2pi xy", 2 * math.pi * X * Y),
        ("(x+1)(y-1)2", (X + 1) * (Y - 1) * 2),
        ("xsin(y) + ln(x) + log10(x) + e^x", X * math.sin(Y) + math.log(X) + math.log10(X) + math.exp(X)),
        ("1e-2x + 2e y", 0.01 * X + 2 * math.e * Y),
        ("f(x, y) = x² − 3·y³ + π", X**2 - 3 * Y**3 + math.pi),
        ("z = x.^2 .* y ./ 4", X**2 * Y / 4),
        ("|x - 2*|y|| + max(x, y)", abs(X - 2 * abs(Y)) + X),
        ("x1 + 2x2", X + 2 * Y),
        ("sin（x）＋y", math.sin(X) + Y),
        ("sum(i x^2) + prod(x) + sum(1)", X**2 + 2 * Y**2 + X * Y + 2),
        ("0 + y", Y),
    ],
)
def test_a_formula_is_read_as_people_type_it(text, expected):
    assert landscape(text)([X, Y]) == pytest.approx(expected)


def test_the_variables_set_the_dimension_and_the_default_bounds():
    assert landscape("x^2").bounds == ((-5, 5),)
    assert landscape("sum(x^2)", dim=10)(np.ones(10)) == 10
    assert landscape("x + y").minimum is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("__import__('os')", "not a known name"),
        ("x.real", '"." cannot be used'),
        ("9**9**9**9", "too large"),
        ("x + 1e999", "too large"),
        ("(" * 10_000 + "x" + ")" * 10_000, "limit is 1,000"),
        ("(" * 400 + "x" + ")" * 400, "nested"),
        ("-" * 900 + "x", "nested"),
        ("", "empty"),
        ("3 + 4", "no variable"),
        ("sin x", "needs brackets"),
        ("x + y2", "sign is missing"),
        ("x2 + y^2", "not both"),
        ("0,5x", "decimals"),
        ("max(x)", "two values"),
        ("x +", "stops short"),
        ("x)", "never opened"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_formula_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        landscape(text)


@pytest.mark.parametrize(("text", "culprit"), [("x + sinn(y)", "sinn"), ("2*(x + (y)", "(x"), ("x + * y", "* y")])
def test_the_message_points_at_the_typo(text, culprit):
    with pytest.raises(ValueError) as caught:
        landscape(text)
    _, shown, pointer = str(caught.value).split("\n")
    assert shown[pointer.index("^") :].startswith(culprit)


@pytest.mark.parametrize("seed", range(5))
def test_a_beetle_walks_out_of_the_undefined_part(seed):
    land = landscape("log(x) + y^2")
    assert np.isnan(land([-1, 0]))
    assert land.search(BAS(), seed, x0=[-4, 0]).x[0] > 0


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"xy12.+-*/^(),| ie", "sin", "max", "sum", "x1", "pi"]), max_size=10).map("".join))
def test_any_text_is_refused_or_equals_its_own_reading(text):
    land = None
    with suppress(ValueError):
        land = landscape(text)
    if land is not None:
        points = np.full((3, land.dim), 0.7)
        assert land(points).shape == (3,)
        np.testing.assert_array_equal(landscape(land.title)(points), land(points))
