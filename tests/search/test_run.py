import pickle

import numpy as np
import pytest

from swarmlab import AFSA, BAS, landscape, minimize
from swarmlab.search import METHODS, trace

SPHERE = landscape("sphere")


@pytest.mark.parametrize("name", METHODS)
def test_the_first_agent_starts_on_x0(name):
    assert SPHERE.search(name, x0=[0.1, -0.3]).trace.positions[0, 0].tolist() == [0.1, -0.3]


def test_a_school_is_released_within_visual_of_x0():
    start = SPHERE.search(AFSA(visual=0.5), x0=[3, 3]).trace.positions[0]
    assert 0.2 < np.linalg.norm(start - 3, axis=1).max() <= 0.5


@pytest.mark.parametrize("name", METHODS)
def test_an_error_in_the_function_reaches_the_caller_unchanged(name):
    calls = []

    def fragile(x):
        calls.append(x)
        if len(calls) > 50:
            raise ValueError("my own words")
        return x @ x

    with pytest.raises(ValueError, match="my own words"):
        minimize(fragile, SPHERE.bounds, name)


def test_a_function_that_overwrites_its_argument_does_no_harm():
    def greedy(x):
        x -= 1
        return x @ x

    assert minimize(greedy, SPHERE.bounds, AFSA()).x == pytest.approx([1, 1], abs=1e-3)


def test_positions_past_the_limit_are_dropped_and_the_curve_is_kept(monkeypatch):
    monkeypatch.setattr(trace, "POSITIONS_LIMIT", 101 * 2 * 8)
    assert SPHERE.search(BAS()).trace.positions.shape == (101, 1, 2)
    long = SPHERE.search(BAS(iterations=101)).trace
    assert long.positions is None
    assert len(long.best) == 102


def test_a_result_can_be_pickled_even_when_its_function_cannot():
    result = minimize(lambda x: x @ x, SPHERE.bounds, BAS())
    assert pickle.loads(pickle.dumps(result)).fun == result.fun


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"bounds": (0, 1)}, "one .low, high. pair"),
        ({"bounds": [(0, np.inf)]}, "finite"),
        ({"bounds": [(0, 1), (2, 1)]}, "variable 2 are reversed"),
        ({"x0": [9, 0]}, "outside the bounds"),
        ({"x0": [0]}, "2 numbers"),
        ({"method": "ants"}, "one of bas"),
        ({"method": BAS}, "settings object"),
        ({"max_evals": 0}, "max_evals"),
        ({"seed": -1}, "seed"),
        ({"f": lambda x: x}, "one real number"),
        ({"f": lambda x: None}, "one real number"),
        ({"f": lambda x: 1j}, "one real number"),
        ({"f": lambda x: x.sum(), "vectorized": True}, "each of its 20 rows"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        minimize(**{"f": SPHERE, "bounds": SPHERE.bounds, "method": AFSA()} | change)


@pytest.mark.parametrize(
    "bad", [{"eta": 1.5}, {"step": 0}, {"c": np.nan}, {"iterations": 2.5}, {"step": "1"}, {"c": True}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        BAS(**bad)
