"""Columns of dates, with the order of day and month taken from the whole column."""

import re

import pandas as pd

from swarmlab.data.reading.table import quoted

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAYS = (
    r"[12]\d{3}[-/.年]\d\d?[-/.月]\d\d?日?|[12]\d{3}[-/年][01]?\d月?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH}[- ](?:\d\d?,? )?\d{{4}}"
)
_ZONE = r"Z|UTC|[-+]\d\d(?::?\d\d)?"
DATE = re.compile(rf"(?:{_DAYS})(?:[T ]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:{_ZONE}))?)?", re.IGNORECASE)
_ORDERS = {"day first": r"\1-\2-\3", "month first": r"\2-\1-\3", "year first": r"\3-\2-\1"}


def read_dates(cells: pd.Series) -> tuple[pd.Series | None, str]:
    """The dates (None unless every cell has one sure reading), and what a note should say of them."""
    present = cells.dropna()
    if not any(map(DATE.fullmatch, present.iloc[:2])):
        return None, ""
    if len(strays := present[~present.str.fullmatch(DATE.pattern, case=False)]):
        return None, f"{quoted(strays.iloc[0])} is no date, so the column stays text" * (2 * len(strays) < len(present))
    remark = "times with a zone were converted to UTC" if present.str.contains(rf":\d\d\S* ?(?:{_ZONE})$").any() else ""
    if not present.str.match(r"\d\d?[-/.]\d").any():
        cells = cells.str.replace(r"[年月/]", "-", regex=True).str.replace(r"日|-$", "", regex=True)
        dates = _parsed(cells, "ISO8601" if present.str.fullmatch(r"\d{4}[^A-SU-Ya-z]*").all() else "mixed")
        return dates, remark if dates is not None else "a date does not exist, so the column stays text"
    readings = _readings(cells)
    if len(readings) == 1:
        order, dates = readings.popitem()
        return dates, f"dates were read with the {order}" + (remark and f", and {remark}")
    return None, "the order of day and month is not clear, so the dates stay text (write them as 2024-01-31)"


def _readings(cells: pd.Series) -> dict[str, pd.Series]:
    """Each distinct way to read dates such as 01/02/2024."""
    days = cells.str.replace(r"[T ].*", "", regex=True)
    times = cells.str.replace(r"^[^T ]*", "", regex=True)
    short_year = not days.str.contains(r"\d{4}").any()
    dotted = days.str.contains(".", regex=False).any()  # no country puts the month first with dots
    readings: dict[str, pd.Series] = {}
    for order, pattern in _ORDERS.items():
        ordered = days.str.replace(r"^(\d+)\D(\d+)\D(\d+)$", pattern, regex=True)
        dates = _parsed(ordered, "%d-%m-%y" if short_year else "%d-%m-%Y")
        if (
            dates is not None
            and not (dotted and order == "month first")
            and not any(map(dates.equals, readings.values()))
        ):
            readings[order] = dates
    if days.nunique() > 31:  # so long a run of dates is not in order by chance
        in_order = {order: dates for order, dates in readings.items() if _is_sorted(dates.dropna())}
        readings = in_order or readings
    if days.nunique() > 12:  # the first of each month, not the first twelve days of each January
        readings = {order: dates for order, dates in readings.items() if dates.dt.day.max() == 1} or readings
    full = {order: dates.dt.strftime("%Y-%m-%d") + times for order, dates in readings.items()}
    style = "mixed" if times.str.contains("[AaPpU]").any() else "ISO8601"
    return {order: dates for order, text in full.items() if (dates := _parsed(text, style)) is not None}


def _is_sorted(dates: pd.Series) -> bool:
    return dates.is_monotonic_increasing or dates.is_monotonic_decreasing


def _parsed(cells: pd.Series, style: str) -> pd.Series | None:
    dates = pd.to_datetime(cells, format=style, errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us") if dates.count() == cells.count() else None
