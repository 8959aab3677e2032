"""Beetle antennae search: one beetle smells left and right, and steps toward the better smell."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from swarmlab.search.box import Array, Box, Chance
from swarmlab.search.method import Method, Move
from swarmlab.search.objective import Objective
from swarmlab.settings import setting

FINAL_STEP = 0.95**100  # the share of the step that is left at the end of a run, unless `eta` is given


@dataclass(slots=True)
class BeetleMove(Move):
    step: float
    antennae: Array  # (2 × pairs, dim): the left tips, then the right tips, around the position before the move
    smells: Array  # (2 × pairs,)


@dataclass(frozen=True, kw_only=True)
class BAS(Method):
    """Beetle antennae search. Left out, `step` is the widest range, and shrinks to 0.95¹⁰⁰ of that over the run."""

    title: ClassVar[str] = "Beetle (BAS)"
    first_step: ClassVar[float] = 1.0  # as a share of the widest range

    step: float | None = setting(
        None, float, "Step", "How far the beetle walks at first. Long steps explore; short ones stay near the start.",
        positive=True, slider=(0.002, 2), log=True, length=True, main=True,
    )  # fmt: skip
    eta: float | None = setting(
        None, float, "Eta", "The step is multiplied by this after each iteration. At 1 it never shrinks.",
        positive=True, high=1, slider=(0.5, 1), main=True,
    )  # fmt: skip
    c: float = setting(
        5.0, float, "c", "The step divided by the gap between the antennae. Small c smells far; large c smells near.",
        low=1e-6, slider=(0.2, 50), log=True, main=True,
    )  # fmt: skip
    min_step: float = setting(
        0.0, float, "Final step", "The step shrinks toward this length, the final resolution, instead of toward zero.",
        slider=(0, 0.1), length=True,
    )  # fmt: skip

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        step = self.step or self.first_step * objective.box.width
        while True:
            heading = chance.directions(1)
            antennae, smells = self.smell(objective, x, heading, step)
            left, right = smells.tolist()
            x = objective.box.clip(x + step * toward_better(left, right) * heading)
            yield BeetleMove(x, objective(x), step, antennae, smells)
            step = self.shrink(objective, step)

    def smell(self, objective: Objective, x: Array, headings: Array, step: float) -> tuple[Array, Array]:
        """The tips of the antennae, `step / c` apart along each heading, and the values there."""
        reach = headings * (step / self.c / 2)
        antennae = np.concatenate((x + reach, x - reach))
        return antennae, objective(antennae)

    def shrink(self, objective: Objective, step: float) -> float:
        return self.min_step + (step - self.min_step) * objective.shrinkage(self.eta, FINAL_STEP)

    @property
    def most_evals(self) -> int:
        return 3 * self.agents

    def explicit(self, box: Box) -> Self:
        return super().explicit(box)._filled(step=self.first_step * box.width, eta=self._constant_rate(FINAL_STEP))


def toward_better(left: Array | float, right: Array | float) -> Array | float:
    """−sign(left − right): +1 to go left, −1 to go right, 0 for a tie.

    A beetle that finds the function undefined on both sides walks on, or it would never leave that region.
    """
    return 1.0 * ((left < right) | (right == np.inf)) - 1.0 * (right < left)
