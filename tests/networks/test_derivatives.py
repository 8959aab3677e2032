import numpy as np
import pytest

from swarmlab.networks import loss as loss_module
from swarmlab.networks.activations import ACTIVATIONS, SIGMOIDS, WAVELETS
from swarmlab.networks.layers import DilatedLayers, Layers, padded
from swarmlab.networks.linearised import RowSpace, WeightSpace
from swarmlab.networks.loss import Loss, Table

SHAPES = {
    **{name: Layers((3, 4, 3, 2), name) for name in SIGMOIDS},
    **{name: Layers((3, 4, 2), name) for name in WAVELETS},
    **{f"dilated {name}": DilatedLayers((3, 4, 2), name, output_bias=False) for name in WAVELETS},
    "dilated with a bias": DilatedLayers((2, 3, 3), "morlet"),
    "one output": Layers((5, 3, 1), "tanh"),
}
every_shape = pytest.mark.parametrize("layers", SHAPES.values(), ids=SHAPES)
both_forms = pytest.mark.parametrize("form", [WeightSpace, RowSpace])


def problem(layers, rows=11, decay=0.3):
    rng = np.random.default_rng(0)
    x = padded(rng.normal(size=(layers.sizes[0], rows)), layers.sizes[0] + 1)
    weights = rng.uniform(0.3, 1, layers.n_weights) * rng.choice([-1, 1], layers.n_weights)
    return Loss(layers, Table(x, rng.normal(size=(layers.sizes[-1], rows))), decay), weights


def differences(f, point):
    return np.array([(f(point + nudge) - f(point - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(point))]).T


def jacobian_and_residuals(loss, weights):
    def residuals(point):
        return (loss.layers.forward(point, loss.table.x).outputs - loss.table.y).ravel()

    return differences(residuals, weights), residuals(weights)


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("tanh", lambda t: (np.exp(2 * t) - 1) / (np.exp(2 * t) + 1)),
        ("logistic", lambda t: 1 / (1 + np.exp(-t))),
        ("shifted", lambda t: 1 / (1 + np.exp(-t)) - 0.5),
        ("morlet", lambda t: np.cos(1.75 * t) * np.exp(-(t**2) / 2)),
        ("mexican-hat", lambda t: (1 - t**2) * np.exp(-(t**2) / 2)),
        ("gaussian-derivative", lambda t: -t * np.exp(-(t**2) / 2)),
    ],
)
def test_each_activation_follows_its_textbook_formula(name, formula):
    t = np.linspace(-30, 30, 241)
    assert ACTIVATIONS[name].value(t) == pytest.approx(formula(t), abs=1e-14)


def test_a_dilated_node_computes_psi_of_wx_minus_b_over_a():
    w, b, v, a, x = 0.8, 0.3, -1.5, -0.5, 2.0
    t = (w * x - b) / a
    run = DilatedLayers((1, 1, 1), "morlet", output_bias=False).forward(np.array([w, -b, v, a]), np.array([[x], [1]]))
    assert run.outputs.item() == pytest.approx(v * np.cos(1.75 * t) * np.exp(-t * t / 2))


def test_a_dilation_of_zero_leaves_the_gradient_finite():
    loss, weights = problem(SHAPES["dilated morlet"])
    weights[-1] = 0
    assert np.isfinite(loss.with_gradient(weights)[1]).all()


@every_shape
def test_the_gradient_matches_finite_differences(layers):
    loss, weights = problem(layers)
    assert loss.with_gradient(weights)[1] == pytest.approx(differences(loss, weights), rel=1e-5, abs=1e-6)


@every_shape
def test_the_records_gradients_add_up_to_the_whole(layers):
    loss, weights = problem(layers)
    total = sum(loss.record_gradient(weights, row) for row in range(loss.table.rows))
    assert total == pytest.approx(differences(loss, weights), rel=1e-5, abs=1e-6)


@every_shape
@both_forms
@pytest.mark.parametrize("decay", [0, 0.3])
def test_each_form_of_the_step_solves_the_normal_equations(layers, form, decay):
    loss, weights = problem(layers, decay=decay)
    J, r = jacobian_and_residuals(loss, weights)
    expected = -np.linalg.solve(J.T @ J + (decay + 0.05) * np.eye(len(weights)), J.T @ r + decay * weights)
    assert form(loss, weights).step(0.05) == pytest.approx(expected, rel=1e-4, abs=1e-6)


@every_shape
@both_forms
def test_each_form_gives_the_leverages_and_determinant_of_the_jacobian(layers, form):
    loss, weights = problem(layers)
    J, r = jacobian_and_residuals(loss, weights)
    ridged = J.T @ J + loss.decay * np.eye(len(weights))
    left_out, complexity = form(loss, weights).assess()
    assert left_out == pytest.approx(r / (1 - np.diag(J @ np.linalg.solve(ridged, J.T))), rel=1e-5)
    assert complexity == pytest.approx(np.linalg.slogdet(ridged / loss.decay)[1], rel=1e-6)


@pytest.mark.parametrize("name", ["tanh", "morlet", "one output"])
@both_forms
def test_each_form_counts_the_weights_that_the_rows_determine(name, form):
    loss, weights = problem(SHAPES[name])
    J, _ = jacobian_and_residuals(loss, weights)
    each = np.diag(np.linalg.solve(J.T @ J + loss.decay * np.eye(len(weights)), J.T @ J))
    nodes, inputs = loss.layers.shapes[0]
    by_input, in_all = form(loss, weights).determined()
    assert by_input == pytest.approx(each[: nodes * inputs].reshape(nodes, inputs).sum(axis=0), rel=1e-5)
    assert in_all == pytest.approx(each.sum(), rel=1e-6)


def test_blocks_of_rows_change_neither_the_gradient_nor_the_step_nor_the_assessment(monkeypatch):
    whole, weights = problem(SHAPES["tanh"], rows=100)
    gradient, step = whole.with_gradient(weights)[1], WeightSpace(whole, weights).step(0.1)
    left_out = WeightSpace(whole, weights).assess().left_out
    monkeypatch.setattr(loss_module, "BLOCK", 1)
    blocked, _ = problem(SHAPES["tanh"], rows=100)
    assert len(blocked.table.blocks(1)) > 2
    assert blocked.with_gradient(weights)[1] == pytest.approx(gradient)
    assert WeightSpace(blocked, weights).step(0.1) == pytest.approx(step)
    assert WeightSpace(blocked, weights).assess().left_out == pytest.approx(left_out)
