import numpy as np
import pytest

from swarmlab.networks.fitting import fit_network
from swarmlab.networks.focus import Focus
from swarmlab.networks.layers import Layers, padded
from swarmlab.networks.loss import Table
from swarmlab.networks.refining import without_nodes
from swarmlab.networks.settings import BP, WNN
from swarmlab.networks.training import Path

every_shape = pytest.mark.parametrize(
    "layers", [Layers((3, 5, 2), "morlet", output_bias=False), Layers((3, 4, 5, 2), "logistic")]
)


def table_and_weights(layers):
    rng = np.random.default_rng(0)
    return Table(padded(rng.normal(size=(3, 30)), 4), rng.normal(size=(2, 30))), rng.normal(size=layers.n_weights)


def noisy_step(rows=200):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (rows, 2))
    return X, np.sign(X[:, 0] + X[:, 1]) + rng.normal(0, 0.1, rows)


@every_shape
def test_a_focus_computes_the_same_as_the_whole_network_with_its_other_nodes_silent(layers):
    table, weights = table_and_weights(layers)
    focus = Focus(layers, np.array([0, 3]), np.array([0.1, 2, 5, 0.5]))
    narrow = focus.narrow(weights)
    layers.matrices(weights)[-1][:, [1, 2, 4]] = 0
    expected = layers.forward(weights, table.x).outputs
    assert focus.layers.forward(narrow, focus.table(table).x).outputs == pytest.approx(expected)
    assert layers.forward(focus.widen(narrow), table.x).outputs == pytest.approx(expected)


@every_shape
def test_twin_nodes_are_pruned_first_and_the_outputs_stay(layers):
    table, weights = table_and_weights(layers)
    hidden = layers.matrices(weights)[-2]
    hidden[[3, 4]] = hidden[[0, 1]]
    pruned = without_nodes(Path(layers, weights, decay=1e-9), table, 2)
    assert sorted(pruned.focus.awake % 3) == [0, 1, 2]
    after, before = (layers.forward(each, table.x).outputs for each in (pruned.weights, weights))
    assert after == pytest.approx(before, abs=1e-3)


def test_a_step_is_left_to_few_nodes_and_the_network_keeps_its_shape():
    network = fit_network(*noisy_step(), BP(), None).network
    assert network.nodes == 9
    assert np.count_nonzero(network.weights[-1]) <= 3


def test_a_given_decay_silences_no_node():
    assert fit_network(*noisy_step(), BP(weight_decay=1e-4), None).network.weights[-1].all()


@pytest.mark.parametrize("kind", [BP, WNN])
def test_inputs_that_do_not_matter_fade_out(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 10))
    network = fit_network(X, np.sin(2 * X[:, 0]) + rng.normal(0, 0.1, 150), kind(), None).network
    sizes = np.linalg.norm(network.weights[0], axis=0)
    assert sizes[1:].max() < 0.03 * sizes[0]


@pytest.mark.parametrize("epochs", [0, 7, 60, 150])
def test_refining_keeps_within_the_epochs(epochs):
    assert fit_network(*noisy_step(), BP(epochs=epochs), None).epochs <= epochs
