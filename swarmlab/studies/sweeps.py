"""One or two settings over a grid, with the winning cell measured again on fresh seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from swarmlab.landscapes import Landscape
from swarmlab.search import Method
from swarmlab.search.box import Array
from swarmlab.settings import Settings, as_text
from swarmlab.studies.reliability import Goal
from swarmlab.studies.study import Runner, check_size
from swarmlab.studies.trials import SearchTrial

Grid = Mapping[str, Sequence[Any]]
S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Sweep:
    grid: Grid
    measure: str  # what a score is
    scores: Array  # one for each cell, in the order of `cells`; smaller is better
    fresh_score: float  # of the best cell, on what it was not chosen on
    fresh: str  # what that was
    runs: pd.DataFrame

    @property
    def best(self) -> int:
        return int(self.scores.argmin())

    def summary(self) -> pd.DataFrame:
        rows = [{name: as_text(value) for name, value in cell.items()} for cell in cells(self.grid)]
        return pd.DataFrame(rows).assign(**{self.measure: self.scores})

    def verdict(self) -> str:
        return (
            f"The best cell is {cell_label(cells(self.grid)[self.best])}, with a {self.measure} of "
            f"{self.scores[self.best]:.3g}. The best of many is partly luck, so the figure to quote is the one "
            f"from {self.fresh}: {self.fresh_score:.3g}."
        )


def cells(grid: Grid) -> list[dict[str, Any]]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def cell_label(cell: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {as_text(value)}" for name, value in cell.items())


def parse_values(settings: Settings, name: str, text: str) -> list[Any]:
    """The typed values of one setting: "0.8, 0.9, 0.95"."""
    return [settings.spec(name).parse(name, piece) for piece in text.split(",")]


def varied(settings: S, grid: Grid, repeats: int) -> dict[str, S]:
    """The settings of each cell, by its label."""
    if len(grid) not in (1, 2):
        raise ValueError(f"A sweep varies one or two settings, not {len(grid)}.")
    for name, values in grid.items():
        settings.spec(name)
        if len(set(values)) < len(values):
            raise ValueError(f"The values of {name} repeat.")
    check_size(prod(map(len, grid.values())) * repeats)
    return {cell_label(cell): replace(settings, **cell) for cell in cells(grid)}


def sweep(
    method: Method,
    land: Landscape,
    grid: Grid,
    seeds: Sequence[int] = range(20),
    max_evals: int | None = None,
    runner: Runner | None = None,
) -> Sweep:
    """Each cell's median gap to the optimum over `seeds`. As many again, that follow them, measure the winner."""
    runner, methods = runner or Runner(), varied(method, grid, len(seeds))
    runs = runner(
        [SearchTrial(land, label, each, seed, max_evals) for label, each in methods.items() for seed in seeds]
    )
    values = runs["fun"].to_numpy().reshape(-1, len(seeds))
    winner = list(methods)[np.median(values * (-1 if land.maximize else 1), axis=1).argmin()]
    fresh = runner(
        [
            SearchTrial(land, winner, methods[winner], seed, max_evals)
            for seed in range(max(seeds) + 1, max(seeds) + 1 + len(seeds))
        ]
    )
    runs = pd.concat((runs, fresh), ignore_index=True)
    goal = Goal.of(land, runs["fun"].to_numpy())
    return Sweep(
        grid,
        f"median gap to the {land.extreme if goal.known else 'best value seen'}",
        land.gaps(np.median(values, axis=1), goal.best),
        float(land.gaps(fresh["fun"].median(), goal.best)),
        f"{len(seeds)} fresh seeds",
        runs,
    )
