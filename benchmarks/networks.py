"""The networks' test errors: on gasoline, on the piecewise function, and on varied tables beside scikit-learn's MLP."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from report import table
from sklearn import datasets
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import RidgeCV
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from swarmlab import BPRegressor, WNNRegressor
from swarmlab.data.piecewise import piecewise
from swarmlab.paths import APP_FOLDER

FIRST_SEED = 1000  # the defaults were chosen on seeds below this
Split = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # training inputs and target, then test
Source = Callable[[np.random.Generator], Split]


def sample(name: str) -> np.ndarray:
    return np.loadtxt(APP_FOLDER / "sample_data" / f"{name}.csv", delimiter=",", skiprows=1)


def measured(X: np.ndarray, y: np.ndarray, rows: int) -> Source:
    """Random splits of the distinct rows."""
    distinct = np.unique(X, axis=0, return_index=True)[1]

    def split(rng: np.random.Generator) -> Split:
        train, test = np.split(rng.permutation(distinct), [rows])
        return X[train], y[train], X[test], y[test]

    return split


def made(f: Callable, rows: int, inputs: int, noise: float, spread: str = "uniform") -> Source:
    """`f` of random inputs, with noise as a share of its deviation. There are 500 test rows."""

    def split(rng: np.random.Generator) -> Split:
        x = getattr(rng, spread)(size=(inputs, rows + 500))
        y = f(x) + noise * f(x).std() * rng.normal(size=rows + 500)
        return x.T[:rows], y[:rows], x.T[rows:], y[rows:]

    return split


def friedman(make: Callable, rows: int, noise: float) -> Source:
    return lambda rng: measured(*make(rows + 500, noise=noise, random_state=rng.integers(2**31)), rows)(rng)


def gasoline(rng: np.random.Generator) -> Split:
    spectra = sample("gasoline_nir")
    return measured(spectra[:, :-1], spectra[:, -1], 50)(rng)


def pieces(rng: np.random.Generator) -> Split:
    train, test = np.linspace(-10, 10, 100), rng.uniform(-10, 10, 100)
    return train[:, None], piecewise(train), test[:, None], piecewise(test)


def other_tables() -> dict[str, Source]:
    concrete, meat = sample("concrete_strength"), sample("tecator_meat_nir")
    sunspots = np.lib.stride_tricks.sliding_window_view(sample("sunspots_yearly")[:, 1], 10)
    return {
        "concrete, 780 × 8": measured(concrete[:, :-1], concrete[:, -1], 780),
        "Tecator fat, 150 × 100": measured(meat[:, :100], meat[:, 101], 150),
        "sunspots, 220 × 9 lags": measured(sunspots[:, :-1], sunspots[:, -1], 220),
        "diabetes, 330 × 10": measured(*datasets.load_diabetes(return_X_y=True), 330),
        "Friedman 1, 300 × 10": friedman(datasets.make_friedman1, 300, 1),
        "Friedman 2, 100 × 4": friedman(datasets.make_friedman2, 100, 100),
        "Friedman 3, 400 × 4": friedman(datasets.make_friedman3, 400, 0.1),
        "step, 300 × 3": made(lambda x: 1.0 * (x[0] + x[1] > 1), 300, 3, 0.1),
        # The functions below took no part in choosing the defaults.
        "noisy line, 30 × 3": made(lambda x: x[0] - 2 * x[1] + x[2], 30, 3, 0.5, "normal"),
        "wide line, 60 × 200": made(lambda x: x[:20].sum(axis=0), 60, 200, 0.2, "normal"),
        "clean bump, 200 × 2": made(lambda x: np.exp(-8 * ((x - 0.4) ** 2).sum(axis=0)), 200, 2, 0),
        "chirp, 120 × 1": made(lambda x: np.sin(15 * x[0] ** 2), 120, 1, 0.15),
        "3 inputs of 30 matter, 400 × 30": made(lambda x: np.cos(4 * x[0]) + 3 * x[1] * x[2], 400, 30, 0.2),
        "skewed inputs, 250 × 3": made(lambda x: x[0] / (1 + x[1]) + np.log1p(x[2]), 250, 3, 0.1, "exponential"),
        "kinks, 1,000 × 4": made(lambda x: np.maximum(x[0], x[1]) + np.abs(x[2] - x[3]), 1000, 4, 0.1),
    }


def mlp(activation: str, random_state: int) -> Any:
    network = MLPRegressor(
        hidden_layer_sizes=(9,), activation=activation, solver="lbfgs", max_iter=1000, random_state=random_state
    )
    return TransformedTargetRegressor(make_pipeline(StandardScaler(), network), transformer=StandardScaler())


def ridge(random_state: int, *steps: Any) -> Any:
    return make_pipeline(*steps, RidgeCV(np.logspace(-8, 4, 49)))


def trials(model: Callable[..., Any], source: Source, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The test RMSE and the seconds of each of `count` fits."""
    errors, times = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        X, y, test_X, test_y = source(np.random.default_rng(seed))
        began = time.perf_counter()
        fitted = model(random_state=seed).fit(X, y)
        times.append(time.perf_counter() - began)
        errors.append(np.sqrt(np.mean((fitted.predict(test_X) - test_y) ** 2)))
    return np.array(errors), np.array(times)


def geometric_mean(values: Any) -> Any:
    return np.exp(np.log(values).mean(axis=0))


def on_gasoline() -> None:
    models = {
        "ridge, cross-validated": ridge,
        "ridge on standardised inputs": lambda random_state: ridge(random_state, StandardScaler()),
        "BP, default": BPRegressor,
        "BP, no search": partial(BPRegressor, search=None),
        "BP, published settings": BPRegressor.published,
    }
    results = {name: np.median(trials(model, gasoline, 100), axis=1) for name, model in models.items()}
    linear = min(rmse for name, (rmse, _) in results.items() if name.startswith("ridge"))
    table(
        ["gasoline, 100 splits of 50/10", "median test RMSE", "over the better ridge", "seconds a fit"],
        ([name, rmse, rmse / linear, seconds] for name, (rmse, seconds) in results.items()),
    )


def on_the_piecewise_function() -> None:
    models = {
        "WNN, default": WNNRegressor,
        "WNN, no search": partial(WNNRegressor, search=None),
        "WNN, published settings": WNNRegressor.published,
    }
    results = {name: trials(model, pieces, 20) for name, model in models.items()}
    table(
        ["piecewise function, 20 seeds", "median test MSE", "worst", "seconds a fit"],
        ([name, np.median(rmse**2), max(rmse**2), np.median(times)] for name, (rmse, times) in results.items()),
    )


def on_other_tables() -> None:
    models = {
        "BP": BPRegressor,
        "BP, no search": partial(BPRegressor, search=None),
        "WNN": WNNRegressor,
        "WNN, no search": partial(WNNRegressor, search=None),
    }
    ratios = {}
    for name, source in other_tables().items():
        peer = min(geometric_mean(trials(partial(mlp, each), source, 8)[0]) for each in ("tanh", "relu"))
        ratios[name] = [geometric_mean(trials(model, source, 8)[0]) / peer for model in models.values()]
    ratios["**geometric mean**"] = geometric_mean(list(ratios.values()))
    print("Test RMSE over that of a scaled 9-node MLPRegressor (L-BFGS; the better of tanh and ReLU), 8 splits:\n")
    table(["table", *models], ([name, *row] for name, row in ratios.items()))


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        on_gasoline()
        on_the_piecewise_function()
        on_other_tables()
