"""The search for a network's starting point: its box, its budget and its fitness."""

from dataclasses import dataclass, replace

import numpy as np

from swarmlab.networks.settings import WNN, NetworkSettings
from swarmlab.networks.starts import SOLVING_DECAY, Starts, dimension
from swarmlab.networks.training import Path, Reel, Training
from swarmlab.search import Method, minimize
from swarmlab.search.box import Array, Box
from swarmlab.search.method import DEFAULT_ITERATIONS
from swarmlab.search.objective import Objective

BATCH = 40_000  # hidden outputs computed at once: few enough to stay in the processor's cache
FEWEST_ITERATIONS = 10
FITNESS_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Found:
    point: Array
    curve: Array  # (iterations + 1,) the best fitness so far
    evals: int
    counts: list[int]  # the best candidate's node count
    reel: Reel  # the best points
    all_reached_goal: bool


def search_box(settings: NetworkSettings, n_inputs: int, n_outputs: int) -> Box:
    return Box(np.tile([-settings.search_range, settings.search_range], (dimension(settings, n_inputs, n_outputs), 1)))


def explicit_search(settings: NetworkSettings, search: Method, n_inputs: int, n_outputs: int) -> Method:
    """`search` with each setting that was left out filled in as a fit fills it."""
    if search.iterations is None:
        budget = 4200 if isinstance(settings, WNN) else 1400  # evaluations, at most
        iterations = min(max(budget // search.most_evals, FEWEST_ITERATIONS), DEFAULT_ITERATIONS)
        search = replace(search, iterations=iterations)
    return search.explicit(search_box(settings, n_inputs, n_outputs))


def fitness_label(settings: NetworkSettings) -> str:
    if _charges_for_nodes(settings):
        return "n·ln(MSE) + 2·parameters"
    return "MSE of the scaled target" + (", once trained" if settings.fitness == "trained" else "")


class Fitness:
    """The training error of each of a batch of points."""

    def __init__(self, starts: Starts, training: Training) -> None:
        self.starts, self.training, self.settings = starts, training, training.settings
        self.worst = 0.0

    def __call__(self, points: Array) -> Array:
        table = self.starts.table
        if self.settings.fitness == "trained":
            errors = np.array([self._trained(point) for point in points])
        else:
            size = max(BATCH // (table.rows * sum(self.settings.layer_sizes)), 1)
            errors = np.concatenate([self._untrained(points[at : at + size]) for at in range(0, len(points), size)])
        self.worst = max(self.worst, errors.max())
        if not _charges_for_nodes(self.settings):
            return errors
        parameters = self.starts.counts(points) * (2 + len(table.y))  # b, a and v
        return table.y.size * np.log(errors + 1e-30) + 2 * parameters  # Akaike's criterion

    def _untrained(self, points: Array) -> Array:
        self.training.pulse()
        return self.starts.errors(self.starts.decode(points), self.starts.solves)

    def _trained(self, point: Array) -> float:
        settings = self.settings
        decay = SOLVING_DECAY if settings.weight_decay is None else settings.weight_decay
        return self.training.run(
            Path(*self.starts.network(point)), self.starts.table, decay, settings.fitness_epochs,
            goal=settings.fitness_goal, tolerance=FITNESS_TOLERANCE,
        ).mse  # fmt: skip


def find_start(starts: Starts, training: Training, search: Method, reel: Reel, until: float) -> Found:
    """Run an explicit search."""
    settings, table = training.settings, starts.table
    fitness, counts = Fitness(starts, training), []

    def watch(objective: Objective) -> None:
        nonlocal reel
        counts.append(int(starts.counts(objective.best_x[None])[0]))
        reel = reel.add(objective.nit, objective.best_x.copy())
        training.pulse.reach(until * objective.progress)

    box = search_box(settings, len(table.x) - 1, len(table.y))
    x0 = _first_point(settings, search, box.dim, training.rng)
    result = minimize(
        fitness, np.column_stack((box.low, box.high)), search, int(training.rng.integers(2**32)), x0,
        vectorized=True, callback=watch, keep_positions=False,
    )  # fmt: skip
    all_reached_goal = settings.fitness == "trained" and 0 < fitness.worst <= settings.fitness_goal
    return Found(result.x, result.trace.best, result.nfev, counts, reel, all_reached_goal)


def _first_point(settings: NetworkSettings, search: Method, dim: int, rng: np.random.Generator) -> Array | None:
    """Where a search starts; None for anywhere in its box."""
    if settings.searches_nodes and search.agents == 1:
        # A lone agent hardly moves along any one of many axes, so a low node count drawn at the start would stay.
        return np.append(rng.uniform(-1, 1, dim - 1), settings.search_range)
    return rng.uniform(-1, 1, dim) if settings.search_range > 1 else None


def _charges_for_nodes(settings: NetworkSettings) -> bool:
    """Once the output layer is fitted, one more node never raises the error, so each must pay its way."""
    return settings.searches_nodes and (settings.fitness != "plain" or settings.init == "spread")
