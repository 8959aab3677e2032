"""Choosing the weight decay from the training rows, by the linearised leave-one-out error."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from swarmlab.networks.linearised import linearise
from swarmlab.networks.loss import Loss, Table
from swarmlab.networks.settings import WNN
from swarmlab.networks.training import LBFGS_EPOCHS, Path, Training, trainer_for

LADDER = tuple(10 ** (-k / 2) for k in range(17))  # 1, 0.3, 0.1, … 1e-8
RUNG_EPOCHS = 20
RUNG_TOLERANCE = 3e-3
WORSE_RUNGS = 3  # a walk ends after this many rungs that do not beat its best


class Rung(NamedTuple):
    path: Path
    score: float  # the mean squared leave-one-out error
    spread: float  # its standard error


def choose_decay(training: Training, start: Path, table: Table, until: float) -> Path:
    """The network trained by Levenberg–Marquardt at the decay that scores best."""
    settings = training.settings
    training = replace(training, settings=replace(settings, trainer="lm"))
    routes = [LADDER, LADDER[6::2]] if isinstance(settings, WNN) else [LADDER]
    picks = []
    for number, route in enumerate(routes):
        share = training.pulse.share + (until - training.pulse.share) / (len(routes) - number)
        rungs = _walk(training, start, table, route, settings.epochs if settings.trainer == "lm" else 500, share)
        best = min(rungs, key=lambda rung: rung.score)
        picks.append(next(rung for rung in rungs if rung.score <= best.score + best.spread))
    return min(picks, key=lambda rung: rung.score).path


def scored(training: Training, path: Path, table: Table) -> Rung:
    try:
        errors = linearise(Loss(path.layers, table, path.decay, training.pulse), path.weights).left_out() ** 2
    except np.linalg.LinAlgError:
        return Rung(path, np.inf, 0)
    if not np.isfinite(spread := errors.std() / np.sqrt(table.rows)):
        return Rung(path, np.inf, 0)
    return Rung(path, errors.mean(), spread)


def _walk(
    training: Training, path: Path, table: Table, decays: tuple[float, ...], epochs: int, until: float
) -> list[Rung]:
    """Train at each decay in turn, each time from the weights of the last."""
    each = RUNG_EPOCHS * (1 if trainer_for("lm", table.y.size, len(path.weights)) == "lm" else LBFGS_EPOCHS)
    each = min(each, max(epochs // len(decays), 1))
    rungs: list[Rung] = []
    for share, decay in zip(np.linspace(training.pulse.share, until, len(decays) + 1)[1:], decays, strict=True):
        path = training.run(
            path, table, decay, min(each, epochs - path.epochs),
            goal=training.settings.goal, tolerance=RUNG_TOLERANCE, until=share,
        )  # fmt: skip
        rungs.append(scored(training, path, table))
        since_best = len(rungs) - 1 - np.argmin([rung.score for rung in rungs])
        if since_best >= WORSE_RUNGS or path.epochs >= epochs or path.mse <= training.settings.goal:
            break
    return rungs
