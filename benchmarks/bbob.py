"""Every method on the 24 BBOB functions, beside scikit-opt and SciPy. Name methods to run only those."""

import sys
from contextlib import suppress
from typing import Any
from unittest.mock import patch

import ioh
import numpy as np
import scipy.optimize
from joblib import Parallel, delayed
from report import table

import swarmlab
from swarmlab.search import METHODS
from swarmlab.search.objective import Finished

TARGETS = np.logspace(2, -8, 51)
BUDGETS = {2: 20_000, 10: 30_000}
INSTANCES = range(11, 26)  # each with its number as the seed


def run_peer(name: str, problem: Any, dim: int, seed: int) -> None:
    """A peer's own defaults, stopped at the budget."""

    def f(x: np.ndarray) -> float:
        if problem.state.evaluations >= BUDGETS[dim]:
            raise Finished
        return problem(np.clip(x, -5, 5))

    with suppress(Finished):
        if name == "scikit-opt AFSA":
            with patch("multiprocessing.set_start_method"):  # its import calls this, which fails in a worker
                from sko.AFSA import AFSA

            np.random.seed(seed)
            AFSA(f, n_dim=dim).run()
        else:
            scipy.optimize.differential_evolution(f, [(-5, 5)] * dim, rng=seed, tol=0, maxiter=10**6, polish=False)


def share_of_targets(name: str, function: int, dim: int, instance: int) -> float:
    problem = ioh.get_problem(function, instance, dim)
    if name in METHODS:
        swarmlab.minimize(problem, [(-5, 5)] * dim, name, instance, vectorized=True, max_evals=BUDGETS[dim])
    else:
        run_peer(name, problem, dim, instance)
    return float(np.mean(problem.state.current_best.y - problem.optimum.y <= TARGETS))


def score(name: str, dim: int) -> str:
    runs = (delayed(share_of_targets)(name, function, dim, i) for function in range(1, 25) for i in INSTANCES)
    return f"{np.mean(Parallel(n_jobs=-1)(runs)):.3f}"


if __name__ == "__main__":
    names = sys.argv[1:] or [*METHODS, "scikit-opt AFSA", "SciPy DE"]
    header = ["method", *(f"{dim}-D, {budget:,} evaluations" for dim, budget in BUDGETS.items())]
    table(header, ([name, *(score(name, dim) for dim in BUDGETS)] for name in names))
