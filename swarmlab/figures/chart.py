"""A chart as plain numbers and names. `screen` draws it with Plotly, and `paper` as SVG or PNG."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from swarmlab.figures import palette

MOST_POINTS = 4000  # drawn of one series; the download holds them all
MARKERS = ("circle", "diamond", "square", "x")


@dataclass(frozen=True)
class Series:
    name: str
    x: Any
    y: Any
    kind: Literal["line", "points", "both", "box"] = "line"
    style: int = (
        0  # picks a colour, a dash and a marker together, so that series differ in greyscale too; −1 is a guide
    )
    band: tuple[Any, Any] | None = None  # the lower and upper edge of a spread around y

    @property
    def colour(self) -> str:
        return palette.SERIES[self.style % len(palette.SERIES)]

    @property
    def dash(self) -> str:
        return "solid" if self.style < 0 else palette.DASHES[self.style % len(palette.DASHES)]

    @property
    def marker(self) -> str:
        return MARKERS[max(self.style, 0) % len(MARKERS)]

    def thinned(self) -> "Series":
        keep = slice(None, None, len(self.y) // MOST_POINTS + 1)
        y = np.asarray(self.y, dtype=float)[keep]
        return replace(self, x=np.asarray(self.x)[keep], y=np.where(np.isfinite(y), y, np.nan))


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False

    @property
    def has_legend(self) -> bool:
        return sum(bool(each.name) and each.kind != "box" for each in self.series) > 1

    def table(self) -> pd.DataFrame:
        parts = []
        for each in self.series:
            edges = dict(zip(("lower", "upper"), each.band, strict=True)) if each.band else {}
            if each.name:
                parts.append(
                    pd.DataFrame({"series": each.name, "x": np.asarray(each.x), "y": np.asarray(each.y)} | edges)
                )
        table = pd.concat(parts, ignore_index=True)
        table.columns = ["series", self.x_label or "x", self.y_label, *table.columns[3:]]
        return table


@dataclass(frozen=True)
class HeatMap:
    title: str
    x_label: str
    y_label: str
    x: Sequence[str]
    y: Sequence[str]
    values: Any  # (y, x)
    log: bool = False

    def shades(self) -> Any:
        """From 0, the smallest value, to 1."""
        values = np.log(np.maximum(self.values, 1e-12)) if self.log else np.asarray(self.values, dtype=float)
        finite = values[np.isfinite(values)]
        return ((values - finite.min()) / (np.ptp(finite) or 1)).clip(0, 1) if len(finite) else np.ones(values.shape)

    def texts(self) -> list[list[str]]:
        return [[f"{v:.2g}" if self.log and v < 100 else f"{v:.4g}" for v in row] for row in self.values]

    def table(self) -> pd.DataFrame:
        rows = [[y, *values] for y, values in zip(self.y, self.values, strict=True)]
        return pd.DataFrame(rows, columns=[f"{self.y_label} \\ {self.x_label}", *self.x])
