"""Rows placed in time, so that "two steps earlier" means two steps whatever the file's order and gaps."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values, as_numbers, is_labels, present, taken
from swarmlab.data.reading import Table
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.sources import row_numbers

UNITS = ("rows", "number", "seconds", "working days", "months")
_WAY_OUT = "Fix the times, choose another time column, or take the rows in file order."


@dataclass(frozen=True)
class Clock:
    column: str | None
    unit: str
    step: float  # in that unit

    def __post_init__(self) -> None:
        if self.unit not in UNITS or not 0 < self.step < np.inf:
            raise ValueError("The series has no valid step in time.")


class Timeline:
    """Each row's slot: a whole number of steps after the first row. A row with no time has the slot −1."""

    def __init__(self, table: Table, column: str | None, clock: Clock | None = None) -> None:
        self.notes: list[str] = []
        self.times = times = _times(table, column) if column else pd.Series(np.arange(1.0, len(table.frame) + 1))
        dated = times.notna().to_numpy()
        if not dated.any():
            raise ValueError(f"The time column {quoted(str(column))} is empty. {_WAY_OUT}")
        unit = clock.unit if clock else _unit(times[dated]) if column else "rows"
        if (unit in UNITS[2:]) != (times.dtype.kind == "M"):
            raise ValueError(
                f"{quoted(str(column))} must hold {'dates' if unit in UNITS[2:] else 'numbers'}, as in training."
            )
        ticks, places = np.unique(_ticks(times[dated], unit), return_inverse=True)
        gaps = np.diff(ticks)
        self.clock = clock or Clock(column, unit, float(np.quantile(gaps, 0.5, method="lower")) if len(gaps) else 1.0)
        steps = gaps / self.clock.step
        if (uneven := (np.abs(steps - steps.round()) > 0.25) | (steps < 0.5)).any():
            culprit = times[dated].iloc[np.argmax(places == uneven.argmax() + 1)]
            raise ValueError(
                f"The times in {quoted(str(column))} are not evenly spaced, first at {_text(culprit)}. {_WAY_OUT}"
            )
        self.filled = np.append(0, steps.round().cumsum()).astype(np.int64)  # the slots that have a row, rising
        self.slots = np.full(len(times), -1)
        self.slots[dated] = self.filled[places]
        self.rows = dated.nonzero()[0][np.unique(places, return_index=True)[1]]  # a row of each filled slot
        self._report(dated, steps.round(), np.bincount(places))

    def merged(self, values: Values) -> Values:
        """One value for each filled slot: the mean of repeated rows, or the last label in the alphabet."""
        if len(self.rows) == (self.slots >= 0).sum():
            return values[self.rows]
        groups = pd.Series(values, dtype=values.dtype).groupby(self.slots)
        return (groups.max() if is_labels(values) else groups.mean()).loc[self.filled].to_numpy(values.dtype)

    def at(self, merged: Values, slots: Any) -> Values:
        """Merged values at any slots; missing where there is no row."""
        places = np.searchsorted(self.filled, slots).clip(max=len(self.filled) - 1)
        return taken(merged, np.where(self.filled[places] == slots, places, -1))

    def after(self, slot: int, count: int) -> Any:
        """The times of the `count` slots that follow a filled one."""
        time, step = self.times.iloc[self.rows[np.searchsorted(self.filled, slot)]], self.clock.step
        if self.clock.unit == "months":
            one = pd.offsets.MonthEnd(round(step)) if time.is_month_end else pd.DateOffset(months=round(step))
        elif self.clock.unit == "working days":
            one = pd.offsets.BusinessDay(round(step))
        else:
            one = pd.Timedelta(seconds=step) if self.clock.unit == "seconds" else step
        return pd.Series([time + one * ahead for ahead in range(1, count + 1)]).to_numpy()

    def last_known(self, merged: list[Values]) -> int:
        """The last slot in which all these columns have a value, or −1."""
        return int(self.filled[np.all([present(values) for values in merged], axis=0)].max(initial=-1))

    def _report(self, dated: Any, steps: Any, counts: Any) -> None:
        def named(which: Any) -> str:
            return listed((_text(time) for time in self.times.iloc[self.rows[which.nonzero()[0]]]), 3)

        column = self.clock.column
        order = f"in the order of {quoted(column)}" if column else "in the file's order, oldest first"
        self.notes.append(f"The rows are taken {order}.")
        if not dated.all():
            self.notes.append(f"Rows with no time are left out: {(~dated).sum():,}.")
        if (steps > 1).any():
            missing = int((steps - 1).sum())
            self.notes.append(
                f"Steps missing in time: {missing:,}, after {named(steps > 1)}. No lag reaches across a gap."
            )
        if (counts > 1).mean() > 0.2 and (counts > 1).sum() > 3:
            raise ValueError(f"Many times repeat ({named(counts > 1)}), as if this were several series. {_WAY_OUT}")
        if (counts > 1).any():
            self.notes.append(f"Repeated times are averaged: {named(counts > 1)}.")


def _times(table: Table, name: str) -> pd.Series:
    column = table.frame[name]
    if column.dtype.kind == "M":
        return column.dt.tz_convert(None) if column.dt.tz else column
    numbers, stray = as_numbers(column)
    if stray.any():
        raise ValueError(
            f"The time column {quoted(name)} has {quoted(str(column.iloc[stray.argmax()]))} in row "
            f"{row_numbers(table)[stray.argmax()]}, which is neither a number nor a clear date (2024-01-31). {_WAY_OUT}"
        )
    times = pd.Series(numbers)
    for digits, layout in ((8, "%Y%m%d"), (6, "%Y%m")):  # 20240131 is followed by 20240201
        if times.dropna().between(1700 * 10 ** (digits - 4), 2200 * 10 ** (digits - 4)).all():
            dates = pd.to_datetime(times.map("{:.15g}".format), format=layout, errors="coerce")
            if dates.count() == times.count():
                return dates
    return times


def _unit(times: pd.Series) -> str:
    if times.dtype.kind != "M":
        return "number"
    days = times.drop_duplicates().sort_values().diff().dt.total_seconds() / 86400
    if days.min() >= 28 and not times.drop_duplicates().dt.to_period("M").duplicated().any() and days.median() != 28:
        return "months"
    return "working days" if days.median() == 1 and len(times) > 7 and (times.dt.day_of_week < 5).all() else "seconds"


def _ticks(times: pd.Series, unit: str) -> Any:
    if unit == "months":
        return (12 * times.dt.year + times.dt.month).to_numpy(float)
    if unit == "working days":
        return np.busday_count("1970-01-01", times.to_numpy("datetime64[D]")).astype(float)
    return ((times - times.min()).dt.total_seconds() if unit == "seconds" else times).to_numpy(float)


def _text(time: Any) -> str:
    return f"{time:.10g}" if isinstance(time, float) else str(time).removesuffix(" 00:00:00")
