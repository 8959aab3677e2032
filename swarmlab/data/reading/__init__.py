"""Text files, workbooks and MATLAB files, read as people save them."""

from swarmlab.data.reading.files import SUFFIXES, read_bytes, read_file, read_table
from swarmlab.data.reading.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from swarmlab.data.reading.table import ReadError, Table
from swarmlab.data.reading.text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SUFFIXES",
    "ReadError",
    "Table",
    "read_bytes",
    "read_file",
    "read_table",
]
