"""Which columns are targets and inputs, and whether each holds numbers or labels."""

import difflib
import re
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values, as_labels, as_numbers, is_labels, present
from swarmlab.data.reading import Table
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.sources import row_numbers
from swarmlab.data.task import FILE_ORDER, Task

MOST_LABELS = 100
_ID_NAME = re.compile(
    r"(.*[\W_])?(?i:id|idx|index|no|nr)\.?|.*[a-z]I[dD]|.*(序号|编号|学号)"
    r"|(?i:#|row|sample|unnamed: 0|(row|sample|serial).?number)"
)
_TIME_NAME = re.compile(
    r"(?i)(.*[\W_])?(t|time|timestamp|date|year|month|week|day|hour|period|step)([\W_].*)?|.*(时间|日期|年份|年|月份)"
)


@dataclass(frozen=True)
class Roles:
    targets: dict[str, Values]
    inputs: dict[str, Values]
    time: str | None
    notes: list[str]


def assign_roles(table: Table, task: Task) -> Roles:
    frame = table.frame
    named = (*task.targets, *task.inputs, *task.categories, *task.known_ahead, task.time)
    for name in named:
        if name not in (None, FILE_ORDER) and name not in frame:
            close = difflib.get_close_matches(str(name), frame.columns, n=1)
            advice = f"Did you mean {quoted(close[0])}?" if close else f"There are {listed(map(quoted, frame))}."
            raise ValueError(f"There is no column {quoted(str(name))}. {advice}")
    targets = {
        name: _values(table, task, name, "choose another target") for name in task.targets or default_targets(table)
    }
    for name, values in targets.items():
        if is_labels(values) and (len(targets) > 1 or task.lags):
            raise ValueError(
                f"{quoted(name)} holds labels, so it must be the only target, and cannot be a time series."
            )
        if is_labels(values) and _reason_to_skip(name, frame[name], values) == "names or ids":
            raise ValueError(
                f"The target {quoted(name)} holds {len(set(values)):,} different texts, which look like names "
                "rather than classes. Choose another target."
            )
    barred = {*targets, *table.targets}
    if both := [
        name
        for name in (*task.inputs, *task.known_ahead)
        if name in barred and not (task.lags and name in task.inputs and name in targets)
    ]:
        raise ValueError(f"{quoted(both[0])} is a target of this table, so it cannot be an input.")
    time = _time_column(table, task, barred) if task.lags else None
    notes: list[str] = []
    if task.inputs:
        chosen = [name for name in task.inputs if name not in targets]
    else:
        chosen, notes = _default_inputs(table, task, [name for name in frame if name not in barred and name != time])
        if spare := [name for name in table.targets if name not in targets]:
            notes.append(f"Not used as inputs, being targets too: {listed(map(quoted, spare))}.")
    inputs = {name: _values(table, task, name, "leave the column out") for name in (*chosen, *task.known_ahead)}
    if not inputs and not task.lags:
        raise ValueError(
            " ".join([*notes, "No column is left as an input. To forecast a column from its past, give lags."])
        )
    return Roles(targets, inputs, time, notes)


def default_targets(table: Table) -> tuple[str, ...]:
    filled = (name for name in reversed(table.frame.columns) if table.frame[name].notna().any())
    if last := table.targets or next(zip(filled, strict=True), ()):
        return last
    raise ValueError("The table holds no values.")


def _read(column: pd.Series, as_category: bool) -> tuple[Values, list[int]]:
    """The values, and the places of stray cells. Text is labels, unless most of it is numbers."""
    if as_category or isinstance(column.dtype, pd.CategoricalDtype):
        return as_labels(column), []
    numbers, stray = as_numbers(column)
    if column.dtype.kind == "O":
        codes = not stray.any() and column.dropna().astype(str).str.fullmatch(r"0\d+|\d{17,}").any()
        if codes or stray.sum() >= present(numbers).sum():
            return as_labels(column), []
    return numbers, stray.nonzero()[0].tolist()


def _values(table: Table, task: Task, name: str, way_out: str) -> Values:
    values, stray = _read(table.frame[name], name in task.categories)
    if stray:
        rows, first = row_numbers(table), stray[0]
        where = " of the test rows" * (first >= len(rows) - table.test_rows)
        more = f", and in rows {listed(rows[stray[1:]])}" * (len(stray) > 1)
        raise ValueError(
            f"Column {quoted(name)} holds numbers, but has {quoted(str(table.frame[name].iloc[first]))} in row "
            f"{rows[first]}{where}{more}. Fix or empty the cell, {way_out}, or mark it as categories."
        )
    return values


def _default_inputs(table: Table, task: Task, candidates: list[str]) -> tuple[list[str], list[str]]:
    own = table.frame.iloc[: len(table.frame) - table.test_rows]  # a test file numbers its rows anew
    reasons = {
        name: _reason_to_skip(name, column := own[name], _read(column, name in task.categories)[0])
        for name in candidates
        if name not in task.known_ahead
    }
    chosen = [name for name, reason in reasons.items() if not reason]
    if not chosen and not task.lags:  # x = 1, 2, 3, … is an input when there is no other
        chosen = [name for name, reason in reasons.items() if reason in ("row numbers", "dates")][-1:]
    skipped: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        if reason and name not in chosen:
            skipped.setdefault(reason, []).append(quoted(name))
    return chosen, [f"Not used as inputs, being {reason}: {listed(names)}." for reason, names in skipped.items()]


def _reason_to_skip(name: str, column: pd.Series, values: Values) -> str:
    known = values[present(values)]
    if len(known) < len(values) / 2 or not len(known):
        return "mostly empty"
    if column.dtype.kind == "M":
        return "dates"
    if is_labels(values):
        distinct = len(set(known))
        unrepeated = distinct == len(known) > 3 or distinct > max(len(known) / 2, 10)
        return "names or ids" if unrepeated or distinct > MOST_LABELS else ""
    if len(known) < 4 or known[0] % 1 or (known % 1).any():
        return ""
    gaps = np.diff(np.sort(known))
    if _ID_NAME.fullmatch(name) and (gaps > 0).mean() > 0.8:
        return "names or ids"
    counting = (gaps == 1).all() or (np.isin(np.diff(known), (0, 1, 2)).all() and (gaps == 1).mean() > 0.8)
    return "row numbers" if counting else ""


def _time_column(table: Table, task: Task, barred: set[str]) -> str | None:
    if task.time:
        return None if task.time == FILE_ORDER else task.time
    frame = table.frame
    names = [name for name in frame if name not in barred]
    dates = (name for name in names if frame[name].dtype.kind == "M")
    clocks = (name for name in names if _TIME_NAME.fullmatch(name) and _ticks_steadily(frame[name]))
    counters = (
        name for name in names if _reason_to_skip(name, frame[name], _read(frame[name], False)[0]) == "row numbers"
    )
    return next(chain(dates, clocks, counters), None)


def _ticks_steadily(column: pd.Series) -> bool:
    """A column named "time" may also be a duration that was measured. A clock hardly repeats, and has few steps."""
    if column.nunique() <= 0.9 * len(column):
        return False
    return column.dtype.kind == "O" or column.sort_values().diff().round(6).nunique() <= max(4, len(column) / 10)
