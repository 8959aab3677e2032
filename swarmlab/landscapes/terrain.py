"""A landscape: a function with its box and, where they are known, its best points."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from swarmlab.landscapes.catalogue import LANDSCAPES, Entry
from swarmlab.landscapes.formula import Formula, constant
from swarmlab.landscapes.tokens import MAX_LENGTH, FormulaError
from swarmlab.progress import Progress, silent
from swarmlab.search import AFSA, Method, Result, maximize, minimize
from swarmlab.search.box import Array, Box
from swarmlab.search.method import DEFAULT_ITERATIONS
from swarmlab.settings import Spec

Bounds = tuple[tuple[float, float], ...]
FORMULA_BOUNDS = (-5.0, 5.0)
_DIM = Spec(int, "Dimensions", "", low=1, high=100_000, optional=True)


@dataclass(frozen=True)
class Landscape:
    name: str  # a name in the catalogue, or a formula
    bounds: Bounds
    maximize: bool
    shifted: bool
    title: str = field(compare=False, repr=False)
    hint: str = field(compare=False, repr=False)
    f: Callable[[Array], Array] = field(compare=False, repr=False)
    best_points: tuple[tuple[float, ...], ...] = field(default=(), compare=False, repr=False)
    tolerance: float | None = field(default=None, compare=False, repr=False)

    def __call__(self, points: ArrayLike) -> Any:
        """The value at one point, or the values at (points, dim)."""
        x = np.ascontiguousarray(points, dtype=float)
        if x.shape[-1] != len(self.bounds):
            raise ValueError(f"A point of this landscape has {self.dim} numbers, but the array's shape is {x.shape}.")
        return self.f(x) if x.ndim == 2 else self.f(x.reshape(-1, self.dim)).reshape(x.shape[:-1])[()]

    @property
    def dim(self) -> int:
        return len(self.bounds)

    @cached_property
    def box(self) -> Box:
        return Box(self.bounds)

    @cached_property
    def best(self) -> float | None:
        """The minimum, or the maximum of a landscape that is maximised. None where it is not known."""
        return round(float(self(self.best_points[0])), 11) + 0.0 if self.best_points else None

    @property
    def minimum(self) -> float | None:
        return None if self.maximize else self.best

    @property
    def extreme(self) -> str:
        return "maximum" if self.maximize else "minimum"

    @property
    def worst(self) -> float:
        return -np.inf if self.maximize else np.inf

    def gaps(self, values: ArrayLike, best: float) -> Array:
        """How much worse than `best` the values are."""
        return np.maximum((np.asarray(values) - best) * (-1 if self.maximize else 1), 0)

    def search(self, method: Method | str, seed: int = 0, progress: Progress = silent, **options: Any) -> Result:
        """`minimize` or `maximize`, whichever this landscape is for."""
        if progress is not silent:
            options["callback"] = lambda objective: progress(objective.progress, "searching")
        return (maximize if self.maximize else minimize)(self.f, self.bounds, method, seed, vectorized=True, **options)

    @property
    def seconds_a_point(self) -> float:
        """A rough cost, which for a formula grows with its length."""
        return self.dim * (3e-8 if self.hint else 2e-8 + 2e-9 * len(self.name))

    def seconds(self, method: Method, max_evals: int | None = None) -> float:
        """A rough cost of one search."""
        each = method.most_evals * (0.7 if isinstance(method, AFSA) else 1)
        iterations = min(method.iterations or np.inf, (max_evals or np.inf) / each)
        overhead = method.overhead * (1 if self.hint else 1 + len(self.name) / 100)
        return (DEFAULT_ITERATIONS if iterations == np.inf else iterations) * (overhead + each * self.seconds_a_point)

    @cached_property
    def code(self) -> str:
        """The Python that makes this landscape."""
        arguments = [repr(self.name)] + ["shifted=True"] * self.shifted
        usual = landscape(self.name)
        if self.bounds != usual.bounds:
            uniform = set(self.bounds) == set(usual.bounds)
            arguments.append(f"dim={self.dim}" if uniform else f"bounds={list(self.bounds)}")
        if self.maximize != usual.maximize:
            arguments.append(f"maximize={self.maximize}")
        return f"swarmlab.landscape({', '.join(arguments)})"


@dataclass(frozen=True)
class _Shifted:
    f: Callable[[Array], Array]
    offset: Array

    def __call__(self, points: Array) -> Array:
        return self.f(points - self.offset)


def landscape(
    name: str,
    dim: int | None = None,
    bounds: ArrayLike | None = None,
    *,
    maximize: bool | None = None,
    shifted: bool = False,
) -> Landscape:
    """A built-in landscape, such as "rastrigin", or a formula, such as "x^2 + sin(3y)".

    `bounds` is one (low, high) pair for each variable, or one pair for all. `shifted` moves a best point that lies at
    or near the centre of the box well away from it, and leaves other landscapes as they are.
    """
    if not isinstance(name, str):
        raise ValueError(f"A landscape is a name or a formula, given as text; not {name!r:.60}.")
    dim = _DIM.check("dim", dim)
    key = "_".join(name.lower().replace("-", " ").replace("–", " ").split())
    if key in LANDSCAPES:
        return _built_in(key, LANDSCAPES[key], dim, bounds, maximize, shifted)
    try:
        formula = Formula(name)
    except FormulaError:
        if close := difflib.get_close_matches(key[:40], LANDSCAPES, n=1, cutoff=0.7 if "(" not in key else 0.9):
            raise ValueError(f'There is no landscape "{name:.40}". Did you mean "{close[0]}"?') from None
        raise
    pairs = _bounds(FORMULA_BOUNDS if bounds is None else bounds, dim, max(formula.dim, 2 * formula.any_dim))
    if len(pairs) < formula.dim:
        raise ValueError(f"The formula has {formula.dim} variables, but the bounds or dim give only {len(pairs)}.")
    if len(pairs) > formula.dim and dim and not formula.any_dim:
        raise ValueError(
            f"The formula has {formula.dim} variables, not {len(pairs)}. For any number, write it as a sum: sum(x^2)."
        )
    return Landscape(name, pairs, bool(maximize), False, formula.reading, "", formula)


def _built_in(
    name: str, entry: Entry, dim: int | None, bounds: ArrayLike | None, maximize: bool | None, shifted: bool
) -> Landscape:
    pairs = _bounds(entry.bounds if bounds is None else bounds, dim, min(2, entry.dims[-1]))
    if len(pairs) not in entry.dims:
        allowed = f"{entry.dims[0]} to {entry.dims[-1]:,}" if len(entry.dims) > 1 else f"exactly {entry.dims[0]}"
        raise ValueError(f"{entry.title} takes {allowed} variables, not {len(pairs)}.")
    box, f, points = Box(pairs), entry.f, np.array(entry.best_points(len(pairs)), dtype=float)
    maximize, shifted = entry.maximize if maximize is None else maximize, shifted and entry.central
    if shifted:  # by 15 to 30% of each range, in alternating directions, and the same every time
        index = np.arange(1, box.dim + 1)
        offset = (-1) ** index * (0.15 + 0.15 * (index * 0.618034 % 1)) * box.ranges
        f, points = _Shifted(f, offset), points + offset
    beyond = not entry.central and (box.low.min() < entry.bounds[0] or box.high.max() > entry.bounds[1])
    known = (box.clip(points) == points).all(axis=1) & (maximize == entry.maximize and not beyond)
    best_points = tuple(map(tuple, points[known].tolist()))
    return Landscape(name, pairs, maximize, shifted, entry.title, entry.hint, f, best_points, entry.tolerance)


def _bounds(bounds: Any, dim: int | None, usual_dim: int) -> Bounds:
    one_pair = isinstance(bounds, tuple | list | np.ndarray) and len(bounds) > 0 and np.isscalar(bounds[0])
    box = Box([bounds] * (dim or usual_dim) if one_pair else bounds)
    if dim not in (None, box.dim):
        raise ValueError(f"dim is {dim}, but there are bounds for {box.dim} variables.")
    return tuple(zip(box.low.tolist(), box.high.tolist(), strict=True))


def parse_numbers(text: str) -> list[float]:
    """The numbers in typed text such as "-1, 2; 0, 2pi" or "[-1, 2]"."""
    pieces = re.split("[,;]", re.sub(r"[\[\]]", "", text[:MAX_LENGTH]))
    try:
        return [constant(piece) for piece in pieces]
    except ValueError:
        raise ValueError(f'"{text:.40}" should be numbers with commas between them, such as -5, 5.') from None


def parse_bounds(text: str) -> list[Any]:
    """Typed bounds: one pair for all variables, or one for each."""
    numbers = parse_numbers(text)
    if len(numbers) % 2:
        raise ValueError("Bounds come in pairs: low, high for all variables, or -1, 2; 0, 5 for each.")
    return numbers if len(numbers) == 2 else list(zip(numbers[::2], numbers[1::2], strict=True))
