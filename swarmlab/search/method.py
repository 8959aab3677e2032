"""What a search method is: frozen settings, and a generator of moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from swarmlab.search.box import Array, Box, Chance
from swarmlab.search.objective import Objective
from swarmlab.settings import Settings, setting

DEFAULT_ITERATIONS = 100


@dataclass(slots=True)
class Move:
    """Where the agents stand after an iteration. A method's subclass adds what its animation shows."""

    positions: Array  # (agents, dim)
    values: Array  # (agents,), smaller is better


def head_count(default: int, label: str, help: str, low: int = 1) -> Any:
    """Declare how many agents a method has."""
    return setting(default, int, label, help, low=low, high=5000, slider=(max(low, 2), 200), main=True)


@dataclass(frozen=True, kw_only=True)
class Method(Settings):
    title: ClassVar[str]

    iterations: int | None = setting(
        None, int, "Iterations", "How long the search runs.", high=10**9, slider=(1, 500), main=True
    )

    @property
    def agents(self) -> int:
        return 1

    @property
    def most_evals(self) -> int:
        """The most evaluations that one iteration can take."""
        return self.agents

    @property
    def overhead(self) -> float:
        """Roughly the seconds that an iteration takes apart from its evaluations."""
        return 2e-5

    def explicit(self, box: Box) -> Self:
        """These settings with each one that was left out replaced by its equivalent constant."""
        return self._filled(iterations=DEFAULT_ITERATIONS)

    def start(self, chance: Chance, x0: Array | None) -> Array:
        """(agents, dim): random positions, the first of them `x0` if there is one."""
        x = chance.anywhere(self.agents)
        if x0 is not None:
            x[0] = x0
        return x

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        """One move an iteration, without end. Arrays that were yielded are never changed afterwards."""
        raise NotImplementedError

    def run(self, objective: Objective, chance: Chance, start: Move, record: Callable[[Move], None]) -> None:
        """Hand each move to `record`, which ends the run by raising."""
        for move in self.moves(objective, chance, start.positions, start.values):
            record(move)

    def _filled(self, **defaults: Any) -> Self:
        return type(self)(**vars(self) | {name: value for name, value in defaults.items() if vars(self)[name] is None})

    def _constant_rate(self, overall: float) -> float:
        """The factor an iteration that shrinks a length to `overall` of its start."""
        return overall ** (1 / (self.iterations or DEFAULT_ITERATIONS))
