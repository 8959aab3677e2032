"""The artificial fish swarm: each fish follows, swarms or forages, by what it sees around it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from swarmlab.search.box import Array, Box, Chance
from swarmlab.search.method import Method, Move, head_count
from swarmlab.search.objective import Objective
from swarmlab.settings import setting

FOLLOW, SWARM, FORAGE, FALL_BACK = range(4)
FINAL_LENGTH = 1e-5  # the share of visual and step that is left at the end of a run, unless `decay` is given
TRIES_KEPT = 21  # for each fish in a move; it counts the later ones too, but does not keep them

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
    tries: list[tuple[Indices, Array]]  # batches of (hungry fish, their points (hungry, batch, dim))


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
        box, n = objective.box, self.n_fish
        visual, step = self.visual or default_length(box), self.step or default_length(box)
        while True:
            bulletin, bulletin_value = objective.best_x, objective.best_value
            neighbours = box.within(x, visual)
            neighbours.flat[:: n + 1] = False  # a fish is not its own neighbour
            seen = neighbours.sum(axis=1)
            crowded = seen / n >= self.crowding
            social = ((seen > 0) & ~crowded).nonzero()[0]
            behaviour = np.full(n, FALL_BACK, dtype=np.int8)
            targets, target_values = np.empty_like(x), np.empty(n)
            torn = social  # the fish that may both follow and swarm

            if len(social):
                sees, own = neighbours[social], values[social]
                leaders = np.where(sees, values, np.inf).argmin(axis=1)
                centres = sees @ x / seen[social, None]
                centre_values = objective(centres)
                follows = (values[leaders] < own) & neighbours[social, leaders]
                swarms = centre_values < own
                behaviour[social] = np.where(follows, FOLLOW, np.where(swarms, SWARM, FALL_BACK))
                targets[social] = np.where(follows[:, None], x[leaders], centres)
                target_values[social] = np.where(follows, values[leaders], centre_values)
                both = follows & swarms
                torn, centres, centre_values = social[both], centres[both], centre_values[both]

            # Forage. Tries come in growing batches, for the fish that are still hungry.
            hungry = (behaviour == FALL_BACK).nonzero()[0]
            tried, tries, used = np.zeros(n, dtype=np.intp), [], 0
            while len(hungry) and used < self.try_number:
                batch = min(3 * used + 1, self.try_number - used)
                offsets = chance.offsets(len(hungry) * batch).reshape(len(hungry), batch, -1)
                points = x[hungry, None] + visual * offsets
                tastes = objective(points.reshape(-1, box.dim)).reshape(len(hungry), batch)
                better = tastes < values[hungry, None]
                found = better.any(axis=1)
                fed, first = hungry[found], better[found].argmax(axis=1)
                behaviour[fed], tried[fed] = FORAGE, used + first + 1
                targets[fed], target_values[fed] = points[found, first], tastes[found, first]
                if used < TRIES_KEPT:
                    tries.append((hungry, points))
                hungry, used = hungry[~found], used + batch

            # Fall back.
            tried[hungry] = self.try_number
            if self.modified:
                targets[hungry], target_values[hungry] = bulletin, bulletin_value
            else:
                targets[hungry], target_values[hungry] = x[hungry] + visual * chance.offsets(len(hungry)), np.nan

            # All fish swim at once. One that may both follow and swarm tries both moves, and keeps the better.
            targets = box.clip(targets)
            if len(torn):
                swum = swim(chance, np.concatenate((x, x[torn])), np.concatenate((targets, centres)), step)
                swum_values = objective(swum)
                wins = swum_values[n:] < swum_values[torn]
                x, values, won = swum[:n], swum_values[:n], torn[wins]
                x[won], values[won] = swum[n:][wins], swum_values[n:][wins]
                behaviour[won], targets[won], target_values[won] = SWARM, centres[wins], centre_values[wins]
            else:
                x = swim(chance, x, targets, step)
                values = objective(x)

            yield FishMove(x, values, visual, step, behaviour, targets, target_values, seen, crowded, tried, tries)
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
    def agents(self) -> int:
        return self.n_fish

    @property
    def most_evals(self) -> int:
        return self.n_fish * (self.try_number + 2)

    def explicit(self, box: Box) -> Self:
        length = default_length(box)
        return super().explicit(box)._filled(visual=length, step=length, decay=self._constant_rate(FINAL_LENGTH))


def swim(chance: Chance, x: Array, targets: Array, step: float) -> Array:
    """Cover step·U(0, 1) toward each target, and stop there if it is nearer."""
    way = targets - x
    stride, distance = step * chance.rng.random(len(x)), chance.box.lengths(way)
    share = np.divide(stride, distance, out=np.ones(len(x)), where=stride < distance)[:, None]
    return chance.box.clip(targets - (1 - share) * way)


def default_length(box: Box) -> float:
    """Random points lie farther apart in more dimensions, by the square root of their number."""
    return 0.3 * box.width * math.sqrt(max(box.free.sum(), 1) / 2)
