"""Bringing each column to a common range."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from swarmlab.search.box import Array

FARTHEST = 1e12  # scaled values stop here, so that no input can overflow a sum


@dataclass(frozen=True, eq=False)
class Scaling:
    """value = offset + scale·scaled. A column that was constant has scale 0, and its scaled value is always 0."""

    offset: Array
    scale: Array

    @classmethod
    def of(cls, columns: Array, kind: str, target: bool = False) -> Self:
        """Balanced inputs have variances that sum to 1, however many they are; a balanced target has deviation ½."""
        low, high = columns.min(axis=0), columns.max(axis=0)
        middle, half = low / 2 + high / 2, high / 2 - low / 2
        half[half <= 4 * np.spacing(np.abs(middle))] = 0  # it varies only by rounding
        if kind == "unit":
            return cls(low, 2 * half)
        if kind in ("standard", "balanced"):
            stretch = 1 if kind == "standard" else 2 if target else np.sqrt(np.count_nonzero(half))
            symmetric = cls(middle, half).apply(columns)  # squaring the raw values could overflow or vanish
            return cls(middle + half * symmetric.mean(axis=0), half * symmetric.std(axis=0) * stretch)
        return cls(middle, half)

    def apply(self, columns: Array) -> Array:
        with np.errstate(over="ignore"):
            scaled = columns - self.offset
            scaled /= np.where(self.scale > 0, self.scale, 1)
        scaled[:, self.scale == 0] = 0
        return scaled.clip(-FARTHEST, FARTHEST, out=scaled)

    def undo(self, scaled: Array) -> Array:
        return self.offset + self.scale * scaled
