"""Excel workbooks: the choice of a sheet, and its cells as text."""

import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from swarmlab.data.reading.columns import to_table
from swarmlab.data.reading.grid import ROWS, Grid
from swarmlab.data.reading.limits import check_bytes, check_size
from swarmlab.data.reading.table import ReadError, Table, listed, quoted

_STRAY_CELLS = "Delete any stray cell far from the table, or save a smaller part of the data."
_READ_ME = re.compile(r"read.?me|notes?|info|about|cover|contents|instructions?|meta.?data|summary|说明", re.IGNORECASE)


def read_workbook(data: bytes, sheet: str | int | None, header: bool | int | None, decimal: str | None) -> Table:
    """The chosen sheet, or else the first that holds a table of numbers."""
    if data.startswith(b"PK"):
        _check_archive(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise ReadError("The workbook is protected by a password. Save a copy without one.") from None
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    names = tuple(about.name for about in sheets)
    if sheet is None:
        sheets.sort(key=lambda about: (about.visible != SheetVisibleEnum.Visible, bool(_READ_ME.fullmatch(about.name))))
    tables: list[Table] = []
    errors: list[ReadError] = []
    for name in [about.name for about in sheets] if sheet is None else [_named(sheet, names)]:
        try:
            table = replace(to_table(_grid(book, name), header, decimal), sheets=names, sheet=name)
        except ReadError as error:
            if error.option or len(names) == 1:
                raise
            errors.append(
                ReadError(f"Sheet {quoted(name)}: {error} Or choose another with --sheet or sheet=.", "sheet", names)
            )
            if book.get_sheet_by_name(name, load_merged_cells=False).height > 10:
                raise errors[-1] from None
            continue
        tables.append(table)
        if _count_numbers(table) > min(10, table.frame.size / 2):
            break
    if not tables:
        raise errors[0]
    table = max(tables, key=_count_numbers)
    if others := [quoted(name) for name in names if name != table.sheet]:
        note = f"Sheet {quoted(str(table.sheet))} was read. The other sheets were left out: {listed(others)}."
        return replace(table, notes=(note, *table.notes))
    return table


def _count_numbers(table: Table) -> int:
    return table.frame.select_dtypes("number").size


def _named(sheet: str | int, names: tuple[str, ...]) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    for name in sorted(names, key=lambda name: name != sheet):
        if name.strip().casefold() == str(sheet).strip().casefold():
            return name
    choices = listed(map(quoted, names), 20)
    raise ReadError(f"There is no sheet {quoted(str(sheet))}. Give --sheet or sheet= one of {choices}.", "sheet", names)


def _check_archive(data: bytes) -> None:
    """Calamine lays out every cell up to the farthest, and ends the process if that does not fit in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ReadError("The file is a zip archive, but not an .xlsx workbook. Save the table as CSV or .xlsx.")
        check_bytes(sum(part.file_size for part in archive.infolist()), unpacked=True)
        for part in archive.namelist():
            if "sheets/" not in part or not re.search(rb"r=.[A-Z](?:[A-Z]|\d{7})", xml := archive.read(part)):
                continue  # columns A to Z always fit
            filled = rb"[\"'][^>/]*>(?!</)"
            columns = set(re.findall(rb"r=.([A-Z]+)\d+" + filled, xml)) or {b"A"}
            last = max(columns, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
            height = max(map(int, re.findall(rb"r=.[A-Z]+(\d{4,})" + filled, xml)), default=1)
            check_size(height, width, advice=_STRAY_CELLS)


def _grid(book: CalamineWorkbook, name: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(sheet.height, sheet.width, advice=_STRAY_CELLS)
    cells = sheet.iter_rows() if sheet.start else iter(())
    rows = pa.array(([cell if cell == "" else _spelled(cell) for cell in row] for row in cells), ROWS)
    return Grid(rows, np.arange(len(rows)) + 1, None)


def _spelled(cell: object) -> str:
    text = str(cell)
    if isinstance(cell, float):  # a stored 1.234 must not look like a typed one, whose point may part thousands
        return text + "0" if text[-4:-3] == "." else text.removesuffix(".0")
    return text
