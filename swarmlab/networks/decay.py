"""Choosing the weight decay from the training rows: walk down a ladder of decays, and score the network at each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from swarmlab.networks.linearised import linearise
from swarmlab.networks.loss import Loss, Table
from swarmlab.networks.training import Path, Training
from swarmlab.search.box import Array

LADDER = tuple(10 ** (-k / 2) for k in range(-1, 19))  # 3, 1, 0.3, … 1e-9
TOLERANCE = 1e-3
WORSE_RUNGS = 3  # a walk ends after this many rungs that do not beat its best …
UNEXPLAINED = 0.7  # … or twice as many, while its best leaves this share of the target's variance
CLASS_NOISE = 0.05  # the least share of a two-valued target's variance that counts as noise
SHAKE = 0.3  # of the size of scaled starting weights


class Walk(NamedTuple):
    decays: Sequence[float]
    epochs: int  # at each rung, at most
    shaken: bool


class Rung(NamedTuple):
    score: float
    path: Path


def choose_decay(training: Training, start: Path, table: Table, until: float) -> Path:
    """The network that scores best on two walks from `start`, both by Levenberg–Marquardt.

    The smooth walk begins at a strong decay, which suits noisy rows but erases most of what a search found. The
    detailed walk begins at a decay that is weak enough to keep it.
    """
    settings = training.settings
    if settings.trainer != "lm":  # the user's epochs are meant for the user's trainer
        training = replace(training, settings=replace(settings, trainer="lm", epochs=type(settings).epochs))
    # The decay for which the start would be a likely outcome: its noise over the variance of its weights.
    likely = Loss(start.layers, table, 0)(start.weights) / table.y.size / np.mean(start.weights**2)
    smooth = Walk(LADDER, epochs=30, shaken=True)
    detailed = Walk([decay for decay in LADDER if decay <= np.clip(likely, 1e-7, 1e-3)][::2], epochs=60, shaken=False)
    rungs = _climb_down(training, start, table, smooth, training.pulse.toward(until, 0.6))
    rungs += _climb_down(training, start, table, detailed, until)
    return min(rungs, key=lambda rung: rung.score).path


def score(training: Training, path: Path, table: Table) -> float:
    """How well a network should do on new rows; smaller is better. It blends two estimates from the linearised network.

    The leave-one-out error alone errs toward too little decay, because the hidden nodes have already bent toward the
    row that is left out. MacKay's evidence charges for that freedom, and alone errs toward too much. Outputs that err
    together repeat one piece of evidence, and are counted as one.
    """
    loss, weights = path.problem(table, path.decay, training.pulse)
    try:
        left_out, complexity = linearise(loss, weights).assess()
    except np.linalg.LinAlgError:
        return np.inf
    independent = table.rows * independent_outputs(left_out.reshape(table.y.shape))
    floor = least_noise(table)
    by_evidence = (loss(weights) / table.y.size + floor) * np.exp(complexity / independent)  # ∝ evidence^(−2/n)
    by_leaving_out = np.mean(np.abs(left_out)) ** 2 + floor  # unsquared, so that no one far row decides
    blend = float(by_leaving_out ** (1 / 3) * by_evidence ** (2 / 3))
    return blend if np.isfinite(blend) else np.inf


def least_noise(table: Table) -> float:
    """The noise variance to assume for targets that take only a few values, such as classes; 0 for any other.

    Saturated nodes can hit such values exactly even where the classes overlap, so a perfect fit proves little.
    """
    levels = np.array([len(np.unique(target)) for target in table.y])
    if levels.max() ** 2 >= table.rows:
        return 0.0
    return float(np.mean(CLASS_NOISE * table.y.var(axis=1) / np.maximum(levels - 1, 1) ** 2))


def independent_outputs(residuals: Array) -> float:
    """How many outputs the residuals (outputs, rows) are worth: all if they are unrelated, 1 if they move as one."""
    products = residuals @ residuals.T
    return products.trace() ** 2 / np.square(products).sum() if products.any() else len(products)


def _climb_down(training: Training, path: Path, table: Table, walk: Walk, until: float) -> list[Rung]:
    """Train at each decay in turn, each time from the weights of the last."""
    most, goal = training.settings.epochs, training.settings.goal
    each = min(walk.epochs, max(most // 6, 1))  # a small allowance of epochs must still reach several rungs
    rungs: list[Rung] = []
    for number, decay in enumerate(walk.decays):
        if rungs and walk.shaken and min(each, most - path.epochs) == walk.epochs:
            path = replace(path, weights=_shaken(path, training.rng))
        share = training.pulse.toward(until, 1 / min(len(walk.decays) - number, 6))
        path = training.run(
            path, table, decay, min(each, most - path.epochs), goal=goal, tolerance=TOLERANCE, until=share
        )
        rungs.append(Rung(score(training, path, table), path))
        best = int(np.argmin([rung.score for rung in rungs]))
        patience = WORSE_RUNGS * (2 if rungs[best].path.mse > UNEXPLAINED * table.y.var(axis=1).mean() else 1)
        if number - best >= patience or path.epochs >= most or path.mse <= goal:
            break
    return rungs


def _shaken(path: Path, rng: np.random.Generator) -> Array:
    """A strong decay leaves nodes at zero or equal to each other, where no gradient would ever part them."""
    shapes = path.layers.shapes
    noise = np.concatenate([rng.normal(0, SHAKE / np.sqrt(inputs), nodes * inputs) for nodes, inputs in shapes])
    return path.weights + np.pad(noise, (0, len(path.weights) - len(noise)))  # dilations stay
