"""Beetle swarm antennae search: a beetle that smells along several directions, and never walks uphill."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from swarmlab.search.bas import BAS, BeetleMove, toward_better
from swarmlab.search.box import Array, Chance
from swarmlab.search.method import Move
from swarmlab.search.objective import Objective
from swarmlab.settings import setting


@dataclass(frozen=True, kw_only=True)
class BSAS(BAS):
    """Takes the best of several moves, and only if it improves. The step shrinks only after a failure."""

    title: ClassVar[str] = "Choosy beetle (BSAS)"

    directions: int = setting(
        5, int, "Directions", "How many directions the beetle smells along at once.", low=1, high=1000, slider=(1, 20)
    )

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        step = self.step or self.first_step * objective.box.width
        while True:
            headings = chance.directions(self.directions)
            antennae, smells = self.smell(objective, x, headings, step)
            candidates = objective.box.clip(x + step * toward_better(*smells.reshape(2, -1, 1)) * headings)
            candidate_values = objective(candidates)
            best = np.argmin(candidate_values, keepdims=True)
            improved = candidate_values[best[0]] < values[0]
            if improved:
                x, values = candidates[best], candidate_values[best]
            yield BeetleMove(x, values, step, antennae, smells)
            if not improved:
                step = self.shrink(objective, step)

    @property
    def most_evals(self) -> int:
        return 3 * self.directions
