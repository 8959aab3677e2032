"""Writing tables and files so that nothing is lost and nothing is run."""

import os
import re
import uuid
from pathlib import Path
from typing import Any

import pandas as pd

_RUNS_AS_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.]+([eE][+-]?\d+)?")


def spreadsheet_text(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    risky = isinstance(value, str) and _RUNS_AS_FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def as_csv(frame: pd.DataFrame) -> str:
    safe = frame.rename(columns=spreadsheet_text)
    for i, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            safe.isetitem(i, frame.iloc[:, i].map(spreadsheet_text))
        elif dtype.kind == "f" and _whole(column := frame.iloc[:, i]):
            safe.isetitem(i, column.astype("Int64"))  # an id is written as 7, not 7.0
    return safe.to_csv(index=False, lineterminator="\n")


def _whole(column: pd.Series) -> bool:
    known = column.to_numpy()[column.notna()]
    return bool((abs(known) < 2**53).all() and (known == known.round()).all())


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
