"""The networks' speed: beside waveletml and metaperceptron, with the published settings, and on large tables.

The peers need PyTorch and an older NumPy, so they live in an environment of their own:

    python benchmarks/network_speed.py --peers PYTHON

PYTHON is an interpreter that has waveletml==0.2.0 and metaperceptron==2.2.0. Without it, the peers are left out.
"""

import argparse
import json
import os
import subprocess
import time
import tracemalloc
from typing import Any

import numpy as np
from networks import gasoline, pieces, trials
from report import table
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from threadpoolctl import threadpool_limits

from swarmlab import BPRegressor, WNNRegressor
from swarmlab.paths import APP_FOLDER

SEEDS = 8


class Scaled:
    """A peer on scaled data. A Pipeline would refuse it, as scikit-learn cannot tell when it is fitted."""

    def __init__(self, network: Any, inputs: Any, target: Any) -> None:
        self.network, self.inputs, self.target = network, inputs, target

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Scaled":
        self.network.fit(self.inputs.fit_transform(X), self.target.fit_transform(y[:, None]))
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.target.inverse_transform(self.network.predict(self.inputs.transform(X)).reshape(-1, 1))[:, 0]


def waveletml(random_state: int) -> Any:
    from waveletml import GdWnnRegressor

    network = GdWnnRegressor(
        size_hidden=15, wavelet_fn="morlet", epochs=2000, batch_size=100, optim="Adam", optim_params={"lr": 0.01},
        valid_rate=None, seed=random_state, verbose=False,
    )  # fmt: skip
    return Scaled(network, StandardScaler(), StandardScaler())


def metaperceptron(random_state: int) -> Any:
    from metaperceptron import MhaMlpRegressor

    network = MhaMlpRegressor(
        hidden_layers=(9,), act_names="Tanh", dropout_rates=None, optim="OriginalPSO",
        optim_params={"epoch": 300, "pop_size": 30}, seed=random_state, verbose=False,
    )  # fmt: skip
    return Scaled(network, MinMaxScaler((-1, 1)), MinMaxScaler((-1, 1)))


# Each peer, our estimator, their data, and the power of the RMSE that is compared.
RACES = {
    "waveletml": (waveletml, WNNRegressor, pieces, 2),
    "metaperceptron": (metaperceptron, BPRegressor, gasoline, 1),
}


def warmed_up(model: Any, source: Any) -> list[float]:
    """The median test RMSE and seconds."""
    trials(model, source, 1)
    return np.median(trials(model, source, SEEDS), axis=1).tolist()


def beside_the_peer(name: str, python: str) -> list[Any]:
    _, model, source, power = RACES[name]
    environment = os.environ | {"PYTHONPATH": str(APP_FOLDER), "OMP_NUM_THREADS": "1"}
    output = subprocess.check_output([python, __file__, "--as-peer", name], env=environment)
    (peer_rmse, peer_seconds), (rmse, seconds) = json.loads(output.splitlines()[-1]), warmed_up(model, source)
    label = f"{name}, test {'MSE' if power == 2 else 'RMSE'}"
    errors = rmse**power, peer_rmse**power, f"{(peer_rmse / rmse) ** power:.1f}×"
    return [label, seconds, peer_seconds, f"{peer_seconds / seconds:.1f}×", *errors]


def large_fit(model: Any, rows: int, inputs: int) -> tuple[float, float, float]:
    """Seconds, peak megabytes with the table, and test RMSE. Six hidden causes give the inputs; the noise is 0.1."""
    tracemalloc.start()
    rng = np.random.default_rng(0)
    causes = rng.normal(size=(rows + 500, 6))
    X = causes @ rng.normal(size=(6, inputs)) + 0.01 * rng.normal(size=(rows + 500, inputs))
    y = np.sin(causes[:, 0]) + causes[:, 1] * causes[:, 2] + causes[:, 3] + 0.1 * rng.normal(size=rows + 500)
    began = time.perf_counter()
    fitted = model().fit(X[:rows], y[:rows])
    seconds, peak = time.perf_counter() - began, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6, np.sqrt(np.mean((fitted.predict(X[rows:]) - y[rows:]) ** 2))


def main(peers: str | None) -> None:
    if peers:
        header = ["peer", "our seconds", "its seconds", "faster by", "our error", "its error", "lower by"]
        table(header, (beside_the_peer(name, peers) for name in RACES))
    published = {"BAS-BP on gasoline": (BPRegressor, gasoline), "AFSA-WNN on piecewise": (WNNRegressor, pieces)}
    table(
        ["seconds a fit", "published settings", "defaults"],
        (
            [name, warmed_up(kind.published, data)[1], warmed_up(kind, data)[1]]
            for name, (kind, data) in published.items()
        ),
    )
    models = {"BP": BPRegressor, "WNN": WNNRegressor}
    fits = {
        (name, rows, inputs): large_fit(model, rows, inputs)
        for name, model in models.items()
        for rows, inputs in [(1000, 20), (10_000, 20), (100_000, 20), (500, 4000)]
    }
    table(
        ["default fit", "seconds", "peak MB of arrays", "test RMSE"],
        ([f"{name}, {rows:,} × {inputs:,}", *figures] for (name, rows, inputs), figures in fits.items()),
    )
    table(
        ["ten times the rows", "time ratio", "memory ratio"],
        (
            [f"{name}, from {rows:,}", *np.divide(fits[name, 10 * rows, 20], fits[name, rows, 20])[:2]]
            for name in models
            for rows in (1000, 10_000)
        ),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--as-peer", choices=RACES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.as_peer:
            peer, _, data, _ = RACES[options.as_peer]
            print(json.dumps(warmed_up(peer, data)))
        else:
            main(options.peers)
