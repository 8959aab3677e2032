"""The box that a search lives in: its bounds, its measure of distance, and random points in it."""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


class Box:
    """Bounds on each variable.

    Distance is measured after stretching every variable to the widest range, so the unit of one variable does not
    matter. A variable with equal bounds is fixed, and takes no part in any distance or direction.
    """

    def __init__(self, bounds: ArrayLike) -> None:
        advice = "bounds must hold one (low, high) pair of finite numbers for each variable, as in [(-5, 5), (0, 1)]."
        try:
            pairs = np.array(bounds, dtype=float)
        except (TypeError, ValueError):
            raise ValueError(advice) from None
        if pairs.ndim != 2 or pairs.shape[1] != 2 or not len(pairs) or not (np.abs(pairs) < 1e300).all():
            raise ValueError(advice)
        self.low, self.high = pairs.T.copy()
        self.ranges = self.high - self.low
        if (self.ranges < 0).any():
            first = int(np.argmax(self.ranges < 0))
            raise ValueError(
                f"The bounds of variable {first + 1} are reversed: {self.low[first]:g} is above {self.high[first]:g}."
            )
        self.dim = len(pairs)
        self.free = self.ranges > 0
        self.width = float(self.ranges.max()) or 1.0
        self.stretch = self.ranges / self.width  # how far each variable goes in one unit of distance
        self._to_unit = np.divide(1, self.ranges, out=np.zeros(self.dim), where=self.free)
        # NumPy clips many short rows several times faster against one number than against a row of them.
        alike = (pairs == pairs[0]).all()
        self._floor, self._ceiling = (np.array(ends[0]) if alike else ends for ends in (self.low, self.high))

    def clip(self, points: Array) -> Array:
        return np.fmin(np.fmax(points, self._floor), self._ceiling)

    def point(self, x0: ArrayLike) -> Array:
        """A caller's starting point, checked."""
        try:
            point = np.array(x0, dtype=float).reshape(self.dim)
        except (TypeError, ValueError):
            raise ValueError(f"x0 must hold {self.dim} numbers, one for each variable.") from None
        if (outside := self.clip(point) != point).any():
            i = int(outside.argmax())
            raise ValueError(
                f"x0 lies outside the bounds: variable {i + 1} is {point[i]:g}, "
                f"not between {self.low[i]:g} and {self.high[i]:g}."
            )
        return point

    def lengths(self, vectors: Array) -> Array:
        unit = vectors * self._to_unit
        return np.sqrt(np.vecdot(unit, unit)) * self.width

    def within(self, points: Array, distance: float) -> NDArray[np.bool_]:
        """(points, points): which pairs lie within `distance` of each other."""
        unit = (points - points[0]) * self._to_unit
        return scipy.spatial.distance.cdist(unit, unit, "sqeuclidean") <= min(distance / self.width, self.dim) ** 2


class Chance:
    """All the randomness of one run, from one seed."""

    def __init__(self, box: Box, seed: int | None) -> None:
        self.box = box
        self.rng = np.random.default_rng(seed)
        self.directions = _Stock(lambda n: self._vectors(n, 1.0), box.dim)  # (n, dim), of length 1
        self.offsets = _Stock(lambda n: self._vectors(n, self.rng.random(n)), box.dim)  # of length U(0, 1)

    def anywhere(self, n: int) -> Array:
        """n points spread evenly over the box."""
        return self.box.clip(self.box.low + self.box.ranges * self.rng.random((n, self.box.dim)))

    def _vectors(self, n: int, lengths: Array | float) -> Array:
        """Normalised Gaussians, so that every direction is equally likely."""
        gaussian = self.rng.standard_normal((self.box.dim, n))
        gaussian[~self.box.free] = 0
        gaussian *= lengths / np.sqrt(np.einsum("ij,ij->j", gaussian, gaussian) + 1e-300)
        return (gaussian * self.box.stretch[:, None]).T.copy()


class _Stock:
    """Random rows, drawn in growing blocks: one large draw costs far less than many small ones."""

    def __init__(self, draw: Callable[[int], Array], dim: int) -> None:
        self._draw = draw
        self._rows = np.empty((0, dim))
        self._used = 0
        self._largest = 16_384 // dim

    def __call__(self, n: int) -> Array:
        if self._used + n > len(self._rows):
            self._rows = self._draw(max(n, min(4 * len(self._rows) + 128, self._largest)))
            self._used = 0
        self._used += n
        return self._rows[self._used - n : self._used]
