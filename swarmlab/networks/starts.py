"""Starting weights. Each rule turns a point of the cube [−1, 1]ⁿ into a network.

A random start is a random point of the cube, and a search looks for a good one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmlab.networks.layers import DilatedLayers, Layers, away_from_zero, padded
from swarmlab.networks.loss import Table
from swarmlab.networks.settings import NetworkSettings
from swarmlab.search.box import Array

MOST_AXES = 12  # with more inputs, spread wavelets point along the table's leading principal axes
NARROWEST, WIDEST = 0.05, 1.0
SOLVING_DECAY = 1e-3  # keeps the output weights small when they are solved for


@dataclass
class Candidates:
    """A stack of networks."""

    matrices: list[Array]  # for each layer (candidates, nodes, inputs + 1)
    dilations: Array  # (candidates, nodes, 1): a wavelet's a, by which the first matrix is already divided
    counts: Array  # (candidates,) how many of the last hidden layer's nodes each uses


def full_layers(settings: NetworkSettings, inputs: int, outputs: int) -> Layers:
    return Layers((inputs, *settings.layer_sizes, outputs), settings.function, settings.output_bias)


def dimension(settings: NetworkSettings, inputs: int, outputs: int) -> int:
    """How many numbers make a candidate: its weights, then any dilations, then its node count if that is searched."""
    nodes = settings.layer_sizes[-1]
    if settings.init == "spread":
        return nodes * (min(inputs, MOST_AXES) + 2) + settings.searches_nodes
    dilations = nodes if isinstance(settings.hidden, int) else 0
    return full_layers(settings, inputs, outputs).n_weights + dilations + settings.searches_nodes


class Starts:
    """The starting rule of some settings, on one table."""

    def __init__(self, settings: NetworkSettings, table: Table, searched: bool) -> None:
        self.settings, self.table = settings, table
        self.counted = searched and settings.searches_nodes
        self.solves = settings.init == "spread" or (searched and settings.fitness == "solved")
        inputs, outputs = len(table.x) - 1, len(table.y)
        self.dim = dimension(settings, inputs, outputs)
        self.axes = _principal_axes(table.x[:-1]) if settings.init == "spread" and inputs > MOST_AXES else None
        self.x = table.x if self.axes is None else padded(self.axes @ table.x[:-1], MOST_AXES + 1)
        self.layers = full_layers(settings, len(self.x) - 1, outputs)
        if settings.init == "spread":
            self.mean, self.covariance = self.x[:-1].mean(axis=1), np.atleast_2d(np.cov(self.x[:-1], bias=True))

    def decode(self, points: Array) -> Candidates:
        settings, nodes = self.settings, self.layers.sizes[-2]
        dilations = np.ones((len(points), self.layers.sizes[1], 1))
        if settings.init == "spread":
            first, dilations = self._spread(points)
            matrices = [first, np.zeros((len(points), *self.layers.shapes[-1]))]
        else:
            *hidden, output = self.layers.matrices(points)
            matrices = [_hidden_rule(settings.init, matrix) for matrix in hidden]
            if settings.init == "scaled" and settings.scaling == "balanced":
                matrices[0] = hidden[0]  # this scaling has already divided by √inputs
            matrices.append(_output_rule(settings.init, output, nodes))
            if isinstance(settings.hidden, int):
                dilations = away_from_zero(points[:, self.layers.n_weights :][:, :nodes, None])
        matrices[:-1] = [matrix * settings.init_scale for matrix in matrices[:-1]]
        matrices[0] /= dilations
        return Candidates(matrices, dilations, self.counts(points))

    def counts(self, points: Array) -> Array:
        nodes = self.layers.sizes[-2]
        if not self.counted:
            return np.full(len(points), nodes)
        # Among many inputs an untrained node seldom points the right way, so the fitness would underrate it.
        fewest = min(len(self.table.x) - 1, (nodes + 1) // 2) if self.settings.init == "spread" else 1
        share = (points[:, -1] / self.settings.search_range + 1) / 2
        return np.floor(fewest + share * (nodes - fewest + 1)).clip(fewest, nodes)

    def errors(self, candidates: Candidates, solve: bool) -> Array:
        """Each candidate's mean squared error. With `solve`, its output layer is first set by least squares."""
        hidden, y = self.x, self.table.y
        for matrix, following in zip(candidates.matrices, candidates.matrices[1:], strict=False):
            sums: NDArray = (matrix @ hidden).astype(np.float32)  # precise enough here, and several times faster
            hidden = padded(self.layers.activation.value(sums), following.shape[-1])
        nodes = self.layers.sizes[-2]
        hidden[:, :nodes][np.arange(nodes) >= candidates.counts[:, None]] = 0
        if solve:
            gram = hidden @ hidden.mT + SOLVING_DECAY * np.eye(hidden.shape[1])
            candidates.matrices[-1][:] = np.linalg.solve(gram, hidden @ y.T).mT
        return np.square(candidates.matrices[-1] @ hidden - y).mean(axis=(1, 2))

    def network(self, point: Array) -> tuple[Layers, Array]:
        """The layers and the weights that a trainer starts from, without the unused nodes."""
        candidate = self.decode(point[None])
        if self.solves:
            self.errors(candidate, solve=True)
        matrices, count = [matrix[0] for matrix in candidate.matrices], int(candidate.counts[0])
        if self.axes is not None:
            matrices[0] = np.column_stack((matrices[0][:, :-1] @ self.axes, matrices[0][:, -1]))
        matrices[-2] = matrices[-2][:count]
        matrices[-1] = np.delete(matrices[-1], slice(count, self.layers.sizes[-2]), axis=1)
        sizes = (len(self.table.x) - 1, *map(len, matrices))
        kind = DilatedLayers if self.settings.trains_dilations else Layers
        if kind is DilatedLayers:
            dilations = candidate.dilations[0, :count]
            matrices = [matrices[0] * dilations, matrices[1], dilations]
        weights = np.concatenate([matrix.ravel() for matrix in matrices])
        return kind(sizes, self.settings.function, self.settings.output_bias), weights

    def _spread(self, points: Array) -> tuple[Array, Array]:
        """Each node's numbers are a direction, its place b along that direction, and the logarithm of its width a."""
        nodes, inputs = self.layers.sizes[1], len(self.mean)
        genes = points[:, : nodes * (inputs + 2)].reshape(len(points), nodes, inputs + 2)
        direction, place, width = genes[..., :-2], genes[..., -2:-1], genes[..., -1:].clip(-2, 2)
        if inputs == 1:
            direction = np.ones_like(direction)  # a wavelet's mirror image spans the same functions
        reach = np.sqrt(3 * np.vecdot(direction @ self.covariance, direction).clip(1e-4))[..., None]
        w = direction / reach  # so that evenly spread rows project onto [−1, 1]
        first = np.concatenate((w, -place - (w @ self.mean)[..., None]), axis=-1)
        return first, min(inputs, 4) * NARROWEST * (WIDEST / NARROWEST) ** ((width + 1) / 2)


