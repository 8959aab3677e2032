import math
import pickle

import numpy as np
import pytest
from scipy import ndimage

import swarmlab
from swarmlab.landscapes import LANDSCAPES, landscape

PUBLISHED = [
    *[
        (name, dim, 0)
        for name in ("sphere", "rosenbrock", "rastrigin", "ackley", "griewank", "schwefel", "levy")
        for dim in (2, 10)
    ],
    ("himmelblau", 2, 0),
    ("goldstein_price", 2, 3),
    ("six_hump_camel", 2, -1.0316),
    ("easom", 2, -1),
    ("drop_wave", 2, -1),
    ("eggholder", 2, -959.6407),
    ("styblinski_tang", 1, -39.16617),
    ("michalewicz", 2, -1.8013),
    ("michalewicz", 5, -4.687658),
    ("michalewicz", 10, -9.66015),
    ("sine_ramp", 1, 3.850274),
    ("sinc", 2, 1),
]


@pytest.mark.parametrize(("name", "dim", "published"), PUBLISHED)
def test_the_best_value_is_the_published_one(name, dim, published):
    land = landscape(name, dim)
    assert land.best == pytest.approx(published, abs=5e-5)
    assert land(land.best_points) == pytest.approx(published, abs=5e-5)


@pytest.mark.parametrize("shifted", [False, True])
@pytest.mark.parametrize("name", LANDSCAPES)
def test_no_point_of_a_fine_grid_beats_the_best(name, shifted):
    land = landscape(name, shifted=shifted)
    grid = np.stack(np.meshgrid(*(np.linspace(*pair, 301) for pair in land.bounds)), axis=-1)
    sign = -1 if land.maximize else 1
    assert (sign * land(grid)).min() >= sign * land.best - 1e-9


@pytest.mark.parametrize("name", ["rastrigin", "levy", "goldstein_price", "six_hump_camel", "schwefel", "drop_wave"])
def test_only_global_minima_lie_within_the_tolerance(name):
    land = landscape(name)
    grid = np.stack(np.meshgrid(*(np.linspace(*pair, 801) for pair in land.bounds)), axis=-1)
    _, regions = ndimage.label(land(grid) <= land.best + land.tolerance)
    assert regions == len(land.best_points)


def test_rearranged_functions_equal_their_textbook_forms():
    x, y = 0.7, -2.3
    cosines = math.cos(2 * math.pi * x) + math.cos(2 * math.pi * y)
    assert landscape("rastrigin")([x, y]) == pytest.approx(20 + x * x + y * y - 10 * cosines)
    ackley = -20 * math.exp(-0.2 * math.sqrt((x * x + y * y) / 2)) - math.exp(cosines / 2) + 20 + math.e
    assert landscape("ackley")([x, y]) == pytest.approx(ackley)
    w, v = 1 + (x - 1) / 4, 1 + (y - 1) / 4
    levy = math.sin(math.pi * w) ** 2 + (w - 1) ** 2 * (1 + 10 * math.sin(math.pi * w + 1) ** 2)
    assert landscape("levy")([x, y]) == pytest.approx(levy + (v - 1) ** 2 * (1 + math.sin(2 * math.pi * v) ** 2))


@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_point_has_the_same_value_alone_and_in_a_batch(name):
    land = landscape(name)
    points = np.random.default_rng(0).uniform(land.box.low, land.box.high, (37, land.dim))
    assert land(points).tolist() == [land(point) for point in points]


def test_shifting_moves_the_minimum_off_the_centre_and_keeps_its_value():
    land = landscape("rastrigin", 30, shifted=True)
    assert land.minimum == 0
    assert np.abs(land.best_points).min() > 0.14 * 10.24


def test_the_minimum_is_unknown_when_other_bounds_could_change_it():
    assert landscape("sphere", bounds=[(1, 2), (1, 2)]).minimum is None
    assert landscape("schwefel", bounds=(-1000, 1000)).minimum is None
    assert landscape("sphere", bounds=(-1, 200)).minimum == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("rastrign",), 'Did you mean "rastrigin"'), (("easom", 3), "exactly 2"), (("sphere", 0), "dim must be")],
)
def test_a_wrong_name_or_dimension_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        landscape(*arguments)


@pytest.mark.parametrize(
    "land",
    [
        landscape("Goldstein-Price"),
        landscape("ackley", 7, shifted=True),
        landscape("x*y", bounds=(0, 2), maximize=True),
    ],
)
def test_a_landscape_survives_its_code_and_pickling(land):
    point = np.full(land.dim, 0.3)
    for twin in (eval(land.code, {"swarmlab": swarmlab}), pickle.loads(pickle.dumps(land))):
        assert twin == land
        assert twin(point) == land(point)
