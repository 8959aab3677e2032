"""A table from wherever a caller has it: a file, a sample's name or a DataFrame."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from swarmlab.data.cells import as_labels
from swarmlab.data.labels import with_known_labels
from swarmlab.data.reading import Table, read_file
from swarmlab.data.reading.table import listed, quoted, unique_names
from swarmlab.data.samples import SAMPLES, sample_table
from swarmlab.data.task import Task

Source: TypeAlias = Table | pd.DataFrame | str | Path


def is_sample(data: Any) -> bool:
    return isinstance(data, str) and data in SAMPLES and not Path(data).is_file()


def open_table(data: Source, **reading: Any) -> Table:
    """`reading` holds the options of `read_table`."""
    if isinstance(data, Table):
        return data
    if isinstance(data, pd.DataFrame):
        frame = data.reset_index(drop=not isinstance(data.index, pd.DatetimeIndex))
        return Table(frame.set_axis(unique_names(map(str, frame)), axis=1), notes=tuple(data.attrs.get("notes", ())))
    if not isinstance(data, str | Path):
        raise ValueError(f"The data must be a file, a DataFrame or a sample ({', '.join(SAMPLES)}).")
    return sample_table(str(data)) if is_sample(data) else read_file(data, **reading)


def usual_task(data: Source) -> Task:
    return SAMPLES[str(data)].task if is_sample(data) else Task()


def row_numbers(table: Table) -> Any:
    """As the user sees them in the file."""
    return np.arange(1, len(table.frame) + 1) if table.rows is None else table.rows


def with_test_file(table: Table, test: Table) -> Table:
    """One table, whose last rows are the test file's. Columns match by name or, with no header, by place."""
    extra = test.frame
    if not table.has_header and not test.has_header:
        if extra.shape[1] != table.frame.shape[1]:
            raise ValueError(
                f"The test file has {extra.shape[1]} columns and the training file {table.frame.shape[1]}. "
                "With no header, they must be the same."
            )
        extra = extra.set_axis(table.frame.columns, axis=1)
    if missing := [name for name in table.frame if name not in extra]:
        raise ValueError(f"The test file lacks the columns {listed(map(quoted, missing))}.")
    labels = {name: set(as_labels(column)) for name, column in table.frame.items() if column.dtype.kind == "O"}
    extra = with_known_labels(replace(test, frame=extra), labels).frame
    return replace(
        table,
        frame=pd.concat((table.frame, extra[table.frame.columns]), ignore_index=True),
        written=None,
        rows=np.concatenate((row_numbers(table), row_numbers(test))),
        notes=(*table.notes, *(f"Test file: {note}" for note in test.notes)),
        test_rows=len(extra),
    )
