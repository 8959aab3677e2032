"""Beetle swarm optimisation: a particle swarm whose members also smell along their velocity."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from swarmlab.search.bas import BAS, BeetleMove, toward_better
from swarmlab.search.box import Array, Chance
from swarmlab.search.method import Move, head_count
from swarmlab.search.objective import Objective
from swarmlab.search.pso import PSO, Flight
from swarmlab.settings import setting


@dataclass(frozen=True, kw_only=True)
class BSO(BAS):
    """Each move is `blend`·velocity + (1 − `blend`)·antenna move. At `blend=1` it is PSO."""

    title: ClassVar[str] = "Beetle swarm (BSO)"
    first_step: ClassVar[float] = 0.2  # the swarm does the exploring, so the step is no longer than its top speed

    n_beetles: int = head_count(20, "Beetles", "How many beetles search together.")
    blend: float = setting(
        0.4, float, "Blend λ", "The velocity's share of a move; the antennae decide the rest.", high=1, slider=(0, 1)
    )

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        if self.blend == 1:
            yield from PSO().moves(objective, chance, x, values)
        box, flight = objective.box, Flight(objective, chance, x)
        step = self.step or self.first_step * box.width
        while True:
            velocity = flight.steer(x, values)
            speed = box.lengths(velocity)[:, None]
            headings = velocity / (speed + (speed == 0))
            antennae, smells = self.smell(objective, x, headings, step)
            antenna_move = step * toward_better(*smells.reshape(2, -1, 1)) * headings
            x = box.clip(x + self.blend * velocity + (1 - self.blend) * antenna_move)
            values = objective(x)
            yield BeetleMove(x, values, step, antennae, smells)
            step = self.shrink(objective, step)

    @property
    def agents(self) -> int:
        return self.n_beetles
