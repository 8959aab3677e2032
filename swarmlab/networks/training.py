"""The loop around a trainer that records it, reports on it and stops it."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from swarmlab.networks.focus import Focus
from swarmlab.networks.layers import Layers
from swarmlab.networks.linearised import step_work
from swarmlab.networks.loss import Loss, Table
from swarmlab.networks.settings import NetworkSettings
from swarmlab.networks.trainers import TRAINERS
from swarmlab.progress import Progress
from swarmlab.search.box import Array

DIVERGED = 1e6  # times the starting loss
PATIENCE = 3  # Levenberg–Marquardt has converged when this many epochs gain less than the tolerance
MOST_STEP_WORK = 2e8  # multiplications in a Levenberg–Marquardt step, past which L-BFGS takes over …
FEW_WEIGHTS = 500  # … unless the weights are this few, when the work is only in proportion to the rows
STAND_IN = 5  # L-BFGS iterations that count as one epoch when they stand in for Levenberg–Marquardt
REPORT_SECONDS = 0.03


class Pulse:
    """Passes the latest share and stage to `progress`, now and then. Cheap enough to call in any loop."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.share, self.stage, self._due = 0.0, "Starting", 0.0

    def __call__(self) -> None:
        if time.perf_counter() >= self._due:
            self.progress(self.share, self.stage)
            self._due = time.perf_counter() + REPORT_SECONDS

    def toward(self, until: float, part: float) -> float:
        """The share that lies `part` of the way from here to `until`."""
        return self.share + part * (until - self.share)

    def reach(self, share: float) -> None:
        self.share = min(max(self.share, share), 1.0)
        self()


@dataclass(frozen=True)
class Reel:
    """Evenly spaced stills from a run of unknown length. When it is full, every second one goes."""

    room: int
    stills: tuple[tuple[int, Array], ...] = ()
    stride: int = 1

    def add(self, index: int, still: Array) -> "Reel":
        if not self.room or index % self.stride:
            return self
        stills = (*self.stills, (index, still))
        if len(stills) > self.room:
            return Reel(self.room, stills[::2], 2 * self.stride)
        return Reel(self.room, stills, self.stride)


@dataclass(frozen=True)
class Path:
    """How far training has come from one start."""

    layers: Layers
    weights: Array
    reel: Reel = Reel(0)
    epochs: int = 0
    decay: float = 0.0
    loss: float = np.inf
    mse: float = np.inf
    diverged: bool = False
    focus: Focus | None = None  # the part that is trained, if not all of it alike

    @property
    def focused(self) -> Focus:
        """Its focus, or one on the whole network."""
        sizes = self.layers.sizes
        return self.focus or Focus(self.layers, np.arange(sizes[-2]), np.ones(sizes[0] + 1))

    def problem(self, table: Table, decay: float, pulse: Callable[[], None] = lambda: None) -> tuple[Loss, Array]:
        """The loss and the weights as a trainer sees them."""
        if self.focus is None:
            return Loss(self.layers, table, decay, pulse), self.weights
        return Loss(self.focus.layers, self.focus.table(table), decay, pulse), self.focus.narrow(self.weights)

    def whole(self, weights: Array) -> Array:
        """The network's weights, from a trainer's."""
        return weights if self.focus is None else self.focus.widen(weights)


@dataclass(frozen=True)
class Training:
    """What the trainings of one fit share."""

    settings: NetworkSettings
    rng: np.random.Generator
    pulse: Pulse

    def run(
        self, path: Path, table: Table, decay: float, epochs: int, *, goal: float, tolerance: float, until: float = 0
    ) -> Path:
        """`path` continued for at most `epochs`, with the best weights on the way. Progress moves on to `until`."""
        loss, best = path.problem(table, decay, self.pulse)
        trainer = trainer_for(self.settings.trainer, table.y.size, len(path.weights))
        least = loss(best)
        ceiling, recent = DIVERGED * (least + 1), deque([least], maxlen=PATIENCE + 1)
        reel, done, diverged, first_share = path.reel, 0, False, self.pulse.share
        if goal and loss.mse(best, least) <= goal:
            epochs = 0
        stride = 1 if trainer == self.settings.trainer else STAND_IN
        for weights, value in islice(
            TRAINERS[trainer](loss, best, self.settings, self.rng), 0, epochs * stride, stride
        ):
            done += 1
            if diverged := not value < ceiling:
                break
            reel = reel.add(path.epochs + done, path.whole(weights))
            self.pulse.reach(first_share + (until - first_share) * done / epochs)
            if goal and loss.mse(weights, value) <= goal:
                best, least = weights, value
                break
            if value < least:
                best, least = weights, value
            recent.append(value)
            if self.settings.trainer == "lm" and done >= PATIENCE and recent[0] - value < tolerance * value:
                break
        return replace(
            path, weights=path.whole(best), reel=reel, epochs=path.epochs + done, decay=decay,
            loss=least, mse=loss.mse(best, least), diverged=diverged,
        )  # fmt: skip


def trainer_for(chosen: str, residuals: int, weights: int) -> str:
    """The chosen trainer, or L-BFGS where rows and weights are both too many for Levenberg–Marquardt."""
    too_large = weights > FEW_WEIGHTS and step_work(residuals, weights) > MOST_STEP_WORK
    return "lbfgs" if chosen == "lm" and too_large else chosen
