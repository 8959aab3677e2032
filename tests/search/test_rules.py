"""The eight rules that every search keeps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarmlab import AFSA, BAS, maximize, minimize
from swarmlab.search import METHODS

SHORT = {name: kind(iterations=8) for name, kind in METHODS.items()}
SHORT |= {"standard afsa": AFSA(iterations=8, modified=False), "bas with a floor": BAS(iterations=8, min_step=0.1)}
every_method = pytest.mark.parametrize("method", SHORT.values(), ids=SHORT)
seeds = st.integers(0, 2**32 - 1)
boxes = st.lists(
    st.tuples(st.integers(-9, 9), st.sampled_from([0, 0.01, 1, 7, 300])).map(lambda p: (p[0], p[0] + p[1])),
    min_size=1,
    max_size=4,
)


def bumpy(x):
    return np.round((x * x + 3 * np.sin(3 * x)).sum(axis=-1) * 2**20) / 2**20


def path(f, bounds, method, seed):
    return minimize(f, bounds, method, seed, vectorized=True).trace.positions


@every_method
@given(boxes, seeds)
def test_maximising_is_minimising_the_negation(method, bounds, seed):
    low, high = (
        minimize(bumpy, bounds, method, seed, vectorized=True),
        maximize(lambda x: -bumpy(x), bounds, method, seed, vectorized=True),
    )
    assert np.array_equal(low.trace.positions, high.trace.positions)
    assert np.array_equal(low.trace.best, -high.trace.best)
    assert low.fun == -high.fun


@every_method
@given(boxes, seeds, st.integers(1, 200))
def test_every_point_is_inside_and_counted_and_the_best_is_kept(method, bounds, seed, budget):
    batches = []
    result = minimize(lambda x: batches.append(x) or bumpy(x), bounds, method, seed, vectorized=True, max_evals=budget)
    points, (low, high) = np.concatenate(batches), np.transpose(bounds)
    assert ((low <= points) & (points <= high)).all()
    assert len(points) == result.nfev == result.trace.nfev[-1] <= budget
    assert result.fun == bumpy(points).min() == bumpy(result.x) == result.trace.best[-1]
    assert (np.diff(result.trace.best) <= 0).all()
    assert result.trace.positions.shape == (result.nit + 1, method.agents, len(bounds))
    assert np.diff(result.trace.nfev)[:-1].max(initial=0) <= method.most_evals


@every_method
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_values_that_are_not_finite_rank_as_worst(method, bad):
    def holed(value):
        return lambda x: np.where(x[:, 0] < 0, value, bumpy(x))

    result = minimize(holed(bad), [(-5, 5)] * 2, method, vectorized=True)
    assert result.x[0] >= 0
    assert np.isfinite(result.fun)
    assert np.array_equal(result.trace.positions, path(holed(np.inf), [(-5, 5)] * 2, method, 0))
    with pytest.raises(ValueError, match="no finite value"):
        minimize(lambda x: bad, [(-5, 5)], method)


@every_method
@given(seeds, st.sampled_from([2.0**-12, 0.5, 64.0]))
def test_rescaling_one_variable_changes_nothing(method, seed, factor):
    if getattr(method, "min_step", 0) and factor > 1:
        factor = 1 / factor  # a length that is given belongs to the widest variable
    scale = np.array([1, factor, 1])
    bounds = np.array([(-5.0, 5), (-3, 7), (2, 2)])
    plain, scaled = (
        path(bumpy, bounds, method, seed),
        path(lambda x: bumpy(x / scale), bounds * scale[:, None], method, seed),
    )
    np.testing.assert_allclose(scaled / scale, plain, atol=1e-9)
    assert (plain[..., 2] == 2).all()


@every_method
@given(boxes, seeds)
def test_a_change_of_f_that_keeps_order_keeps_the_path(method, bounds, seed):
    plain = path(bumpy, bounds, method, seed)
    assert np.array_equal(plain, path(lambda x: 4 * bumpy(x), bounds, method, seed))
    assert np.array_equal(plain, path(lambda x: bumpy(x) + 100, bounds, method, seed))


@every_method
@given(boxes, seeds)
def test_one_seed_gives_one_run_by_point_or_by_batch(method, bounds, seed):
    state = np.random.get_state()[1].copy()
    assert np.array_equal(minimize(bumpy, bounds, method, seed).trace.positions, path(bumpy, bounds, method, seed))
    assert np.array_equal(state, np.random.get_state()[1])


@pytest.mark.parametrize("name", METHODS)
def test_a_run_lasts_100_iterations_or_its_whole_budget(name):
    assert minimize(bumpy, [(-5, 5)] * 2, name, vectorized=True).nit == 100
    assert minimize(bumpy, [(-5, 5)] * 2, name, vectorized=True, max_evals=12_345).nfev == 12_345


@pytest.mark.parametrize(("kind", "left"), [(BAS, 0.95**100), (AFSA, 1e-5)])
@pytest.mark.parametrize(("iterations", "budget"), [(400, None), (None, 30_000), (10**6, 30_000)])
def test_left_out_rates_shrink_the_step_by_the_end_of_the_run(kind, left, iterations, budget):
    moves = minimize(bumpy, [(-5, 5)] * 2, kind(iterations=iterations), vectorized=True, max_evals=budget).trace.moves
    assert moves[-1].step / moves[1].step == pytest.approx(left, rel=0.1)


@pytest.mark.parametrize("kind", [BAS, AFSA])
def test_explicit_settings_are_the_equivalent_constants(kind):
    from swarmlab.search.box import Box

    bounds = [(-5, 5), (0, 1)]
    method = kind(iterations=30)
    np.testing.assert_allclose(
        path(bumpy, bounds, method.explicit(Box(bounds)), 0), path(bumpy, bounds, method, 0), atol=1e-9
    )
