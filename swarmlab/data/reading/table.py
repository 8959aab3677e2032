"""What reading a file gives: a table with its notes, or an error that names the cause."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Table:
    """A file's table, and what was decided in reading it."""

    frame: pd.DataFrame
    rows: NDArray[np.int64] | None = None  # each row's line or sheet row, as the user sees it
    notes: tuple[str, ...] = ()
    has_header: bool = True
    written: pa.Array | None = None  # the text of every cell, one column after another
    targets: tuple[str, ...] = ()  # the last columns, where the file itself shows that they are targets
    test_rows: int = 0  # the rows at the end that are the file's own test part
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    variables: dict[str, tuple[int, ...]] = field(default_factory=dict)


class ReadError(ValueError):
    """A file that cannot be read. Where an option would settle it, `option` names it and `choices` lists its values."""

    def __init__(self, message: str, option: str | None = None, choices: Iterable[str | bool] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = tuple(choices)


def quoted(text: str) -> str:
    """A user's text as it appears in a message: on one line, and cut short."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:59]}…"'


def listed(items: Iterable[object], most: int = 6) -> str:
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if len(words) > most else "")


def unique_names(names: Iterable[str]) -> list[str]:
    """The names, with _2, _3, … after each repeat."""
    result = list(names)
    taken = set(result)
    counts: dict[str, int] = {}
    for i, name in enumerate(result):
        counts[name] = counts.get(name, 0) + 1
        if counts[name] > 1:
            while f"{name}_{counts[name]}" in taken:
                counts[name] += 1
            result[i] = f"{name}_{counts[name]}"
            taken.add(result[i])
    return result
