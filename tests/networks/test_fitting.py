import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from swarmlab.data.piecewise import piecewise
from swarmlab.networks import cost
from swarmlab.networks.fitting import estimated_seconds, explicit_search, fit_network
from swarmlab.networks.settings import BP, NETWORKS, WNN
from swarmlab.paths import APP_FOLDER
from swarmlab.search import AFSA, BAS, METHODS

both_networks = pytest.mark.parametrize("kind", [BP, WNN])
RNG = np.random.default_rng(0)
X, NEW = RNG.uniform(-1, 1, (60, 2)), RNG.uniform(-0.9, 0.9, (200, 2))


def surface(points):
    return np.column_stack((np.sin(2 * points[:, 0]) + points[:, 1] ** 2, 100 * points[:, 0] * points[:, 1]))


Y = surface(X)


def unexplained(fit):
    return (np.mean((fit.network.predict(NEW) - surface(NEW)) ** 2, axis=0) / surface(NEW).var(axis=0)).max()


def same(one, other):
    return one.network.to_dict() == other.network.to_dict()


@both_networks
@pytest.mark.parametrize("search", [*METHODS, None])
def test_every_search_starts_either_network_on_two_outputs(kind, search):
    fit = fit_network(X, Y, kind(epochs=100), search and METHODS[search](iterations=5))
    assert unexplained(fit) < 0.02
    assert fit.search_curve is None if search is None else fit.search_curve.shape == (6,)


@pytest.mark.parametrize(
    "settings",
    [
        kind(**{name: choice}, epochs=100)
        for kind in (BP, WNN)
        for name, spec in kind.specs().items()
        for choice in spec.choices
        if name != "trainer" and choice != getattr(kind, name)
    ]
    + [BP(hidden=(6, 5), epochs=100), BP(output_bias=False, epochs=100), WNN(train_dilation=True, epochs=100)],
    ids=lambda settings: f"{settings.title} {settings.changed()}",
)
def test_every_choice_gives_a_network_that_learns(settings):
    assert unexplained(fit_network(X, Y, settings, AFSA(n_fish=5, iterations=3))) < 0.05


def test_the_default_wavelet_network_fits_the_piecewise_function():
    x, new = np.linspace(-10, 10, 100), np.random.default_rng(1).uniform(-10, 10, 100)
    fit = fit_network(x, piecewise(x), WNN(), AFSA())
    assert np.mean((fit.network.predict(new)[:, 0] - piecewise(new)) ** 2) < 1e-2
    assert fit.node_counts[-1] == fit.network.nodes


@pytest.mark.parametrize("seed", range(8))
def test_a_lone_beetle_starts_with_every_node_and_keeps_enough(seed):
    x = np.linspace(-10, 10, 100)
    fit = fit_network(x, piecewise(x), WNN(epochs=0), BAS(), seed)
    assert fit_network(x, piecewise(x), WNN(epochs=0), BAS(iterations=0), seed).network.nodes == 20
    assert fit.network.nodes >= 8


def test_the_fish_choose_fewer_nodes_for_a_simpler_curve():
    x = np.linspace(-1, 1, 100)
    noise = np.random.default_rng(1).normal(0, 0.1, 100)
    line, wave = (fit_network(x, y + noise, WNN(epochs=0), AFSA()).network.nodes for y in (x, np.sin(25 * x)))
    assert line < wave


def test_on_gasoline_every_published_candidate_reaches_the_goal_and_the_defaults_do_better():
    table = np.loadtxt(APP_FOLDER / "sample_data" / "gasoline_nir.csv", delimiter=",", skiprows=1)
    train, test = np.delete(table, slice(0, None, 6), axis=0), table[::6]
    published, default = (fit_network(train[:, :-1], train[:, -1], *each) for each in (BP.published(), (BP(), BAS())))
    assert (published.network.n_weights, published.search_evals) == (3628, 301)
    assert "All 301 candidates" in published.notes[0]
    errors = [np.std(fit.network.predict(test[:, :-1]) - test[:, -1:]) for fit in (default, published)]
    assert errors[0] < min(errors[1], 0.35)


