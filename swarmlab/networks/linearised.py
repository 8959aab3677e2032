"""A network to first order around its weights: Levenberg–Marquardt's step, and what scores a weight decay.

J is the Jacobian of the residuals r (one for each output and row) by the weights w, and λ is the weight decay.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy

from swarmlab.networks.layers import Block, summed
from swarmlab.networks.loss import Loss, Table
from swarmlab.search.box import Array


class Assessment(NamedTuple):
    left_out: Array  # each residual as it would be had it been left out of training: r / (1 − h), h its leverage
    complexity: float  # ln det(I + JᵀJ/λ): how far the rows have narrowed down the weights


class WeightSpace:
    """For more residuals than weights: JᵀJ, accumulated over blocks of rows."""

    def __init__(self, loss: Loss, weights: Array) -> None:
        self.loss, self.weights = loss, weights
        self.gram = np.zeros((len(weights), len(weights)))
        self.gradient = loss.decay * weights
        for transposed, residuals in self._jacobians():
            self.gram += transposed @ transposed.T
            self.gradient += transposed @ residuals

    def step(self, damping: float) -> Array:
        """−(JᵀJ + (λ + μ)I)⁻¹(Jᵀr + λw), for the damping μ."""
        return -_solve(self.gram, self.loss.decay + damping, self.gradient)

    def assess(self) -> Assessment:
        root = _inverse_root(self.gram, self.loss.decay)
        left_out = [r / (1 - np.square(root @ Jt).sum(axis=0)) for Jt, r in self._jacobians()]
        by_output = np.hstack([block.reshape(len(self.loss.table.y), -1) for block in left_out])
        return Assessment(by_output.ravel(), _complexity(root, self.loss.decay))

    def determined(self) -> tuple[Array, float]:
        """How many weights the rows determine: of each input's, and in all. One counts 1 − λ·diag((JᵀJ + λI)⁻¹)."""
        each = 1 - self.loss.decay * np.square(_inverse_root(self.gram, self.loss.decay)).sum(axis=0)
        return self.loss.layers.matrices(each)[0].sum(axis=0), float(each.sum())

    def _jacobians(self) -> Iterator[tuple[Array, Array]]:
        """Jᵀ (weights, residuals) and r, for each block of rows."""
        for table in self.loss.table.blocks(len(self.weights) * len(self.loss.table.y)):
            blocks, residuals = _derivatives(self.loss, self.weights, table)
            transposed, at = np.empty((len(self.weights), *table.y.shape)), 0
            for deltas, inputs in blocks:
                nodes = deltas.shape[1]
                part = transposed[at : at + nodes * len(inputs)].reshape(nodes, len(inputs), *table.y.shape)
                np.multiply(deltas.swapaxes(0, 1)[:, None], inputs[:, None], out=part)
                at += nodes * len(inputs)
            yield transposed.reshape(at, -1), residuals


