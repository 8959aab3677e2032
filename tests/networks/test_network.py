import json
import math

import numpy as np
import pytest

from swarmlab.networks.fitting import Network, fit_network
from swarmlab.networks.settings import BP, WNN

X = np.random.default_rng(0).normal(5, 3, (40, 3))
Y = np.column_stack((np.sin(X[:, 0]), X[:, 1] * X[:, 2]))
SETTINGS = [BP(hidden=(4, 3), epochs=20), WNN(epochs=20), WNN(epochs=20, train_dilation=True, output_bias=False)]


def stored():
    return {
        "input_offset": [10, 7],
        "input_scale": [2, 0],
        "layers": [
            {"function": "tanh", "weights": [[0.5, 9], [-1, 9]], "biases": [0, 1]},
            {"function": "linear", "weights": [[2, 3]], "biases": [-1]},
        ],
        "output_offset": [100],
        "output_scale": [10],
    }


@pytest.fixture(params=SETTINGS, ids=lambda settings: f"{settings.title} {settings.changed()}")
def network(request):
    return fit_network(X, Y, request.param, None).network


def test_a_stored_network_worked_by_hand():
    network = Network.from_dict(stored())  # the first input scales to 2, and the constant one to 0
    assert network.predict([[14, 99]]).item() == pytest.approx(100 + 10 * (2 * math.tanh(1) + 3 * math.tanh(-1) - 1))
    assert network.node_outputs([[14, 99]])[0] == pytest.approx([20 * math.tanh(1), 30 * math.tanh(-1)])
    assert (network.nodes, network.n_weights) == (2, 9)


def test_a_round_trip_through_json_predicts_identically(network):
    restored = Network.from_dict(json.loads(json.dumps(network.to_dict())))
    assert np.array_equal(restored.predict(X), network.predict(X))


def test_far_inputs_give_finite_predictions(network):
    assert np.isfinite(network.predict([[1e300, -1e300, 1e300], [0, 0, 1e-300]])).all()


def test_a_long_table_predicts_as_its_rows_do(network):
    assert np.allclose(network.predict(np.tile(X, (5000, 1)))[-40:], network.predict(X))
    assert network.predict(X[:0]).shape == (0, 2)


def test_the_wrong_number_of_columns_is_named(network):
    with pytest.raises(ValueError, match="takes 3 inputs, but X has 2"):
        network.predict(X[:, :2])


@pytest.mark.parametrize(
    ("layer", "key", "value"),
    [
        (None, "layers", []),
        (None, "layers", [1, 2]),
        (None, "input_offset", None),
        (None, "input_scale", [1]),
        (None, "input_scale", [1, -1]),
        (None, "output_scale", [float("nan")]),
        (None, "output_offset", [10**400]),
        (0, "function", "relu"),
        (0, "function", ["tanh"]),
        (1, "function", "tanh"),
        (0, "weights", [[1, 2], [3]]),
        (0, "weights", [["1", "2"], ["3", "4"]]),
        (1, "weights", [[1, 2, 3]]),
        (1, "biases", {}),
        (1, "biases", 1),
    ],
)
def test_a_damaged_description_names_the_damaged_part(layer, key, value):
    damaged = stored()
    (damaged if layer is None else damaged["layers"][layer])[key] = value
    with pytest.raises(ValueError, match=key):
        Network.from_dict(damaged)
