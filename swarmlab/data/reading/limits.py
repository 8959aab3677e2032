"""How large a file may be. Each reader checks before it builds the table."""

from swarmlab.data.reading.table import ReadError

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 25_000_000

_ADVICE = "Save a smaller part of the data, and read that."


def check_bytes(size: int, unpacked: bool = False) -> None:
    verb, limit = ("unpacks to", MAX_UNPACKED_BYTES) if unpacked else ("holds", MAX_BYTES)
    if size > limit:
        raise ReadError(f"The file {verb} more than the limit of {limit // 10**6} MB. {_ADVICE}")


def check_size(rows: int = 0, columns: int = 0, cells: int = 0, advice: str = _ADVICE) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells or rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise ReadError(f"The data span {count:,} {what}, and the limit is {limit:,}. {advice}")
