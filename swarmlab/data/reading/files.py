"""From a path or an upload to a table. The content tells the format, since extensions are often wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from swarmlab.data.reading.columns import to_table
from swarmlab.data.reading.limits import MAX_BYTES, check_bytes
from swarmlab.data.reading.matlab import load_arrays
from swarmlab.data.reading.table import ReadError, Table, quoted
from swarmlab.data.reading.text import split_text
from swarmlab.data.reading.variables import join_variables
from swarmlab.data.reading.workbook import read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".prn", ".xlsx", ".xlsm", ".xls", ".mat")
_OTHER_FORMATS = {
    "an image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "a PDF document": (b"%PDF-",),
    "a compressed archive": (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf"),
    "binary data of another program": (b"\x89HDF", b"\x93NUMPY", b"PAR1\x15", b"SQLite format"),
}


def read_table(
    path: str | Path,
    sheet: str | int | None = None,
    variables: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    header: bool | int | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """The table in a text file, workbook or .mat file. `attrs["notes"]` says what was left out or decided.

    sheet: a name, or a position counted from 0.
    variables: a .mat file's variables, inputs first and target last. "P+Pt" stacks a test part under P.
    encoding: of a text file; UTF-8 by default.
    header: whether the table starts with column names, or the number of the row that holds them.
    decimal: "." or ",", for numbers such as 1,234 that read both ways.
    """
    table = read_file(path, sheet, variables, encoding, header=header, decimal=decimal)
    table.frame.attrs["notes"] = table.notes
    return table.frame


def read_file(
    path: str | Path,
    sheet: str | int | None = None,
    variables: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    header: bool | int | None = None,
    decimal: str | None = None,
) -> Table:
    """As `read_table`, with all that is known about the table."""
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise OSError("it is a folder")
        check_bytes(size := file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(size or MAX_BYTES + 1)  # a pipe reports no size
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ReadError(f'Cannot open "{path}": {cause}. Give the path of a file on this computer.') from None
    return read_bytes(data, file.name, sheet, variables, encoding, header=header, decimal=decimal)


def read_bytes(
    data: bytes,
    name: str,
    sheet: str | int | None = None,
    variables: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    header: bool | int | None = None,
    decimal: str | None = None,
) -> Table:
    """As `read_file`, for a file's content. No path is opened."""
    check_bytes(len(data))
    if decimal not in (None, ".", ","):
        raise ReadError(f'decimal must be "." or ",", not {decimal!r}.', "decimal", ".,")
    for kind, signatures in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise ReadError(f"{quoted(name)} is {kind}. Save the table as CSV, .xlsx or .mat.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        with _damage_reported(name, "workbook"):
            return read_workbook(data, sheet, header, decimal)
    if b"\0" in data[:128] and (data.startswith(b"MATLAB") or name.lower().endswith(".mat")):
        with _damage_reported(name, "MATLAB file"):
            arrays, unusable = load_arrays(data)
        return join_variables(arrays, unusable, variables)
    with _damage_reported(name, "table"):
        return to_table(split_text(data, encoding, decimal), header, decimal)


@contextmanager
def _damage_reported(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (ReadError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the parsers raise anything on damaged bytes, and a Rust panic is no Exception
        raise ReadError(f"{quoted(name)} is damaged, cut short or not a {kind}. Save or copy it again.") from error
