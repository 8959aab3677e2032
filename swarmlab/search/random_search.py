"""Random search, the baseline that every method should beat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from swarmlab.search.box import Array, Chance
from swarmlab.search.method import Method, Move, head_count
from swarmlab.search.objective import Objective


@dataclass(frozen=True, kw_only=True)
class RandomSearch(Method):
    """Fresh random points, each iteration."""

    title: ClassVar[str] = "Random search"

    n_points: int = head_count(20, "Points", "How many random points make one iteration.")

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        while True:
            x = chance.anywhere(self.n_points)
            yield Move(x, objective(x))

    @property
    def agents(self) -> int:
        return self.n_points
