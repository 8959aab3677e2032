"""`minimize` and `maximize`: the loop around a method that records it, reports on it and stops it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from swarmlab.search.box import Box, Chance
from swarmlab.search.catalogue import method_named
from swarmlab.search.method import DEFAULT_ITERATIONS, Method, Move
from swarmlab.search.objective import Finished, Objective, Problem
from swarmlab.search.trace import Recorder, Result
from swarmlab.settings import Spec

_SEED = Spec(int, "Seed", "", optional=True)
_BUDGET = Spec(int, "Evaluations", "", low=1, optional=True)


class NothingFound(ValueError):
    """The function was undefined at every point that the search tried."""

    def __init__(self, nfev: int) -> None:
        super().__init__(nfev)
        self.nfev = nfev

    def __str__(self) -> str:
        return (
            f"The function gave no finite value at any of the {self.nfev:,} points that were tried. "
            "Check the function, or choose bounds or a start where it is defined."
        )


def minimize(
    f: Callable[[Any], Any],
    bounds: ArrayLike,
    method: Method | str,
    seed: int | None = 0,
    x0: ArrayLike | None = None,
    vectorized: bool = False,
    max_evals: int | None = None,
    *,
    callback: Callable[[Objective], None] | None = None,
    keep_positions: bool = True,
    _maximize: bool = False,
) -> Result:
    """Search for the smallest value of `f` within `bounds`, one (low, high) pair for each variable.

    `f` takes one point or, with `vectorized=True`, an array (points, dim). `method` is a settings object, such as
    `BAS(eta=0.9)`, or a name. A run lasts 100 iterations or, given `max_evals` and no `iterations`, its budget.

    `callback` is called at the start and after each iteration, and may read `nit`, `nfev`, `progress`, `best_x` and
    `best_value` (negated when maximising) from its argument. `keep_positions=False` keeps only the convergence curve.
    """
    began = time.perf_counter()
    method = method_named(method)
    problem = Problem(f, Box(bounds), vectorized, _maximize)
    max_evals = _BUDGET.check("max_evals", max_evals)
    iterations = DEFAULT_ITERATIONS if method.iterations is None and max_evals is None else method.iterations
    objective = Objective(problem, iterations, max_evals)
    chance = Chance(problem.box, _SEED.check("seed", seed))
    recorder = Recorder(objective, method.agents, keep_positions)

    def record(move: Move) -> None:
        if move is not start:
            objective.finish_iteration()
        recorder.add(move)
        if callback:
            callback(objective)
        if objective.nit >= objective.iterations or objective.nfev >= objective.max_evals:
            raise Finished

    positions = method.start(chance, None if x0 is None else problem.box.point(x0))
    start = Move(positions, np.full(len(positions), np.inf))
    with suppress(Finished):  # a budget smaller than the school
        start.values = objective(positions)
    with suppress(Finished):
        record(start)
        method.run(objective, chance, start, record)

    if objective.best_value == np.inf:
        raise NothingFound(objective.nfev)
    trace = recorder.trace()
    seconds = time.perf_counter() - began
    return Result(
        objective.best_x.copy(), float(trace.best[-1]), objective.nfev, objective.nit, method, trace, seconds, problem
    )


def maximize(f: Callable[[Any], Any], bounds: ArrayLike, method: Method | str, *args: Any, **options: Any) -> Result:
    """Search for the largest value of `f`. It takes the arguments of `minimize`."""
    return minimize(f, bounds, method, *args, **options, _maximize=True)
