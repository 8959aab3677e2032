"""What the trainers minimise: Σr² + λ‖w‖² over a scaled table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from swarmlab.networks.layers import Layers, Pass, summed
from swarmlab.search.box import Array

BLOCK = 500_000  # numbers in a working array; long tables go through in blocks of rows that stay near this


@dataclass(frozen=True)
class Table:
    """Scaled training rows, one to a column."""

    x: Array  # (inputs + 1, rows); the last input is 1
    y: Array  # (outputs, rows)

    @property
    def rows(self) -> int:
        return self.y.shape[1]

    @cached_property
    def products(self) -> Array:
        """(rows, rows): the inner products of the rows' inputs."""
        return self.x.T @ self.x

    def blocks(self, width: int) -> list["Table"]:
        """The table in parts, for work that takes `width` numbers a row."""
        step = max(BLOCK // width, 32)
        if step >= self.rows:
            return [self]
        return [Table(self.x[:, at : at + step], self.y[:, at : at + step]) for at in range(0, self.rows, step)]


class Loss:
    """The penalised error of some layers on a table. `pulse` is called often, so that long work can be stopped."""

    def __init__(self, layers: Layers, table: Table, decay: float, pulse: Callable[[], None] = lambda: None) -> None:
        self.layers, self.table, self.decay, self.pulse = layers, table, decay, pulse
        self._blocks = table.blocks(sum(layers.sizes[1:]))
        self._last: tuple[Array, Table, Pass] | None = None

    def forward(self, weights: Array, table: Table) -> Pass:
        """The forward pass. The last is remembered, as derivatives are mostly wanted where a step has just landed."""
        if self._last is None or self._last[0] is not weights or self._last[1] is not table:
            self.pulse()
            self._last = weights, table, self.layers.forward(weights, table.x)
        return self._last[2]

    def __call__(self, weights: Array) -> float:
        return self.penalty(weights) + sum(float(np.vdot(errors, errors)) for _, errors in self._errors(weights))

    def with_gradient(self, weights: Array) -> tuple[float, Array]:
        value, half_gradient = self.penalty(weights), self.decay * weights
        for run, errors in self._errors(weights):
            value += float(np.vdot(errors, errors))
            half_gradient += summed(self.layers.backward(weights, run, errors))
        return value, 2 * half_gradient

    def record_gradient(self, weights: Array, row: int) -> Array:
        """The gradient of one row's share of the loss."""
        self.pulse()
        run = self.layers.forward(weights, self.table.x[:, row, None])
        errors = run.outputs - self.table.y[:, row, None]
        return 2 * (summed(self.layers.backward(weights, run, errors)) + self.decay / self.table.rows * weights)

    def penalty(self, weights: Array) -> float:
        return self.decay * float(weights @ weights) if self.decay else 0.0

    def mse(self, weights: Array, value: float) -> float:
        """The mean squared error, given the loss at `weights`."""
        return max(value - self.penalty(weights), 0.0) / self.table.y.size

    def _errors(self, weights: Array) -> Iterator[tuple[Pass, Array]]:
        for block in self._blocks:
            run = self.forward(weights, block)
            yield run, run.outputs - block.y
