"""The wrapper through which every method sees the user's function. The rules common to all searches live here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from swarmlab.search.box import Array, Box


class Finished(Exception):
    """The run has used its iterations or its evaluations."""


@dataclass(frozen=True)
class Problem:
    """A function to minimise or maximise over a box."""

    f: Callable[[Any], Any]
    box: Box
    vectorized: bool
    maximize: bool

    def values(self, points: Array) -> Array:
        """f at each row of `points`. f gets a copy, so it may write to its argument."""
        raw = self.f(points.copy()) if self.vectorized else [self.f(point) for point in points.copy()]
        try:
            values = np.asarray(raw).astype(float, casting="same_kind")
            return values if values.shape == (len(points),) else values.reshape(len(points))
        except (TypeError, ValueError):
            wanted = f"one real number for each of its {len(points)} rows" if self.vectorized else "one real number"
            raise ValueError(
                f"The function must return {wanted}, but returned {raw if self.vectorized else raw[0]!r:.80}."
            ) from None


class Objective:
    """Evaluates points for a method: inside the box, counted, within the budget, and with smaller always better."""

    def __init__(self, problem: Problem, iterations: int | None, max_evals: int | None) -> None:
        self.problem = problem
        self.box = problem.box
        self.iterations = np.inf if iterations is None else iterations
        self.max_evals = np.inf if max_evals is None else max_evals
        self.nit = 0
        self.nfev = 0
        self.progress = 0.0  # the larger of the shares of iterations and of evaluations used
        self.best_x = self.box.low
        self.best_value = np.inf
        self._last_share = 0.0

    def __call__(self, points: Array) -> Array:
        """The values of (points, dim). NaN and ±infinity come back as +infinity, the worst."""
        count = len(points)
        if self.nfev + count > self.max_evals:
            self(points[: int(self.max_evals) - self.nfev])
            raise Finished
        if not count:
            return np.empty(0)
        points = self.box.clip(points)
        values = self.problem.values(points)
        self.nfev += count
        if self.problem.maximize:
            values = -values
        values[~np.isfinite(values)] = np.inf
        best = values.argmin()
        if values[best] < self.best_value or self.nfev == count:
            self.best_x, self.best_value = points[best], float(values[best])
        return values

    def finish_iteration(self) -> None:
        self.nit += 1
        progress = max(self.nit / self.iterations, self.nfev / self.max_evals)
        self.progress, self._last_share = progress, progress - self.progress

    def shrinkage(self, rate: float | None, overall: float) -> float:
        """What to multiply a length by after an iteration: `rate`, or else what leaves `overall` at the run's end."""
        return overall**self._last_share if rate is None else rate
