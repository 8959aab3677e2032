"""What a hidden node does to its sum: the sigmoids and the wavelets, each with its slope."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from swarmlab.search.box import Array

REACH = 12  # a wavelet is below 1e-29 out here; going farther only brings slow subnormal numbers and overflow


class Activation(NamedTuple):
    value: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]  # of the sum t and the value y there


def _wavelet(factor: Callable[[Array], Array], factor_slope: Callable[[Array], Array | float]) -> Activation:
    """ψ(t) = factor(t)·exp(−t²/2)."""

    def value(t: Array) -> Array:
        t = t.clip(-REACH, REACH)
        return factor(t) * np.exp(-0.5 * t * t)

    def slope(t: Array, y: Array) -> Array:
        t = t.clip(-REACH, REACH)
        return factor_slope(t) * np.exp(-0.5 * t * t) - t * y

    return Activation(value, slope)


# 1 / (1 + exp(−t)) is written as ½ + ½·tanh(t/2), which cannot overflow.
SIGMOIDS = {
    "tanh": Activation(np.tanh, lambda t, y: 1 - y * y),
    "logistic": Activation(lambda t: 0.5 + 0.5 * np.tanh(0.5 * t), lambda t, y: y * (1 - y)),
    "shifted": Activation(lambda t: 0.5 * np.tanh(0.5 * t), lambda t, y: 0.25 - y * y),
}
WAVELETS = {
    "morlet": _wavelet(lambda t: np.cos(1.75 * t), lambda t: -1.75 * np.sin(1.75 * t)),
    "mexican-hat": _wavelet(lambda t: 1 - t * t, lambda t: -2 * t),
    "gaussian-derivative": _wavelet(lambda t: -t, lambda t: -1.0),
}
ACTIVATIONS = SIGMOIDS | WAVELETS
