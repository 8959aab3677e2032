"""Writing tables and files so that nothing is lost and nothing is run."""

import csv
import io
import os
import re
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import WriteOptions, write_csv

_RUNS_AS_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.]+([eE][+-]?\d+)?")


def spreadsheet_text(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    risky = isinstance(value, str) and _RUNS_AS_FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def as_csv(frame: pd.DataFrame) -> str:
    """Arrow writes the rows, since it spells numbers several times faster than pandas does."""
    cells = pa.table([_cells(column) for _, column in frame.items()], names=[""] * frame.shape[1])
    header, rows = io.StringIO(), io.BytesIO()
    csv.writer(header, lineterminator="\n").writerow(map(spreadsheet_text, frame))
    texts = (column for column in cells.columns if pa.types.is_large_string(column.type))
    quoted = any(pc.any(pc.match_substring_regex(column, r'[,"\r\n]')).as_py() for column in texts)
    write_csv(cells, rows, WriteOptions(include_header=False, quoting_style="needed" if quoted else "none"))
    return header.getvalue() + rows.getvalue().decode()


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "fiu":
        numbers = pa.array(column)
        with suppress(pa.ArrowInvalid):
            return numbers.cast(pa.int64())  # if they are all whole, so that a long id gets no exponent
        return numbers
    texts = (column.map(spreadsheet_text) if column.dtype.kind == "O" else column).astype("str")
    return pa.array(texts.mask(texts == ""), pa.large_string())


def write_whole(path: str | Path, text: str) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file whole."""
    path = Path(path).resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise ValueError(f"{path} could not be written: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)
