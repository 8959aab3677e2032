"""A fitted network, in the user's units, and its stored form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from swarmlab.networks.activations import ACTIVATIONS
from swarmlab.networks.layers import Layers
from swarmlab.networks.loss import BLOCK
from swarmlab.networks.scaling import Scaling
from swarmlab.search.box import Array

LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class Network:
    function: str  # the hidden nodes' activation or wavelet
    weights: tuple[Array, ...]  # for each layer (nodes, inputs); the last layer is linear
    biases: tuple[Array, ...]  # for each layer (nodes,)
    input_scaling: Scaling
    output_scaling: Scaling

    def __post_init__(self) -> None:
        for array in (*self.weights, *self.biases):
            array.flags.writeable = False

    @classmethod
    def of(cls, layers: Layers, weights: Array, input_scaling: Scaling, output_scaling: Scaling) -> Self:
        parts = list(zip(layers.matrices(weights), layers.sizes, strict=False))
        biases = tuple(matrix[:, inputs:].sum(axis=1) for matrix, inputs in parts)  # 0 where there is none
        matrices = tuple(matrix[:, :inputs].copy() for matrix, inputs in parts)
        return cls(layers.function, matrices, biases, input_scaling, output_scaling)

    @property
    def n_inputs(self) -> int:
        return self.weights[0].shape[1]

    @property
    def n_outputs(self) -> int:
        return len(self.weights[-1])

    @property
    def nodes(self) -> int:
        """The size of the last hidden layer."""
        return self.weights[-1].shape[1]

    @property
    def n_weights(self) -> int:
        """Weights and biases, as stored."""
        return sum(array.size for array in (*self.weights, *self.biases))

    def predict(self, X: ArrayLike) -> Array:
        """(rows, outputs), in the target's units."""
        scaled = [hidden @ self.weights[-1].T + self.biases[-1] for hidden in self._last_hidden(X)]
        return self.output_scaling.undo(np.concatenate(scaled))

    def node_outputs(self, X: ArrayLike) -> Array:
        """(rows, nodes): what each node adds to the first output, in its units. The rest of it is a constant."""
        return np.concatenate(list(self._last_hidden(X))) * self.weights[-1][0] * self.output_scaling.scale[0]

    def to_dict(self) -> dict[str, Any]:
        functions = [self.function] * (len(self.weights) - 1) + ["linear"]
        return {
            "input_offset": self.input_scaling.offset.tolist(),
            "input_scale": self.input_scaling.scale.tolist(),
            "layers": [
                {"function": function, "weights": weights.tolist(), "biases": biases.tolist()}
                for function, weights, biases in zip(functions, self.weights, self.biases, strict=True)
            ],
            "output_offset": self.output_scaling.offset.tolist(),
            "output_scale": self.output_scaling.scale.tolist(),
        }

    @classmethod
    def from_dict(cls, stored: Any) -> Self:
        """The network that `to_dict` described, or a ValueError that says what is wrong with the description."""
        layers = stored.get("layers") if isinstance(stored, dict) else None
        if not isinstance(layers, list) or len(layers) < 2 or not all(isinstance(layer, dict) for layer in layers):
            raise ValueError('The network must have "layers": at least one hidden layer and the output layer.')
        function, *others, last = (layer.get("function") for layer in layers)
        if function not in list(ACTIVATIONS) or any(other != function for other in others) or last != "linear":
            raise ValueError(
                f'The hidden layers must share one "function" of {", ".join(ACTIVATIONS)}, and the last must be linear.'
            )
        width = len(_stored(stored, "input_offset"))
        input_scaling, weights, biases = _stored_scaling(stored, "input", width), [], []
        for layer in layers:
            biases.append(_stored(layer, "biases"))
            weights.append(_stored(layer, "weights", (len(biases[-1]), width)))
            width = len(biases[-1])
        return cls(function, tuple(weights), tuple(biases), input_scaling, _stored_scaling(stored, "output", width))

    def _last_hidden(self, X: ArrayLike) -> Iterator[Array]:
        """The last hidden layer's outputs, a block of rows at a time."""
        table = as_columns(X, "X")
        if table.shape[1] != self.n_inputs:
            raise ValueError(f"The network takes {self.n_inputs} inputs, but X has {table.shape[1]} columns.")
        step = max(BLOCK // max(matrix.shape[1] for matrix in self.weights), 1)
        for at in range(0, max(len(table), 1), step):
            values = self.input_scaling.apply(table[at : at + step])
            for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
                values = ACTIVATIONS[self.function].value(values @ weights.T + biases)
            yield values


def as_columns(values: ArrayLike, name: str) -> Array:
    """(rows, columns) of finite numbers. A vector is one column."""
    try:
        table = np.asarray(values, dtype=float, order="C")  # one memory order, so that sums round one way
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a table of numbers.") from None
    table = table[:, None] if table.ndim == 1 else table
    if table.ndim != 2 or not table.shape[1]:
        raise ValueError(f"{name} must have the shape (rows, columns), not {table.shape}.")
    if table.size and not -LARGEST <= table.min() <= table.max() <= LARGEST:
        row, column = np.argwhere(~(np.abs(table) <= LARGEST))[0]
        raise ValueError(
            f"{name} has {table[row, column]} in row {row + 1}, column {column + 1}. "
            f"Every value must be a number within ±{LARGEST:g}."
        )
    return table


def _stored(holder: dict[str, Any], key: str, shape: tuple[int, ...] | None = None) -> Array:
    """An array of this shape; without one, a vector of any length but zero."""
    try:
        array = np.array(holder[key]).astype(float, casting="same_kind")
    except (KeyError, TypeError, ValueError):
        array = np.empty(0)
    if not array.size or array.shape != (shape or (array.size,)) or not np.isfinite(array).all():
        count = " × ".join(map(str, shape)) if shape else "a list of"
        raise ValueError(f'The network\'s "{key}" must be {count} finite numbers.')
    return array


def _stored_scaling(stored: dict[str, Any], side: str, width: int) -> Scaling:
    scaling = Scaling(_stored(stored, f"{side}_offset", (width,)), _stored(stored, f"{side}_scale", (width,)))
    if (scaling.scale < 0).any():
        raise ValueError(f'The network\'s "{side}_scale" must not be negative.')
    return scaling
