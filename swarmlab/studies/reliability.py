"""How one setting does over many seeds."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmlab.landscapes import Landscape
from swarmlab.progress import Progress, part, silent
from swarmlab.search import Method
from swarmlab.search.box import Array
from swarmlab.search.method import DEFAULT_ITERATIONS
from swarmlab.search.run import NothingFound


@dataclass(frozen=True)
class Goal:
    """What counts as having found the optimum."""

    best: float
    tolerance: float
    known: bool  # if not, `best` is the best value that any run or a grid found

    @classmethod
    def of(cls, land: Landscape, found: Array) -> "Goal":
        if land.best is not None and land.tolerance is not None:
            return cls(land.best, land.tolerance, True)
        points = np.random.default_rng(0).uniform(land.box.low, land.box.high, (40_000 // land.dim + 1, land.dim))
        sampled = land(points)
        values = np.concatenate((sampled, found))
        values = values[np.isfinite(values)]
        if not len(values):
            raise NothingFound(len(points))
        best = float(values.max() if land.maximize else values.min())
        return cls(best, float(f"{abs(np.median(values) - best) / 1000:.1g}"), False)

    def reached(self, land: Landscape, values: Array) -> NDArray[np.bool_]:
        return land.gaps(values, self.best) <= self.tolerance

    def words(self, land: Landscape) -> str:
        target = f"the {land.extreme}" if self.known else f"the best value seen, {self.best:.6g}"
        return f"within {self.tolerance:g} of {target}"


@dataclass(frozen=True)
class Reliability:
    curves: Array  # (seeds, iterations + 1) the best value so far
    goal: Goal
    successes: int


def reliability(
    land: Landscape,
    method: Method,
    x0: tuple[float, ...] | None = None,
    seeds: int = 30,
    seconds: float = np.inf,
    progress: Progress = silent,
) -> Reliability:
    """Runs seeds 0, 1, …, and stops early, with fewer, once `seconds` have passed."""
    deadline, curves = time.perf_counter() + seconds, []
    for seed in range(seeds):
        watch = part(progress, seed / seeds, (seed + 1) / seeds)
        try:
            curves.append(land.search(method, seed, watch, x0=x0, keep_positions=False).trace.best)
        except NothingFound:
            curves.append(np.full((method.iterations or DEFAULT_ITERATIONS) + 1, land.worst))
        if time.perf_counter() > deadline:
            break
    finals = np.array(curves)[:, -1]
    goal = Goal.of(land, finals)
    return Reliability(np.array(curves), goal, int(goal.reached(land, finals).sum()))
