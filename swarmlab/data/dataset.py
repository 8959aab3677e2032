"""A table made ready for learning: complete rows of inputs and outputs, with the lags of a time series built."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values, is_labels, present
from swarmlab.data.reading import MAX_CELLS, Table
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.roles import Roles, assign_roles
from swarmlab.data.sources import row_numbers
from swarmlab.data.task import Task
from swarmlab.data.timeline import Timeline

FEWEST_ROWS = 4
Key = tuple[str, int]  # a column, and the steps from the row's own time: −2 is two steps earlier


@dataclass(frozen=True, eq=False)
class History:
    """What a time series adds."""

    timeline: Timeline
    columns: dict[str, Values]  # one value for each filled slot
    slots: Any  # of each row of the dataset: the first step that it forecasts


@dataclass(frozen=True, eq=False)
class Dataset:
    task: Task
    inputs: dict[Key, Values]
    targets: tuple[str, ...]
    outputs: Values  # (rows, targets × horizon), target by target; for labels (rows, 1)
    places: Any  # each row's number in the file or, in a time series, its time
    given_test: Any  # which rows the file itself sets aside for testing
    notes: list[str]
    unnamed_columns: tuple[str, ...]  # the names that were made up for a file with no header
    history: History | None

    def __len__(self) -> int:
        return len(self.outputs)

    @property
    def classifies(self) -> bool:
        return is_labels(self.outputs)

    @cached_property
    def shape(self) -> tuple[int, int, int]:
        """Rows, and at most how many inputs and outputs the network has."""
        inputs = sum(len(set(values)) if is_labels(values) else 1 for values in self.inputs.values())
        return len(self), inputs, len(set(self.outputs[:, 0])) if self.classifies else self.outputs.shape[1]

    @cached_property
    def twins(self) -> Any:
        """For each row, a number that it shares only with its exact repeats. They count up from 0."""
        return pd.factorize(self._row_hashes)[0]

    @cached_property
    def digest(self) -> str:
        """Differs whenever anything that a result depends on, or reports, does."""
        described = repr((self.task, list(self.inputs), self.targets, self.notes, self.unnamed_columns)).encode()
        return hashlib.sha256(
            described + self._row_hashes.tobytes() + self.given_test.tobytes() + self.places.tobytes()
        ).hexdigest()

    @cached_property
    def _row_hashes(self) -> Any:
        mixed = np.zeros(len(self), dtype=np.uint64)
        for values in (*self.inputs.values(), *self.outputs.T):
            mixed = mixed * np.uint64(1_000_003) + pd.util.hash_array(values if is_labels(values) else values + 0.0)
        return mixed


def prepare(table: Table, task: Task) -> Dataset:
    roles = assign_roles(table, task)
    notes = [*table.notes, *roles.notes]
    given_test = np.arange(len(table.frame)) >= len(table.frame) - table.test_rows
    if task.lags:
        timeline = Timeline(table, roles.time)
        merged = {name: timeline.merged(values) for name, values in (roles.targets | roles.inputs).items()}
        inputs, outputs = _lagged(timeline, merged, roles, task)
        places, given_test = timeline.times.to_numpy()[timeline.rows], given_test[timeline.rows]
        notes += timeline.notes
    else:
        inputs, outputs = {(name, 0): values for name, values in roles.inputs.items()}, list(roles.targets.values())
        places = row_numbers(table)
    complete = np.logical_and.reduce([present(values) for values in (*inputs.values(), *outputs)])
    if not complete.all():
        notes.append(_missing_note(roles, task, places, complete))
        inputs = {key: values[complete] for key, values in inputs.items()}
    if complete.sum() < FEWEST_ROWS:
        why = "" if complete.all() else f" {notes[-1]}"
        raise ValueError(
            f"Training and testing need at least {FEWEST_ROWS} complete rows, and there are {complete.sum()}.{why}"
        )
    data = Dataset(
        task, inputs, tuple(roles.targets), np.column_stack(outputs)[complete], places[complete], given_test[complete],
        notes, () if table.has_header else tuple(table.frame),
        History(timeline, merged, timeline.filled[complete]) if task.lags else None,
    )  # fmt: skip
    _check_size(len(data), sum(data.shape[1:]))
    return data


def _lagged(
    timeline: Timeline, merged: dict[str, Values], roles: Roles, task: Task
) -> tuple[dict[Key, Values], list[Values]]:
    ahead, back = range(task.horizon), [-lag for lag in task.lags or ()]
    keys = [(name, offset) for name in merged for offset in (ahead if name in task.known_ahead else back)]
    _check_size(len(timeline.filled), len(keys) + len(roles.targets) * task.horizon)
    inputs = {(name, offset): timeline.at(merged[name], timeline.filled + offset) for name, offset in keys}
    return inputs, [timeline.at(merged[name], timeline.filled + offset) for name in roles.targets for offset in ahead]


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > 2 * MAX_CELLS:
        raise ValueError(
            f"With its lags and categories, the table has {rows * columns:,} cells, and the limit is "
            f"{2 * MAX_CELLS:,}. Use fewer inputs or lags."
        )


def _missing_note(roles: Roles, task: Task, places: Any, complete: Any) -> str:
    counts = {name: (~present(values)).sum() for name, values in (roles.targets | roles.inputs).items()}
    holes = listed(f"{count:,} in {quoted(name)}" for name, count in counts.items() if count)
    lost = f"Left out {(~complete).sum():,} of {len(complete):,} rows"
    if task.lags:
        return f"{lost}, whose lags or horizon reach past the data" + (
            f" or onto missing values ({holes})." if holes else "."
        )
    return f"{lost} with missing values ({holes}): rows {listed(places[~complete])}."
