"""What a search returns: its result, and the trace of how it got there."""

from array import array
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmlab.search.box import Array
from swarmlab.search.method import Method, Move
from swarmlab.search.objective import Objective, Problem

POSITIONS_LIMIT = 100_000_000  # bytes
MOVES_LIMIT = 200_000  # frames × (agents + 4); the 4 stands for a move's fixed size. At most about 100 MB.


@dataclass(frozen=True)
class Trace:
    """One frame for the start, and one for each finished iteration."""

    best: Array  # (frames,) the best value so far
    nfev: NDArray[np.int64]  # (frames,) evaluations so far
    positions: Array | None  # (frames, agents, dim); None past 100 MB
    # For the animation, so only with one or two variables, and None past 100 MB:
    best_x: Array | None  # (frames, dim) the best point so far
    moves: list[Move] | None  # the method's own record: antennae; behaviours, targets and tries; step and visual


@dataclass(frozen=True)
class Result:
    """The best point ever evaluated."""

    x: Array
    fun: float
    nfev: int
    nit: int
    method: Method
    trace: Trace = field(repr=False)
    seconds: float = field(repr=False)
    problem: Problem | None = field(repr=False)  # None after pickling, since a lambda cannot be pickled

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"problem": None}

    def _repr_html_(self) -> str | None:
        from swarmlab.figures.offline import notebook_player  # a notebook finds its display on the result itself

        return notebook_player(self)


class Recorder:
    """Collects a trace, and lets go of the parts that outgrow their limits."""

    def __init__(self, objective: Objective, agents: int, keep_positions: bool) -> None:
        self.objective = objective
        self.shape = (agents, objective.box.dim)
        self.most_positions = POSITIONS_LIMIT // (8 * agents * objective.box.dim) if keep_positions else 0
        self.most_moves = MOVES_LIMIT // (agents + 4) if keep_positions and objective.box.dim <= 2 else 0
        self.best, self.nfev = array("d"), array("q")
        self.positions = bytearray()
        self.best_x: list[Array] = []
        self.moves: list[Move] = []

    def add(self, move: Move) -> None:
        self.best.append(self.objective.best_value)
        self.nfev.append(self.objective.nfev)
        frames = len(self.best)
        if frames <= self.most_positions:
            self.positions += move.positions.tobytes()
        elif self.positions:
            self.positions.clear()
        if frames <= self.most_moves:
            self.moves.append(move)
            self.best_x.append(self.objective.best_x)
        elif self.moves:
            self.moves, self.best_x = [], []

    def trace(self) -> Trace:
        """The last frame includes what an iteration that was cut short found."""
        self.best[-1], self.nfev[-1] = self.objective.best_value, self.objective.nfev
        return Trace(
            best=np.array(self.best) * (-1 if self.objective.problem.maximize else 1),
            nfev=np.array(self.nfev),
            positions=np.frombuffer(self.positions).reshape(-1, *self.shape) if self.positions else None,
            best_x=np.array([*self.best_x[:-1], self.objective.best_x]) if self.moves else None,
            moves=self.moves or None,
        )