def test_the_published_wavelet_network_has_no_output_bias_and_starts_at_its_fitness():
    settings, search = WNN.published()
    x = np.linspace(-10, 10, 100)
    fit = fit_network(x, piecewise(x), replace(settings, epochs=5), replace(search, iterations=5), record=True)
    start = next(frame.network for frame in fit.frames if frame.stage == "training")
    scaled_error = (start.predict(x)[:, 0] - piecewise(x)) / (np.ptp(piecewise(x)) / 2)
    assert np.mean(scaled_error**2) == pytest.approx(fit.search_curve[-1], rel=1e-4)
    assert not fit.network.biases[-1].any()


@pytest.mark.parametrize(
    ("init", "weights", "biases"),
    [("uniform", (-1, 1), (0, 1)), ("symmetric", (-1, 1), (-1, 1)), ("scaled", (-0.5, 0.5), (-1, 1))],
)
def test_starting_weights_fill_their_stated_ranges(init, weights, biases):
    settings = BP(hidden=500, init=init, scaling="symmetric", epochs=0, weight_decay=0)
    network = fit_network(np.hstack((X, X)), Y, settings, None).network
    assert (network.weights[0].min(), network.weights[0].max()) == pytest.approx(weights, abs=0.03)
    assert (network.biases[0].min(), network.biases[0].max()) == pytest.approx(biases, abs=0.03)


def test_nguyen_widrow_gives_every_node_the_same_length():
    network = fit_network(X, Y, BP(init="nguyen-widrow", init_scale=2, epochs=0), None).network
    assert np.linalg.norm(network.weights[0], axis=1) == pytest.approx(2 * 0.7 * 9 ** (1 / 2))


@both_networks
def test_one_seed_gives_one_network_whether_recorded_or_not(kind):
    search = METHODS[kind.default_search]()
    first, recorded, other = (
        fit_network(X, Y, kind(epochs=60), search, seed, record=record)
        for seed, record in [(3, False), (3, True), (4, False)]
    )
    assert same(first, pickle.loads(pickle.dumps(recorded)))
    assert not same(first, other)


@both_networks
@pytest.mark.parametrize("name", METHODS)
def test_the_explicit_search_gives_the_same_network(kind, name):
    settings, search = kind(hidden=3, epochs=2), METHODS[name]()
    explicit = explicit_search(settings, search, 2, 2)
    assert None not in vars(explicit).values()
    assert same(fit_network(X[:15], Y[:15], settings, search), fit_network(X[:15], Y[:15], settings, explicit))


def test_frames_run_through_the_search_and_the_epochs_to_the_final_network():
    fit = fit_network(X, Y, BP(trainer="gd", epochs=777, weight_decay=0), BAS(iterations=333), record=True)
    search, training = ([f.index for f in fit.frames if f.stage == stage] for stage in ("search", "training"))
    assert [frame.index for frame in fit.frames] == sorted(set(search)) + sorted(set(training))
    assert (search[0], search[-1], training[0], training[-1]) == (0, 333, 0, 777)
    assert 30 <= len(search) <= 61
    assert 50 <= len(training) <= 101
    assert fit.frames[-1].network.to_dict() == fit.network.to_dict()


def test_more_restarts_find_a_lower_training_error():
    settings = BP(hidden=3, epochs=3, weight_decay=0)
    one, many = (fit_network(X, Y[:, :1], settings, None, restarts=count) for count in (1, 30))
    assert np.linalg.norm(many.network.predict(X) - Y[:, :1]) < np.linalg.norm(one.network.predict(X) - Y[:, :1])


