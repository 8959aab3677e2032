"""Beetle antennae search with momentum: each step keeps part of the one before."""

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
class MomentumBAS(BAS):
    """A beetle with a velocity. At `momentum=0` it is plain BAS."""

    title: ClassVar[str] = "Beetle with momentum"

    momentum: float = setting(
        0.7, float, "Momentum", "The share of its last move that the beetle carries on.", high=1, slider=(0, 0.99)
    )

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        step = self.step or self.first_step * objective.box.width
        velocity = np.zeros_like(x)
        while True:
            heading = chance.directions(1)
            antennae, smells = self.smell(objective, x, heading, step)
            velocity = self.momentum * velocity + step * toward_better(*smells.tolist()) * heading
            x = objective.box.clip(x + velocity)
            yield BeetleMove(x, objective(x), step, antennae, smells)
            step = self.shrink(objective, step)
