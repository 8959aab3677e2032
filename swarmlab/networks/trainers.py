"""The trainers. Each yields the weights and their loss after every epoch, and returns when it can do no better."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import scipy

from swarmlab.networks.linearised import linearise
from swarmlab.networks.loss import Loss
from swarmlab.networks.settings import NetworkSettings
from swarmlab.search.box import Array

Snapshots = Iterator[tuple[Array, float]]  # arrays that were yielded are never changed afterwards
Trainer = Callable[[Loss, Array, NetworkSettings, np.random.Generator], Snapshots]

RATE_UP, RATE_DOWN, TOLERATED_RISE = 1.05, 0.7, 1.04  # the adaptive rate's usual constants
FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 0.01, 1e-12, 1e10
BURST = 50  # SciPy's minimisers cannot pause, so they run this many epochs at a time


def gradient_descent(
    loss: Loss, weights: Array, settings: NetworkSettings, rng: np.random.Generator, *, by_record: bool
) -> Snapshots:
    """Step down the gradient of half the squared error: of each row in a random order, or of the mean over rows."""
    rate, rows = settings.learning_rate, loss.table.rows
    change = np.zeros_like(weights)
    value, gradient = loss.with_gradient(weights)
    while True:
        before = weights, value, gradient
        if by_record:
            for row in rng.permutation(rows).tolist():
                change = settings.momentum * change - rate / 2 * loss.record_gradient(weights, row)
                weights = weights + change
            value = loss(weights)
        else:
            change = settings.momentum * change - rate / 2 * gradient / rows
            weights = weights + change
            value, gradient = loss.with_gradient(weights)
        if settings.adaptive and value < before[1]:
            rate *= RATE_UP
        elif settings.adaptive and not value <= TOLERATED_RISE * before[1]:  # NaN too: take the epoch back
            (weights, value, gradient), change, rate = before, np.zeros_like(weights), rate * RATE_DOWN
        yield weights, value


def rprop(loss: Loss, weights: Array, settings: NetworkSettings, rng: np.random.Generator) -> Snapshots:
    """A step length for each weight, which grows while its gradient keeps its sign and shrinks when that flips."""
    lengths, last_signs = np.full_like(weights, 0.01), np.zeros_like(weights)
    value, gradient = loss.with_gradient(weights)
    while True:
        signs = np.sign(gradient)
        agreement = signs * last_signs
        lengths = (lengths * np.where(agreement > 0, 1.2, np.where(agreement < 0, 0.5, 1))).clip(1e-12, 1)
        last_signs = np.where(agreement < 0, 0, signs)  # a weight that has overshot waits for one epoch
        weights = weights - lengths * last_signs
        value, gradient = loss.with_gradient(weights)
        yield weights, value


def scipy_minimiser(
    loss: Loss, weights: Array, settings: NetworkSettings, rng: np.random.Generator, *, method: str, **tolerances: float
) -> Snapshots:
    burst: list[tuple[Array, float]] = []

    def keep(intermediate_result: "scipy.optimize.OptimizeResult") -> None:  # SciPy goes by this argument's name
        burst.append((intermediate_result.x.copy(), float(intermediate_result.fun)))

    while True:
        scipy.optimize.minimize(
            lambda point: loss.with_gradient(point.copy()),
            weights, jac=True, method=method, callback=keep, options={"maxiter": BURST, **tolerances},
        )  # fmt: skip
        yield from burst
        if len(burst) < BURST:
            return
        weights = burst[-1][0]
        burst.clear()


def levenberg_marquardt(loss: Loss, weights: Array, settings: NetworkSettings, rng: np.random.Generator) -> Snapshots:
    """Newton's step for least squares, damped toward a short gradient step until it lowers the loss."""
    value, damping = loss(weights), FIRST_DAMPING
    while True:
        linear, growth = linearise(loss, weights), 2
        while True:
            with suppress(np.linalg.LinAlgError):
                trial = weights + linear.step(damping)
                if (trial_value := loss(trial)) < value:
                    break
            damping, growth = damping * growth, growth * 2
            if damping > MOST_DAMPING:
                return
        weights, value, damping = trial, trial_value, max(damping / 3, LEAST_DAMPING)
        yield weights, value


TRAINERS: dict[str, Trainer] = {
    "lm": levenberg_marquardt,
    "sgd": partial(gradient_descent, by_record=True),
    "gd": partial(gradient_descent, by_record=False),
    "rprop": rprop,
    "cg": partial(scipy_minimiser, method="CG", gtol=1e-10),
    "lbfgs": partial(scipy_minimiser, method="L-BFGS-B", gtol=1e-10, ftol=1e-14),
}
