"""The forward and backward passes of both networks.

A wavelet node, ψ((w·x − b) / a), is an ordinary node with weights w/a and bias −b/a, so one set of layers serves both.
Arrays hold one column for each row of the table, as in the textbooks. A bias is the weight of a last input that is 1.
"""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from swarmlab.networks.activations import ACTIVATIONS
from swarmlab.search.box import Array

SMALLEST_DILATION = 0.02


@dataclass(slots=True)
class Pass:
    """What a forward pass computed."""

    matrices: list[Array]  # for each layer (nodes, inputs + 1)
    inputs: list[Array]  # for each layer (inputs + 1, rows)
    sums: list[Array]  # for each hidden layer (nodes, rows)
    outputs: Array  # (outputs, rows)


class Block(NamedTuple):
    """One layer's derivatives. By the weight from input i to node j, the derivative is deltas[j]·inputs[i]."""

    deltas: Array  # (..., nodes, rows)
    inputs: Array  # (inputs + 1, rows)


class Layers:
    """The shape of a network whose weights are one flat vector: each layer's matrix in turn."""

    def __init__(self, sizes: tuple[int, ...], function: str, output_bias: bool = True) -> None:
        """`sizes` counts the inputs, the nodes of each hidden layer, and the outputs."""
        self.sizes, self.function, self.output_bias = sizes, function, output_bias
        self.activation = ACTIVATIONS[function]
        self.shapes = [(nodes, inputs + 1) for inputs, nodes in pairwise(sizes)]
        self.shapes[-1] = (sizes[-1], sizes[-2] + output_bias)
        ends = list(accumulate((nodes * inputs for nodes, inputs in self.shapes), initial=0))
        self._places = [slice(start, end) for start, end in pairwise(ends)]
        self.n_weights = ends[-1]

    def matrices(self, weights: Array) -> list[Array]:
        """Each layer's matrix, of one vector or of a stack of them."""
        stack = weights.shape[:-1]
        return [weights[..., at].reshape(stack + shape) for at, shape in zip(self._places, self.shapes, strict=True)]

    def forward(self, weights: Array, x: Array) -> Pass:
        matrices, inputs, sums = self.matrices(weights), [x], []
        for matrix, following in pairwise(matrices):
            sums.append(matrix @ inputs[-1])
            inputs.append(padded(self.activation.value(sums[-1]), following.shape[-1]))
        return Pass(matrices, inputs, sums, matrices[-1] @ inputs[-1])

    def backward(self, weights: Array, run: Pass, deltas: Array) -> list[Block]:
        """Back-propagate `deltas` (..., outputs, rows), the derivatives of something by the outputs."""
        blocks = [Block(deltas, run.inputs[-1])]
        for layer in reversed(range(len(run.sums))):
            nodes = self.sizes[layer + 1]
            slopes = self.activation.slope(run.sums[layer], run.inputs[layer + 1][:nodes])
            deltas = run.matrices[layer + 1][:, :nodes].T @ deltas * slopes
            blocks.append(Block(deltas, run.inputs[layer]))
        return blocks[::-1]


class DilatedLayers(Layers):
    """A wavelet network that keeps each node's dilation a as a weight of its own, at the end of the vector."""

    def __init__(self, sizes: tuple[int, ...], function: str, output_bias: bool = True) -> None:
        super().__init__(sizes, function, output_bias)
        self.n_weights += sizes[1]

    def matrices(self, weights: Array) -> list[Array]:
        hidden, output = super().matrices(weights)
        return [hidden / away_from_zero(weights[-self.sizes[1] :, None]), output]

    def backward(self, weights: Array, run: Pass, deltas: Array) -> list[Block]:
        (by_sum, x), output = super().backward(weights, run, deltas)
        dilations = weights[-self.sizes[1] :, None]
        by_numerator = by_sum / away_from_zero(dilations)  # t = (w·x − b) / a
        by_dilation = -by_numerator * run.sums[0] * (np.abs(dilations) >= SMALLEST_DILATION)  # ∂t/∂a = −t / a
        return [Block(by_numerator, x), output, Block(by_dilation, x[-1:])]


def away_from_zero(dilations: Array) -> Array:
    return np.copysign(np.maximum(np.abs(dilations), SMALLEST_DILATION), dilations)


def padded(values: Array, height: int) -> Array:
    """(..., nodes, rows), in double precision and filled up to `height` with the bias's row of ones."""
    nodes, rows = values.shape[-2:]
    result = np.empty((*values.shape[:-2], height, rows))
    result[..., :nodes, :] = values
    result[..., nodes:, :] = 1
    return result


def summed(blocks: list[Block]) -> Array:
    """The derivative by every weight, summed over the rows."""
    return np.concatenate([(deltas @ inputs.T).ravel() for deltas, inputs in blocks])
