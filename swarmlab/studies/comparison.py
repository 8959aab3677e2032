"""Methods compared over many seeds, with the same budget of evaluations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from swarmlab.landscapes import Landscape, landscape
from swarmlab.search import Method, method_named
from swarmlab.search.box import Array
from swarmlab.settings import SEED
from swarmlab.studies.reliability import Goal
from swarmlab.studies.statistics import rank_verdict
from swarmlab.studies.study import BUDGET, Runner, check_size
from swarmlab.studies.trials import SearchTrial

SOLVED = 1e-8  # gaps to a known optimum below this are ties: the digits beyond say nothing about a method


@dataclass(frozen=True)
class Comparison:
    land: Landscape
    runs: pd.DataFrame  # one row a run, with all that is needed to run it again
    curve_at: Array | None  # the evaluations at which the column `curve` holds the best value so far

    @cached_property
    def goal(self) -> Goal:
        return Goal.of(self.land, self.runs["fun"].to_numpy())

    def by_method(self, column: str = "fun") -> dict[str, Array]:
        return {label: np.array(values.tolist()) for label, values in self.runs.groupby("method", sort=False)[column]}

    def summary(self) -> pd.DataFrame:
        """The table that papers print, and the share of runs that found the optimum."""
        rows = {}
        for label, values in self.by_method().items():
            ordered = np.sort(values)[:: -1 if self.land.maximize else 1]
            with np.errstate(invalid="ignore", over="ignore"):
                rows[label] = {
                    "best": ordered[0],
                    "median": np.median(values),
                    "mean": values.mean(),
                    "standard deviation": values.std(ddof=1) if len(values) > 1 else np.nan,
                    "worst": ordered[-1],
                    "success rate": self.goal.reached(self.land, values).mean(),
                }
        return pd.DataFrame(rows).T.rename_axis("method").reset_index()

    def verdict(self) -> str:
        floor = SOLVED if self.goal.known else SOLVED * self.goal.tolerance
        gaps = {label: self.land.gaps(values, self.goal.best) for label, values in self.by_method().items()}
        return rank_verdict({label: np.maximum(values, floor) for label, values in gaps.items()})


def run_comparison(
    methods: Mapping[str, Method | str],
    land: Landscape,
    seeds: Iterable[int],
    max_evals: int | None,
    runner: Runner,
    curves: bool = False,
) -> Comparison:
    seeds = [SEED.check("seed", seed) for seed in seeds]
    max_evals = None if max_evals is None else BUDGET.check("max_evals", max_evals)
    check_size(len(methods) * len(seeds))
    curve_at = np.unique(np.geomspace(1, max_evals, 120).round()) if curves and max_evals else None
    settings = {label: method_named(method) for label, method in methods.items()}
    trials = [
        SearchTrial(land, label, method, seed, max_evals, curve_at)
        for label, method in settings.items()
        for seed in seeds
    ]
    return Comparison(land, runner(trials), curve_at)


def compare(
    methods: Mapping[str, Method | str],
    land: Landscape | str,
    seeds: Iterable[int] | int = range(30),
    max_evals: int | None = 2000,
    n_jobs: int = 1,
) -> pd.DataFrame:
    """One row a run: method (its label), seed, fun, nfev.

    A row is `minimize(land, land.bounds, method, seed, vectorized=True, max_evals=max_evals)`, whatever `n_jobs` is.
    """
    if not isinstance(methods, Mapping):
        raise ValueError('methods must map labels to methods, as in {"beetle": BAS(), "fish": AFSA()}.')
    land = land if isinstance(land, Landscape) else landscape(land)
    seeds = range(seeds) if isinstance(seeds, int) else seeds
    return run_comparison(methods, land, seeds, max_evals, Runner(n_jobs)).runs[["method", "seed", "fun", "nfev"]]