def _hidden_rule(init: str, cube: Array) -> Array:
    nodes, inputs = cube.shape[-2], cube.shape[-1] - 1
    weights, biases = cube[..., :-1], cube[..., -1:]
    if init == "scaled":
        weights = weights / np.sqrt(inputs)
    elif init == "uniform":
        biases = (biases + 1) / 2
    elif init == "nguyen-widrow":  # the nodes' steep parts tile the inputs' range
        length = 0.7 * nodes ** (1 / inputs)
        weights, biases = (
            length * weights / np.linalg.norm(weights, axis=-1, keepdims=True).clip(1e-12),
            length * biases,
        )
    return np.concatenate((weights, biases), axis=-1)


def _output_rule(init: str, cube: Array, nodes: int) -> Array:
    if init == "uniform":
        return np.concatenate((cube[..., :nodes], (cube[..., nodes:] + 1) / 2), axis=-1)
    return cube.copy() if init == "symmetric" else cube / np.sqrt(nodes)


def _principal_axes(x: Array) -> Array:
    """(MOST_AXES, inputs): nearly the directions of greatest variance, by a few rounds of subspace iteration."""
    centred = x - x.mean(axis=1, keepdims=True)
    axes = np.random.default_rng(0).standard_normal((len(x), MOST_AXES))
    for _ in range(4):
        axes = np.linalg.qr(centred @ (centred.T @ axes)).Q
    return axes.T
