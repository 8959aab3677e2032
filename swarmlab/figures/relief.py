"""A landscape sampled for drawing: the whole box, and ever smaller windows around one point for zooming."""

from typing import Any

import numpy as np

from swarmlab.landscapes import Landscape
from swarmlab.search.box import Array

ZOOM_FACTOR = 4  # from one window to the next
ZOOM_LEVELS = 8
WHOLE_SIZE, WINDOW_SIZE = 256, 96  # samples along a side
UNDEFINED = 65535


def sample(land: Landscape, corner: Array, side: float, size: int) -> tuple[list[Array], Array]:
    """The axes and the values of a grid of cell centres. `corner` and `side` are shares of the ranges."""
    box = land.box
    centres = (np.arange(size) + 0.5) / size * side
    axes = [box.low[i] + (corner[i] + centres) * box.ranges[i] for i in range(land.dim)]
    values = land(np.stack(np.meshgrid(*axes), axis=-1))
    return axes, np.where(np.isfinite(values), values, np.nan)


def window(land: Landscape, centre: Array, zoom: float, size: int) -> dict[str, Any]:
    """The part of the box that is seen when zooming in on `centre`, a point in shares of the ranges."""
    side = 1 / zoom
    corner = np.clip(centre - side / 2, 0, 1 - side)
    values = sample(land, corner, side, size if land.dim == 2 else 6 * size)[1].ravel()
    defined = ~np.isnan(values)
    ordered = np.sort(values[defined]) if defined.any() else np.zeros(1)
    low, high = float(ordered[0]), float(ordered[-1])
    span = high / 2 - low / 2 or 1  # halved, so that it cannot overflow
    level = (values / 2 - low / 2) / span
    if land.dim == 2:
        # Mostly by rank, so that a deep narrow valley and a gentle plain both get contours.
        marks = ordered[np.linspace(0, len(ordered) - 1, 33).astype(int)]
        heights = np.maximum.accumulate((marks / 2 - low / 2) / span) + np.linspace(0, 1e-4, 33)
        level = 0.7 * np.interp(level, heights, np.linspace(0, 1, 33)) + 0.3 * level
        level = 1 - level if land.maximize else level
    shades = np.where(defined, np.clip(level, 0, 1) * (UNDEFINED - 1), UNDEFINED).astype(np.uint16)
    return {"corner": corner.tolist(), "side": side, "size": size if land.dim == 2 else len(values), "shades": shades,
            "low": low, "high": high}  # fmt: skip
