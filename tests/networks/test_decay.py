import numpy as np
import pytest

from swarmlab.networks.decay import independent_outputs, least_noise
from swarmlab.networks.fitting import fit_network
from swarmlab.networks.loss import Table
from swarmlab.networks.settings import BP


@pytest.mark.parametrize(
    ("residuals", "worth"),
    [([[1, 2, 3]], 1), ([[1, 2, 3], [-2, -4, -6]], 1), ([[1, 1], [1, -1]], 2), ([[0, 0], [0, 0]], 2)],
)
def test_outputs_that_err_together_count_as_one(residuals, worth):
    assert independent_outputs(np.array(residuals, float)) == pytest.approx(worth)


def test_copies_of_a_noisy_target_are_not_taken_for_more_evidence():
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(2, 150, 6))
    y = X[:, 0] + rng.normal(size=150)
    network = fit_network(X, np.column_stack([y] * 4), BP(), None).network
    assert np.std(network.predict(new)[:, 0] - new[:, 0]) < 0.35


def test_only_a_target_of_few_values_has_a_least_noise():
    x = np.ones((1, 100))
    assert least_noise(Table(x, np.tile([-1.0, 1.0], (1, 50)))) == pytest.approx(0.05)
    assert least_noise(Table(x, np.linspace(-1, 1, 100)[None])) == 0


def test_overlapping_classes_are_not_memorised():
    rng = np.random.default_rng(0)
    labels = np.arange(100) % 2
    X, new = rng.normal(size=(2, 100, 8)) + labels[:, None]
    network = fit_network(X, labels, BP(), None).network
    assert network.predict(X)[:, 0] != pytest.approx(labels, abs=0.05)
    assert np.mean(network.predict(new)[:, 0].round() == labels) > 0.85  # the best possible is 0.92
