"""Particle swarm optimisation, a baseline: each particle is pulled toward its own best point and the swarm's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from swarmlab.search.box import Array, Chance
from swarmlab.search.method import Method, Move, head_count
from swarmlab.search.objective import Objective

FIRST_INERTIA, LAST_INERTIA = 0.9, 0.4
PULL = 1.5  # toward the particle's own best point, and as much toward the swarm's
TOP_SPEED = 0.2  # of each variable's range, an iteration


class Flight:
    """The velocities and memories of a swarm."""

    def __init__(self, objective: Objective, chance: Chance, x: Array) -> None:
        self.objective, self.rng = objective, chance.rng
        self.limit = TOP_SPEED * objective.box.ranges
        self.velocity = self.limit * self.rng.uniform(-1, 1, x.shape)
        self.own_best, self.own_value = x.copy(), np.full(len(x), np.inf)

    def steer(self, x: Array, values: Array) -> Array:
        """The next velocities of particles that stand at `x`."""
        better = values < self.own_value
        self.own_best[better], self.own_value[better] = x[better], values[better]
        inertia = FIRST_INERTIA + (LAST_INERTIA - FIRST_INERTIA) * self.objective.progress
        own, social = PULL * self.rng.random((2, *x.shape))
        velocity = inertia * self.velocity + own * (self.own_best - x) + social * (self.objective.best_x - x)
        self.velocity = np.minimum(np.maximum(velocity, -self.limit), self.limit)
        return self.velocity


@dataclass(frozen=True, kw_only=True)
class PSO(Method):
    """A particle swarm whose inertia falls from 0.9 to 0.4 over the run."""

    title: ClassVar[str] = "Particle swarm (PSO)"

    n_particles: int = head_count(20, "Particles", "How many particles fly.")

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        flight = Flight(objective, chance, x)
        while True:
            x = objective.box.clip(x + flight.steer(x, values))
            values = objective(x)
            yield Move(x, values)

    @property
    def agents(self) -> int:
        return self.n_particles
