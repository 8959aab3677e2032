"""The cells of a text file or a sheet, before anything is known of the table among them."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from swarmlab.data.reading.limits import check_size

Indices = NDArray[np.int64]
ROWS = pa.list_(pa.large_string())


class Grid:
    """Rows of trimmed text, padded to one width. They stay in Arrow, so that a large file needs no Python loop."""

    def __init__(self, rows: pa.Array, lines: ArrayLike, separator: str | None, notes: Iterable[str] = ()) -> None:
        self.lines = np.asarray(lines, dtype=np.int64)  # each row's number, as the user sees it
        self.separator = separator  # None for a sheet
        self.notes = list(notes)
        self.lengths = pc.list_value_length(rows).to_numpy()
        places = np.arange(self.lengths.max(initial=0), dtype=np.int32)
        check_size(len(rows), len(places))
        self._text = pa.concat_arrays([pc.utf8_trim_whitespace(rows.flatten()), pa.array([""], pa.large_string())])
        starts = self.lengths.cumsum(dtype=np.int32) - self.lengths
        self._index = np.where(places < self.lengths[:, None], starts[:, None] + places, len(self._text) - 1)
        self.filled = (pc.binary_length(self._text).to_numpy() > 0)[self._index]  # (rows, columns)

    def by_column(self, rows: Indices, columns: ArrayLike) -> pa.Array:
        """The cells, one column after another."""
        return self._text.take(self._index[rows].T[np.asarray(columns)].ravel())

    def row(self, row: int, columns: Indices | slice = slice(None)) -> list[str]:
        return self._text.take(self._index[row, columns]).to_pylist()

    def column(self, rows: Indices, column: int) -> NDArray[np.object_]:
        return self._text.take(self._index[rows, column]).to_numpy(zero_copy_only=False)

    def rows_like(self, row: int, among: Indices) -> Indices:
        """Those rows that repeat `row`."""
        for column, cell in enumerate(self.row(row)):
            if len(among):
                among = among[np.asarray(pc.equal(self._text.take(self._index[among, column]), cell))]
        return among
