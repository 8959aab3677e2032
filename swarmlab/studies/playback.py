"""A recorded fit measured at each of its frames. The test rows are only looked at here, after training."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmlab.networks.fitting import Fit
from swarmlab.search.box import Array
from swarmlab.studies.metrics import rms
from swarmlab.studies.recipe import Material

MEASURED_CELLS = 400_000  # of a larger table, evenly spaced rows stand for all in the loss curves
DRAWN_ROWS, GRID = 400, 200


@dataclass(frozen=True)
class Group:
    name: str
    errors: Array  # (frames,) RMSE over all outputs
    x: Array  # (drawn rows,) the first input
    actual: Array  # (drawn rows,) the first output; or the class's number, jittered
    predicted: Array  # (frames, drawn rows) the first output; or the right class's output less the largest other


@dataclass(frozen=True)
class Playback:
    searching: NDArray[np.bool_]  # (frames,) true for a frame of the search
    indices: Array  # (frames,) its iteration or epoch
    node_counts: Array  # (frames,)
    groups: list[Group]
    # With a single input:
    grid: Array | None
    curves: Array | None  # (frames, grid)
    nodes: Array | None  # (frames, most nodes, grid) what each node adds


def play_back(fit: Fit, material: Material) -> Playback:
    networks, groups = [frame.network for frame in fit.frames], []
    for name, X, rows in zip(("training", "test"), (material.X_train, material.X_test), material.split, strict=True):
        if not len(rows):
            continue
        stride = min(X.size // MEASURED_CELLS, len(X) // DRAWN_ROWS) + 1
        X, Y = X[::stride], material.Y(rows[::stride])
        drawn = slice(None, None, len(X) // DRAWN_ROWS + 1)
        measured = [(rms((outputs := network.predict(X)) - Y), outputs[drawn].copy()) for network in networks]
        errors, predicted = map(np.array, zip(*measured, strict=True))
        shown = _leads(Y[drawn], predicted) if material.classes else (Y[drawn, 0], predicted[..., 0].copy())
        groups.append(Group(name, errors, X[drawn, 0], *shown))
    counts = np.array([network.nodes for network in networks])
    grid = curves = nodes = None
    if material.X_train.shape[1] == 1 and not material.classes:
        grid = np.linspace(min(g.x.min() for g in groups), max(g.x.max() for g in groups), GRID)
        curves = np.array([network.predict(grid)[:, 0] for network in networks])
        nodes = np.zeros((len(networks), min(counts.max(), 50), GRID))
        for frame, network in zip(nodes, networks, strict=True):
            frame[: network.nodes] = network.node_outputs(grid).T[: len(frame)]
    stages = np.array([frame.stage == "search" for frame in fit.frames])
    return Playback(stages, np.array([frame.index for frame in fit.frames]), counts, groups, grid, curves, nodes)


def _leads(one_hot: Array, outputs: Array) -> tuple[Array, Array]:
    """A class that training never saw has no number, and is not drawn."""
    jitter = 0.7 * (np.arange(len(one_hot)) * 0.618034 % 1 - 0.5)
    numbers = np.where(one_hot.any(axis=1), one_hot.argmax(axis=1) + 1 + jitter, np.nan)
    leads = (outputs * one_hot).sum(axis=2) - np.where(one_hot, -np.inf, outputs).max(axis=2)
    return numbers, leads.clip(-1.25, 1.25)
