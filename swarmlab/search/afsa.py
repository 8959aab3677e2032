"""The artificial fish swarm: each fish follows, swarms or forages, by what it sees around it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from swarmlab.search.box import Array, Box, Chance
from swarmlab.search.method import Method, Move, head_count
from swarmlab.search.objective import Objective
from swarmlab.settings import setting

FOLLOW, SWARM, FORAGE, FALL_BACK = range(4)
FINAL_LENGTH = 1e-5  # the share of visual and step that is left at the end of a run, unless `decay` is given
TRIES_KEPT = 36  # for each fish in a move; it counts the later ones too, but does not keep them

Indices = NDArray[np.intp]


@dataclass(slots=True)
class FishMove(Move):
    visual: float
    step: float
    behaviour: NDArray[np.int8]  # (fish,)
    targets: Array  # (fish, dim)
    target_values: Array  # (fish,), NaN for a random target, which is not evaluated
    seen: Indices  # (fish,) how many neighbours each had
    crowded: NDArray[np.bool_]  # (fish,)
    tried: Indices  # (fish,) how many tries it took to find food, or to give up
    tries: list[tuple[Indices, Array]]  # batches of (hungry fish, their points (hungry × batch, dim), fish by fish)


@dataclass(frozen=True, kw_only=True)
class AFSA(Method):
    """The artificial fish swarm. Left out, `visual` and `step` follow the box, and shrink to 1e-5 over the run."""

    title: ClassVar[str] = "Fish swarm (AFSA)"

    n_fish: int = head_count(20, "Fish", "The size of the school. More fish search more widely, and cost more.")
    visual: float | None = setting(
        None, float, "Visual", "How far a fish sees: its neighbours and its tries lie within this distance.",
        positive=True, slider=(0.005, 1.5), log=True, length=True, main=True,
    )  # fmt: skip
    step: float | None = setting(
        None, float, "Step", "The farthest that a fish swims in one iteration.",
        positive=True, slider=(0.002, 1), log=True, length=True, main=True,
    )  # fmt: skip
    crowding: float = setting(
        0.618, float, "Crowding", "A fish that sees this share of the school, or more, will not follow or swarm.",
        high=1, slider=(0, 1), main=True,
    )  # fmt: skip
    try_number: int = setting(
        5, int, "Try-number", "How many random points a foraging fish tastes before it gives up.",
        low=1, high=10_000, slider=(1, 100), main=True,
    )  # fmt: skip
    decay: float | None = setting(
        None, float, "Decay", "Visual and step are multiplied by this after each iteration. At 1 they stay fixed.",
        positive=True, high=1, slider=(0.7, 1),
    )  # fmt: skip
    modified: bool = setting(
        True, bool, "Modified AFSA", "A fish that finds no food swims toward the best point so far, not at random."
    )

    def moves(self, objective: Objective, chance: Chance, x: Array, values: Array) -> Iterator[Move]:
        visual, step = self.visual or default_length(objective.box), self.step or default_length(objective.box)
        while True:
            school = School(objective, chance, x, values, visual, step)
            school.follow_or_swarm(self.crowding)
            school.forage(self.try_number)
            school.fall_back(self.modified)
            move = school.swim()
            yield move
            x, values = move.positions, move.values
            decay = objective.shrinkage(self.decay, FINAL_LENGTH)
            visual, step = visual * decay, step * decay

    def start(self, chance: Chance, x0: Array | None) -> Array:
        """A school spread over the box; or released within `visual` of `x0`, with one fish on it."""
        if x0 is None:
            return chance.anywhere(self.n_fish)
        x = chance.box.clip(x0 + (self.visual or default_length(chance.box)) * chance.offsets(self.n_fish))
        x[0] = x0
        return x

    @property
    def behaviours(self) -> tuple[str, ...]:
        return "follow", "swarm", "forage", "to the best point" if self.modified else "wander"

    @property
    def agents(self) -> int:
        return self.n_fish

    @property
    def most_evals(self) -> int:
        return self.n_fish * (self.try_number + 2)

    @property
    def overhead(self) -> float:
        return 8e-5 + 7e-9 * self.n_fish**2

    def explicit(self, box: Box) -> Self:
        length = default_length(box)
        return super().explicit(box)._filled(visual=length, step=length, decay=self._constant_rate(FINAL_LENGTH))


class School:
    """One iteration. Every fish picks a target from where the school stands, and then all swim at once."""

    def __init__(
        self, objective: Objective, chance: Chance, x: Array, values: Array, visual: float, step: float
    ) -> None:
        self.objective, self.chance = objective, chance
        self.x, self.values, self.visual, self.step = x, values, visual, step
        self.bulletin = objective.best_x, objective.best_value
        self.behaviour = np.full(len(x), FALL_BACK, dtype=np.int8)  # until it finds something better to do
        self.targets, self.target_values = np.empty_like(x), np.empty(len(x))

    def aim(self, fish: Indices, behaviour: int, targets: Array, values: Array | float) -> None:
        self.behaviour[fish], self.targets[fish], self.target_values[fish] = behaviour, targets, values

    def follow_or_swarm(self, crowding: float) -> None:
        """Where there is room, head for the best neighbour or for the neighbours' centre, if it is better."""
        x, values, n = self.x, self.values, len(self.x)
        neighbours = self.objective.box.within(x, self.visual)
        neighbours.flat[:: n + 1] = False  # a fish is not its own neighbour
        self.seen = neighbours.sum(axis=1)
        self.crowded = self.seen / n >= crowding
        fish = self.torn = ((self.seen > 0) & ~self.crowded).nonzero()[0]
        if not len(fish):
            return
        sees, own = neighbours.take(fish, axis=0), values[fish]

        centres = sees @ x / self.seen[fish, None]
        centre_values = self.objective(centres)
        swarms = centre_values < own
        self.aim(fish[swarms], SWARM, centres.compress(swarms, axis=0), centre_values[swarms])

        ranking = values.argsort(kind="stable")
        leaders = ranking[sees.take(ranking, axis=1).argmax(axis=1)]
        follows = values[leaders] < own
        leaders = leaders[follows]
        self.aim(fish[follows], FOLLOW, x.take(leaders, axis=0), values[leaders])

        both = follows & swarms  # these fish will try both moves
        self.torn, self.centres, self.centre_values = fish[both], centres.compress(both, axis=0), centre_values[both]

    def forage(self, try_number: int) -> None:
        """Taste random points within `visual` until one is better: 1, then 4, then 16, … for the still hungry."""
        hungry = (self.behaviour == FALL_BACK).nonzero()[0]
        self.tried = np.zeros(len(self.x), dtype=np.intp)
        self.tries: list[tuple[Indices, Array]] = []
        used = 0
        while len(hungry) and used < try_number:
            batch = 3 * used + 1
            if try_number - used < 2 * batch:
                batch = try_number - used
            points = self.x.take(hungry.repeat(batch), axis=0) + self.visual * self.chance.offsets(len(hungry) * batch)
            tastes = self.objective(points)
            better = tastes.reshape(-1, batch) < self.values[hungry, None]
            if used + batch <= TRIES_KEPT:
                self.tries.append((hungry, points))
            found: Any = better.any(axis=1)
            if len(rows := found.nonzero()[0]):
                first = better.argmax(axis=1)[rows]
                fed, food = hungry[rows], rows * batch + first
                self.aim(fed, FORAGE, points.take(food, axis=0), tastes[food])
                self.tried[fed] = first + (used + 1)
                hungry = hungry[~found]
            used += batch
        self.tried[hungry] = try_number
        self.hungry = hungry

    def fall_back(self, modified: bool) -> None:
        """A fish that found no food heads for the bulletin board's point or, in standard AFSA, for a random one."""
        if modified:
            self.aim(self.hungry, FALL_BACK, *self.bulletin)
        else:
            anywhere = self.x[self.hungry] + self.visual * self.chance.offsets(len(self.hungry))
            self.aim(self.hungry, FALL_BACK, anywhere, np.nan)

    def swim(self) -> FishMove:
        """Cover step·U(0, 1) toward the target, and stop there if it is nearer. A torn fish keeps its better move."""
        box, n, torn = self.objective.box, len(self.x), self.torn
        starts, goals = self.x, box.clip(self.targets)
        self.targets = goals
        if len(torn):
            starts, goals = np.concatenate((starts, starts.take(torn, axis=0))), np.concatenate((goals, self.centres))
        way = goals - starts
        stride, distance = self.step * self.chance.rng.random(len(way)), box.lengths(way)
        short_of_goal = np.maximum(distance - stride, 0) / (distance + 1e-300)
        x = box.clip(goals - short_of_goal[:, None] * way)
        values = self.objective(x)
        if len(torn) and len(wins := (values[n:] < values[torn]).nonzero()[0]):
            fish = torn[wins]
            x[fish], values[fish] = x.take(n + wins, axis=0), values[n + wins]
            self.aim(fish, SWARM, self.centres.take(wins, axis=0), self.centre_values[wins])
        return FishMove(
            x[:n], values[:n], self.visual, self.step, self.behaviour, self.targets, self.target_values,
            self.seen, self.crowded, self.tried, self.tries,
        )  # fmt: skip


def default_length(box: Box) -> float:
    """Random points lie farther apart in more dimensions, by the square root of their number."""
    return 0.5 * box.width * math.sqrt(max(box.free.sum(), 1) / 2)