def test_progress_rises_to_one():
    shares = []
    fit_network(X, Y, WNN(), AFSA(), progress=lambda share, stage: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_an_exception_from_progress_stops_an_endless_fit_and_frees_the_threads():
    def stop(share, stage):
        if stage == "Training":
            raise InterruptedError

    fit_network(X, Y, BP(epochs=1), None)
    before = threadpool_info()
    with pytest.raises(InterruptedError):
        fit_network(X, Y, BP(trainer="sgd", epochs=10**7), None, progress=stop)
    assert threadpool_info() == before


@both_networks
def test_pure_noise_is_not_learned(kind):
    rng = np.random.default_rng(2)
    fit = fit_network(rng.normal(size=(80, 5)), rng.normal(size=80), kind(), kind.default_search)
    assert fit.network.predict(rng.normal(size=(200, 5))).std() < 0.4


def test_repeating_every_row_does_not_weaken_the_decay():
    noisy = Y[:, 0] + np.random.default_rng(3).normal(0, 0.3, len(Y))
    once, fivefold = (fit_network(np.tile(X, (n, 1)), np.tile(noisy, n), BP(), None) for n in (1, 5))
    assert fivefold.weight_decay == pytest.approx(5 * once.weight_decay)
    assert fivefold.network.predict(NEW) == pytest.approx(once.network.predict(NEW), abs=0.05)


def test_a_long_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(cost, "SAMPLE_ROWS", 40)
    fit = fit_network(X, Y, BP(), BAS())
    assert "40 of the 60" in fit.notes[0]
    assert unexplained(fit) < 0.01


@both_networks
def test_a_wide_table_is_learned(kind):
    spectra = np.random.default_rng(4).normal(size=(2, 300))
    fit = fit_network(X @ spectra, Y[:, 0], kind(), kind.default_search)
    assert fit.network.predict(NEW @ spectra)[:, 0] == pytest.approx(surface(NEW)[:, 0], abs=0.1)


@both_networks
@pytest.mark.parametrize("factor", [2.0**-900, 2.0**900])
def test_the_units_do_not_matter(kind, factor):
    plain, scaled = (fit_network(X * k, Y * k, kind(epochs=30), None).network for k in (1, factor))
    assert scaled.predict(NEW * factor) / factor == pytest.approx(plain.predict(NEW))


@both_networks
@pytest.mark.parametrize("rows", [1, 2, 3, 20])
@pytest.mark.parametrize("published", [False, True])
def test_constant_columns_are_ignored_and_a_constant_target_is_returned(kind, rows, published):
    settings = replace(kind.published()[0], epochs=5) if published else kind()
    inputs, targets = (np.column_stack((values[:rows, 0], np.full(rows, 0.1))) for values in (X, Y))
    predicted = fit_network(inputs, targets, settings, AFSA(n_fish=3, iterations=2)).network.predict([[0, 0.1], [0, 9]])
    assert predicted[0] == pytest.approx(predicted[1])
    assert predicted[0, 1] == 0.1


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((X, Y[:5], BP(), None), {}, "60 and 5"),
        ((X[:0], Y[:0], BP(), None), {}, "at least one"),
        (([[1, 2], [3, np.nan]], [1, 2], BP(), None), {}, "nan in row 2, column 2"),
        (([["a"]], [1], BP(), None), {}, "table of numbers"),
        ((X, Y, BP(), BAS()), {"restarts": 2}, "search=None"),
        ((X, Y, BP(), None, -1), {}, "seed"),
        ((X, Y, BP(hidden=(2000, 2000)), None), {}, "GB"),
        ((X, Y, BP(hidden=2000), AFSA(n_fish=5000)), {}, "smaller search"),
    ],
)
def test_bad_input_names_its_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit_network(*arguments, **options)


def test_the_estimate_tells_a_quick_fit_from_a_slow_one():
    assert estimated_seconds(BP(), BAS(), 50, 401, 1) < 0.5
    assert estimated_seconds(BP(trainer="sgd"), BAS(), 10_000, 8, 1) > 30


@both_networks
@pytest.mark.parametrize("searched", [False, True])
def test_ignored_settings_change_nothing(kind, searched):
    changes = {
        "learning_rate": 0.5, "momentum": 0.5, "adaptive": True, "fitness": "plain", "fitness_epochs": 2,
        "fitness_goal": 0.5, "search_range": 3, "choose_nodes": False,
    }  # fmt: skip
    settings, search = kind(epochs=10), BAS(iterations=3) if searched else None
    changed = replace(settings, **{name: changes[name] for name in settings.ignored(searched)})
    assert same(fit_network(X, Y, settings, search), fit_network(X, Y, changed, search))


def test_no_setting_shares_a_name_with_the_beetle_the_fish_or_a_page():
    taken = {*BAS.specs(), *AFSA.specs(), "seed", "search", "sample", "target"}
    assert not {name for kind in NETWORKS.values() for name in kind.specs()} & taken


def test_the_engine_imports_no_heavy_library():
    code = "import sys, swarmlab.networks.fitting; print(*{'sklearn', 'pandas', 'scipy.linalg'} & set(sys.modules))"
    assert not subprocess.check_output([sys.executable, "-c", code], cwd=APP_FOLDER).strip()
