from itertools import islice

import numpy as np
import pytest

from swarmlab.networks.fitting import fit_network
from swarmlab.networks.layers import Layers
from swarmlab.networks.loss import Loss, Table
from swarmlab.networks.settings import BP, TRAINER_TITLES, WNN
from swarmlab.networks.trainers import TRAINERS

X = np.linspace(-1, 1, 30)[:, None]
Y = np.sin(3 * X)


def mse(network):
    return np.mean((network.predict(X) - Y) ** 2)


def by_hand(trainer, epochs, **settings):
    """One logistic node at sum 0, so h = ½ and its slope is ¼. With x = 2, v = 1 and a target of 1.5, r = −1.

    The gradient of ½r² by (w, bias, v, output bias) is r·(v·¼·x, v·¼, h, 1) = −(½, ¼, ½, 1).
    """
    loss = Loss(Layers((1, 1, 1), "logistic"), Table(np.array([[2.0], [1.0]]), np.array([[1.5]])), 0)
    snapshots = TRAINERS[trainer](loss, np.array([0.0, 0, 1, 0]), BP(**settings), np.random.default_rng(0))
    return [weights for weights, _ in islice(snapshots, epochs)]


@pytest.mark.parametrize("trainer", ["gd", "sgd"])
def test_one_gradient_step_worked_by_hand(trainer):
    assert by_hand(trainer, 1, learning_rate=0.1)[0] == pytest.approx([0.05, 0.025, 1.05, 0.1])


@pytest.mark.parametrize("trainer", ["gd", "sgd"])
def test_momentum_adds_its_share_of_the_last_change(trainer):
    plain, pushed = (by_hand(trainer, 2, learning_rate=0.1, momentum=momentum)[1] for momentum in (0, 0.5))
    assert pushed - plain == pytest.approx([0.025, 0.0125, 0.025, 0.05])


def test_rprop_lengthens_its_steps_while_the_signs_hold():
    assert by_hand("rprop", 2)[1] == pytest.approx(np.array([0, 0, 1, 0]) + 0.01 + 0.012)


def test_one_levenberg_marquardt_step_worked_by_hand():
    J = np.array([0.5, 0.25, 0.5, 1])  # JJᵀ = 1.5625, and the first damping is 0.01
    assert by_hand("lm", 1)[0] == pytest.approx([0, 0, 1, 0] + J / 1.5725)


@pytest.mark.parametrize("trainer", TRAINER_TITLES)
@pytest.mark.parametrize("kind", [BP, WNN])
def test_every_trainer_learns_a_sine(kind, trainer):
    start = {"init": "symmetric", "train_dilation": True} if kind is WNN else {}
    settings = kind(trainer=trainer, hidden=8, weight_decay=0, epochs=300, momentum=0.8, adaptive=True, **start)
    fit = fit_network(X, Y, settings, None, record=True)
    assert mse(fit.network) < 0.05 * Y.var() < mse(fit.frames[0].network)


@pytest.mark.parametrize("trainer", ["gd", "sgd"])
def test_a_diverging_trainer_says_so_and_keeps_its_best_weights(trainer):
    fit = fit_network(X, Y, BP(trainer=trainer, learning_rate=1000, weight_decay=0), None, record=True)
    assert fit.diverged
    assert "diverged" in fit.notes[0]
    assert mse(fit.network) <= mse(fit.frames[0].network)
    assert all(np.isfinite(frame.network.predict(X)).all() for frame in fit.frames)


@pytest.mark.parametrize("trainer", ["gd", "sgd"])
def test_the_adaptive_rate_recovers_from_a_rate_that_diverges(trainer):
    fit = fit_network(X, Y, BP(trainer=trainer, learning_rate=1000, adaptive=True, weight_decay=0), None)
    assert not fit.diverged
    assert mse(fit.network) < 0.2 * Y.var()


def test_training_stops_at_the_first_epoch_that_reaches_the_goal():
    fit = fit_network(X, Y, BP(goal=1e-4, weight_decay=0, scaling="unit"), None, record=True)
    before, after = (mse(frame.network) / np.ptp(Y) ** 2 for frame in fit.frames[-2:])
    assert after <= 1e-4 < before


@pytest.mark.parametrize("trainer", TRAINER_TITLES)
@pytest.mark.parametrize("decay", [None, 0.001])
@pytest.mark.parametrize("epochs", [0, 1, 7])
def test_no_path_is_longer_than_its_epochs(trainer, decay, epochs):
    assert fit_network(X, Y, BP(trainer=trainer, weight_decay=decay, epochs=epochs), None).epochs <= epochs


def test_lbfgs_takes_over_when_rows_and_weights_are_both_many():
    inputs = np.random.default_rng(0).normal(size=(1200, 120))
    fit = fit_network(inputs, inputs[:, 0], BP(weight_decay=0.1, epochs=10), None)
    assert "L-BFGS" in fit.notes[0]
    assert np.mean((fit.network.predict(inputs) - inputs[:, :1]) ** 2) < 0.05