class RowSpace:
    """For fewer residuals than weights: JJᵀ = Σ (DᵀD)∘(XᵀX) over the layers' deltas and inputs, with no J formed."""

    def __init__(self, loss: Loss, weights: Array) -> None:
        self.loss, self.weights, table = loss, weights, loss.table
        self.blocks, self.residuals = _derivatives(loss, weights, table)
        outputs, rows = table.y.shape
        self.gram = np.zeros((outputs * rows, outputs * rows))
        self.along_weights, at = np.zeros(outputs * rows), 0  # Jw
        for deltas, inputs in self.blocks:
            products = table.products if inputs is table.x else inputs.T @ inputs
            if inputs is self.blocks[len(loss.layers.shapes) - 1].inputs:  # an output's weights move that output alone
                for output in range(0, outputs * rows, rows):
                    self.gram[output : output + rows, output : output + rows] += products
            else:
                flat = deltas.swapaxes(0, 1).reshape(-1, outputs * rows)
                term = (flat.T @ flat).reshape(outputs, rows, outputs, rows)
                term *= products[:, None]
                self.gram += term.reshape(self.gram.shape)
            size = deltas.shape[1] * len(inputs)
            if loss.decay:
                sums = weights[at : at + size].reshape(-1, len(inputs)) @ inputs
                self.along_weights += (deltas * sums).sum(axis=1).ravel()
            at += size

    def step(self, damping: float) -> Array:
        """The step of `WeightSpace`, as −sw − Jᵀ(JJᵀ + αI)⁻¹(r − sJw), with α = λ + μ and s = λ/α."""
        alpha = self.loss.decay + damping
        shrink = self.loss.decay / alpha
        dual = _solve(self.gram, alpha, self.residuals - shrink * self.along_weights).reshape(
            -1, 1, self.loss.table.rows
        )
        return -shrink * self.weights - summed([Block((d * dual).sum(axis=0), inputs) for d, inputs in self.blocks])

    def assess(self) -> Assessment:
        root = _inverse_root(self.gram, self.loss.decay)
        left_out = self.residuals / (self.loss.decay * np.square(root).sum(axis=0))  # 1 − h = λ·diag((JJᵀ + λI)⁻¹)
        return Assessment(left_out, _complexity(root, self.loss.decay))

    def determined(self) -> tuple[Array, float]:
        """The counts of `WeightSpace`, from diag(Jᵀ(JJᵀ + λI)⁻¹J)."""
        root = _inverse_root(self.gram, self.loss.decay)
        inverse, (deltas, x) = root.T @ root, self.blocks[0]
        outputs, nodes, rows = deltas.shape
        flat = deltas.swapaxes(0, 1).reshape(nodes, -1)
        pairs = (flat.T @ flat * inverse).reshape(outputs, rows, outputs, rows).sum(axis=(0, 2))
        return np.vecdot(x @ pairs, x), float(len(inverse) - self.loss.decay * inverse.trace())


def linearise(loss: Loss, weights: Array) -> WeightSpace | RowSpace:
    """The cheaper form for the table's shape. Its methods raise LinAlgError where rounding makes them meaningless."""
    form = RowSpace if in_row_space(loss.table.y.size, len(weights)) else WeightSpace
    return form(loss, weights)


def in_row_space(residuals: int, weights: int) -> bool:
    return residuals < 1.5 * weights  # a little past the square case, since this form needs no J


def step_work(residuals: int, weights: int) -> float:
    """Roughly the multiplications in one step."""
    if in_row_space(residuals, weights):
        return residuals**3 / 6 + 60 * residuals**2
    return residuals * weights**2 / 2 + weights**3 / 6


def _derivatives(loss: Loss, weights: Array, table: Table) -> tuple[list[Block], Array]:
    """Each output's derivatives, with deltas of shape (outputs, nodes, rows); and the residuals."""
    run = loss.forward(weights, table)
    each_output = np.eye(len(table.y))[:, :, None].repeat(table.rows, axis=2)
    return loss.layers.backward(weights, run, each_output), (run.outputs - table.y).ravel()


def _cholesky(gram: Array, ridge: float) -> Array:
    """The lower triangle L with LLᵀ = gram + ridge·I. LAPACK is called directly: small fits make thousands of calls."""
    matrix = gram.copy()
    matrix.ravel()[:: len(matrix) + 1] += ridge
    factor, failed = scipy.linalg.lapack.dpotrf(matrix.T, lower=True, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The damping is too small for this matrix.")
    return factor


def _solve(gram: Array, ridge: float, vector: Array) -> Array:
    return scipy.linalg.lapack.dpotrs(_cholesky(gram, ridge), vector, lower=True)[0]


def _complexity(inverse_root: Array, decay: float) -> float:
    return -float(np.log(decay * inverse_root.diagonal() ** 2).sum())


def _inverse_root(gram: Array, ridge: float) -> Array:
    """R with RᵀR = (gram + ridge·I)⁻¹."""
    return scipy.linalg.lapack.dtrtri(_cholesky(gram, ridge), lower=True, overwrite_c=True)[0]
