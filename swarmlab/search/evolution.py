"""SciPy's differential evolution, a strong baseline, seen through the same objective as the other methods."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import scipy

from swarmlab.search.box import Array, Chance
from swarmlab.search.method import Method, Move, head_count
from swarmlab.search.objective import Objective
from swarmlab.settings import setting


class _Carried(BaseException):
    """Carries an error past SciPy, which would replace a ValueError with its own message, or obey a StopIteration."""


@dataclass(frozen=True, kw_only=True)
class DifferentialEvolution(Method):
    """`scipy.optimize.differential_evolution` (best/1/bin), with no early stop and no polishing."""

    title: ClassVar[str] = "Differential evolution"

    population: int = head_count(30, "Population", "How many points make one generation.", low=5)
    recombination: float = setting(
        0.7, float, "Recombination", "The chance that a variable comes from the mutant.", high=1, slider=(0, 1)
    )

    def run(self, objective: Objective, chance: Chance, start: Move, record: Callable[[Move], None]) -> None:
        box, known = objective.box, [start.values.copy()]  # SciPy first asks for the values of the start

        def evaluate(columns: Array) -> Array:
            try:
                with np.errstate(**callers_errors):
                    return known.pop() if known else objective(np.ascontiguousarray(columns.T))
            except Exception as error:
                raise _Carried(error) from None

        def report(intermediate_result: Any) -> None:
            record(Move(box.clip(intermediate_result.population), intermediate_result.population_energies.copy()))

        callers_errors: Any = np.geterr()
        try:
            with np.errstate(all="ignore"):  # its test for convergence, unused here, overflows on large values
                scipy.optimize.differential_evolution(
                    evaluate, list(zip(box.low, box.high, strict=True)), init=start.positions, rng=chance.rng,
                    recombination=self.recombination, maxiter=sys.maxsize, tol=0, atol=-1, polish=False,
                    updating="deferred", vectorized=True, callback=report,
                )  # fmt: skip
        except _Carried as carried:
            raise carried.args[0] from None

    @property
    def agents(self) -> int:
        return self.population

    @property
    def overhead(self) -> float:
        return 6e-6 * self.population + 5e-5
