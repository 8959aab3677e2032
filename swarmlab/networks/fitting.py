"""Search, then train: from a table and settings to a fitted network."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from swarmlab.networks.cost import check_memory, estimated_seconds, final_epochs, refines, sample_rows
from swarmlab.networks.decay import choose_decay, score
from swarmlab.networks.layers import padded
from swarmlab.networks.loss import Table
from swarmlab.networks.network import Network, as_columns
from swarmlab.networks.refining import refine
from swarmlab.networks.scaling import Scaling
from swarmlab.networks.searching import Found, explicit_search, find_start, fitness_label, search_box
from swarmlab.networks.settings import WNN, NetworkSettings
from swarmlab.networks.starts import Starts, full_layers
from swarmlab.networks.threads import one_blas_thread
from swarmlab.networks.training import Path, Pulse, Reel, Training, trainer_for
from swarmlab.progress import Progress, silent
from swarmlab.search import Method, method_named
from swarmlab.search.box import Array
from swarmlab.settings import SEED, Spec

__all__ = ["Fit", "Frame", "Network", "estimated_seconds", "explicit_search", "fit_network", "search_box"]

SEARCH_FRAMES, TRAINING_FRAMES = 60, 100
FRAME_WEIGHTS = 1_000_000  # the most weights in the frames of one stage
FIXED_TOLERANCE, FINAL_TOLERANCE = 1e-6, 1e-3  # of training at a given decay, and of finishing at a chosen one


@dataclass(frozen=True)
class Frame:
    stage: Literal["search", "training"]
    index: int  # the iteration or the epoch
    network: Network


@dataclass(frozen=True)
class Fit:
    network: Network
    search_curve: Array | None  # (iterations + 1,) the best fitness so far
    search_evals: int  # in all
    fitness_label: str
    node_counts: NDArray[np.int64] | None  # (iterations + 1,) of the best candidate, for a searched wavelet network
    epochs: int  # on the path that led to the network
    weight_decay: float
    diverged: bool
    notes: list[str]
    frames: list[Frame] = field(repr=False)  # empty unless recorded


@dataclass(frozen=True)
class Rows:
    """The scaled training rows."""

    every: Table
    sample: Table  # for the search and the choice of decay
    repetition: float  # how many times the average row occurs

    @property
    def complete(self) -> bool:
        """Whether the sample holds every distinct row."""
        return self.sample.rows == round(self.every.rows / self.repetition)


def fit_network(
    X: ArrayLike,
    Y: ArrayLike,
    settings: NetworkSettings,
    search: Method | str | None,
    seed: int = 0,
    *,
    progress: Progress = silent,
    record: bool = False,
    restarts: int = 0,
) -> Fit:
    """Fit a network to the training rows X (rows, inputs) and Y (rows, outputs).

    `record` keeps frames to play back. Without a search, `restarts` makes that many random starts and keeps the best.
    """
    X, Y = as_columns(X, "X"), as_columns(Y, "Y")
    if len(X) != len(Y) or not len(X):
        raise ValueError(f"X and Y must have the same number of rows, at least one; they have {len(X)} and {len(Y)}.")
    restarts = Spec(int, "", "").check("restarts", restarts)
    if search is not None and restarts:
        raise ValueError("Restarts take the place of a search, so they need search=None.")
    search = None if search is None else method_named(search)
    shape = X.shape[1], Y.shape[1]
    check_memory(settings, search, len(X), *shape)
    training = Training(settings, np.random.default_rng(SEED.check("seed", seed)), Pulse(progress))
    room = max(FRAME_WEIGHTS // full_layers(settings, *shape).n_weights, 4) if record else 0
    reel, found = Reel(min(room, TRAINING_FRAMES)), None

    with one_blas_thread(), np.errstate(all="ignore"):  # overflow is how a trainer diverges, and is reported as that
        training.pulse()
        scalings = Scaling.of(X, settings.scaling), Scaling.of(Y, settings.scaling, target=True)
        table = Table(padded(scalings[0].apply(X).T, shape[0] + 1), scalings[1].apply(Y).T.copy())
        rows = _sampled(table, sample_rows(settings, *shape), training)
        starts = Starts(settings, rows.sample, searched=search is not None)
        if search is not None:
            training.pulse.stage = "Searching"
            share = 1 - estimated_seconds(settings, None, len(X), *shape) / estimated_seconds(
                settings, search, len(X), *shape
            )
            search = explicit_search(settings, search, *shape)
            found = find_start(starts, training, search, Reel(min(room, SEARCH_FRAMES)), until=share)
            path = _train(training, starts, found.point, rows, reel, until=1)
        elif restarts:
            path = _best_restart(training, starts, rows, reel, restarts)
        else:
            path = _train(training, starts, training.rng.uniform(-1, 1, starts.dim), rows, reel, until=1)

        in_units = partial(Network.of, input_scaling=scalings[0], output_scaling=scalings[1])
        network, frames = in_units(path.layers, path.weights), []
        if record and found:
            stills = dict(found.reel.stills) | {len(found.curve) - 1: found.point}
            frames += [Frame("search", index, in_units(*starts.network(point))) for index, point in stills.items()]
        if record:
            stills = dict(path.reel.stills) | {path.epochs: path.weights}
            frames += [Frame("training", index, in_units(path.layers, weights)) for index, weights in stills.items()]
    progress(1.0, "Done")
    return Fit(
        network=network,
        search_curve=found.curve if found else None,
        search_evals=found.evals if found else 0,
        fitness_label=fitness_label(settings),
        node_counts=np.array(found.counts) if found and isinstance(settings, WNN) else None,
        epochs=path.epochs,
        weight_decay=path.decay,
        diverged=path.diverged,
        notes=_notes(settings, rows, path, found),
        frames=frames,
    )


def _sampled(table: Table, most: int, training: Training) -> Rows:
    """The sample holds no row twice: a row whose twin stays behind has not been left out."""
    fingerprints = np.zeros(table.rows)
    for column, factor in zip(
        (*table.x, *table.y), np.random.default_rng(0).random(len(table.x) + len(table.y)), strict=True
    ):
        fingerprints += factor * column
    chosen = np.sort(np.unique(fingerprints, return_index=True)[1])
    repetition = table.rows / len(chosen)
    if len(chosen) > most:
        chosen = training.rng.choice(chosen, most, replace=False)
    if len(chosen) == table.rows:
        return Rows(table, table, 1.0)
    return Rows(table, Table(table.x.take(chosen, axis=1), table.y.take(chosen, axis=1)), repetition)


def _train(training: Training, starts: Starts, point: Array, rows: Rows, reel: Reel, until: float) -> Path:
    settings, pulse = training.settings, training.pulse
    layers, weights = starts.network(point)
    path = Path(layers, weights, reel.add(0, weights))
    decay, epochs, tolerance = settings.weight_decay, settings.epochs, FIXED_TOLERANCE
    if decay is None:
        pulse.stage = "Choosing the weight decay"
        share = 0.6 * rows.sample.rows / rows.every.rows if settings.trainer == "lm" else 0.3
        chosen = choose_decay(training, path, rows.sample, pulse.toward(until, max(share, 0.2)))
        if refines(settings) and rows.complete:  # a sample would silence nodes that all the rows can afford
            chosen = refine(training, chosen, rows.sample, pulse.toward(until, 0.8))
        decay = chosen.decay * rows.repetition
        if settings.trainer == "lm":  # any other trainer starts afresh, so that its curve is its own
            path, epochs, tolerance = (
                chosen,
                min(epochs - chosen.epochs, final_epochs(rows.every.rows)),
                FINAL_TOLERANCE,
            )
    pulse.stage = "Training"
    return training.run(path, rows.every, decay, epochs, goal=settings.goal, tolerance=tolerance, until=until)


def _best_restart(training: Training, starts: Starts, rows: Rows, reel: Reel, count: int) -> Path:
    def merit(path: Path) -> float:
        return score(training, path, rows.sample) if training.settings.weight_decay is None else path.loss

    points = (training.rng.uniform(-1, 1, starts.dim) for _ in range(count))
    return min((_train(training, starts, x, rows, reel, (i + 1) / count) for i, x in enumerate(points)), key=merit)


def _notes(settings: NetworkSettings, rows: Rows, path: Path, found: Found | None) -> list[str]:
    notes = []
    if path.diverged:
        notes.append(
            f"Training diverged at epoch {path.epochs:,}, so the best weights before that were kept. "
            "Lower the learning rate or the momentum."
        )
    if found and found.all_reached_goal:
        notes.append(
            f"All {found.evals:,} candidates trained to the goal of {settings.fitness_goal:g}, "
            "so their fitness differed only by chance and could not guide the search."
        )
    if trainer_for(settings.trainer, rows.every.y.size, len(path.weights)) != settings.trainer:
        notes.append(
            f"{rows.every.rows:,} rows and {len(path.weights):,} weights are too many for Levenberg–Marquardt, "
            "so L-BFGS trained the network."
        )
    stages = ["the search"] * bool(found) + ["the choice of weight decay"] * (settings.weight_decay is None)
    if stages and not rows.complete:
        notes.append(
            f"A random {rows.sample.rows:,} of the {rows.every.rows:,} training rows served for "
            f"{' and '.join(stages)}. The last training used them all."
        )
    return notes
