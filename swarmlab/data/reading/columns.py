"""From a grid's text to columns of numbers, dates and labels."""

import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from swarmlab.data.reading.cells import MISSING, NO_VALUE, number
from swarmlab.data.reading.dates import read_dates
from swarmlab.data.reading.grid import Grid, Indices
from swarmlab.data.reading.layout import find_table
from swarmlab.data.reading.table import ReadError, Table, listed, quoted

_NO_VALUE = pa.array(sorted(NO_VALUE), pa.large_string())
_CODE = r"^(0\d{2,}|\d{17,})$"  # 007, or more digits than a float holds
_EITHER_WAY = r"^[^\pL\d.,]*[1-9]\d{0,2}[.,]\d{3}(?:[^\d.,eE][^.,]*)?$"  # 1,234
_SHOWS_MARK = {  # 1,5 or 0,123 or 1.234,5 or 1.234.567, once those that read either way are set aside
    mark: rf"^[^\pL\d.,]*(?:(?:\d[\d{other}'’\pZ]*)?[{mark}]\d+|\d{{1,3}}(?:[{other}]\d{{3}}){{2,}})(?:[^\d.,][^.,]*)?$"
    for mark, other in (".,", ",.")
}


def to_table(grid: Grid, header: bool | int | None, decimal: str | None) -> Table:
    rows, places, names, has_header = find_table(grid, header)
    cells = grid.by_column(rows, places)
    marks = [decimal] * len(names) if decimal else _decimal_marks(cells, names, grid, rows)
    # The same text with a mask over it: Arrow needs no copy for that.
    has_value = pc.invert(pc.is_in(cells, _NO_VALUE))
    values = pa.Array.from_buffers(cells.type, len(cells), [has_value.buffers()[1], *cells.buffers()[1:]])
    columns, remarks = {}, defaultdict(list)
    for i, (name, mark) in enumerate(zip(names, marks, strict=True)):
        part = slice(i * len(rows), (i + 1) * len(rows))
        columns[name], remark = _column(values[part], cells[part], mark)
        remarks[remark].append(quoted(name))
    notes = [f"In {listed(where)}, {remark}." for remark, where in remarks.items() if remark]
    return Table(pd.DataFrame(columns), grid.lines[rows], (*grid.notes, *notes), has_header, cells)


def _decimal_marks(cells: pa.Array, names: list[str], grid: Grid, rows: Indices) -> list[str]:
    """Each column's decimal mark: what its own numbers show, or else what the rest of the table shows."""

    def matching(pattern: str, part: pa.Array = cells) -> np.ndarray:
        return np.asarray(pc.match_substring_regex(part, pattern))

    characters = np.frombuffer(cells.buffers()[2], np.uint8)
    present = [mark for mark in ".," if ord(mark) in characters]
    if "," not in present and grid.separator not in (";", "\t"):
        return ["."] * len(names)
    glance = cells.take(np.arange(0, len(cells), len(cells) // 1000 + 1))  # enough for most large files
    if len(present) == 1 and (matching(_SHOWS_MARK[present[0]], glance) & ~matching(_EITHER_WAY, glance)).any():
        return present * len(names)
    unsure = matching(_EITHER_WAY).reshape(len(names), -1)
    shown = {mark: (matching(_SHOWS_MARK[mark]).reshape(unsure.shape) & ~unsure).any(axis=1) for mark in ".,"}
    in_table = [mark for mark in shown if shown[mark].any()]
    marks = []
    for i, name in enumerate(names):
        found = [mark for mark in shown if shown[mark][i]] or in_table
        if len(found) != 1 and unsure[i].any():
            at = int(unsure[i].argmax())
            cell = cells[i * len(rows) + at].as_py()
            # Thousands go with smaller whole numbers, or with semicolons; 1.234 alone is an ordinary decimal.
            if "," in cell or found or grid.separator == ";" or (grid.separator == "\t" and unsure[i].mean() < 0.9):
                raise ReadError(
                    f"Column {quoted(name)} has {quoted(cell)} in row {grid.lines[rows[at]]}, where the mark may part "
                    'decimals or thousands. Give the decimal mark, "." or ",", with --decimal or decimal=.',
                    "decimal",
                    ".,",
                )
        marks.append(found[0] if found else ".")
    return marks


def _column(values: pa.Array, text: pa.Array, mark: str) -> tuple[ArrayLike, str]:
    """One column, and what a note should say of it. `values` is `text` without anything that may mean "missing"."""
    if mark == "." or not pc.any(pc.match_substring(values, ".")).as_py():
        with suppress(pa.ArrowInvalid):
            plain = values if mark == "." else pc.replace_substring(values, ",", ".")
            numbers = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
            is_whole = not (np.trunc(numbers) < numbers).any()
            if is_whole and pc.any(pc.match_substring_regex(values, _CODE)).as_py():
                return pd.Series(values, dtype="str"), "codes stay text, to keep all their digits"
            return numbers, "" if plain is values or plain.equals(values) else "the comma was read as a decimal mark"
    cells = pd.Series(values, dtype="str")
    dates, remark = read_dates(cells)
    if dates is not None:
        return dates, remark
    return _spelled_numbers(cells, mark) or _labels(pd.Series(text, dtype="str"), remark)


def _spelled_numbers(cells: pd.Series, mark: str) -> tuple[ArrayLike, str] | None:
    """Numbers with separators, signs or units. Among stray words they are left as text, in Python's spelling."""
    counts = cells.value_counts()
    read = {cell: found for cell in counts.index.tolist() if (found := number(cell, mark))}
    if not read:
        return None
    unit = Counter(unit for _, unit in read.values()).most_common(1)[0][0]
    numbers = {cell: value for cell, (value, its_unit) in read.items() if its_unit == unit}
    if 2 * counts[list(numbers)].sum() < counts.sum() or (unit and len({unit for _, unit in read.values()}) > 2):
        return None
    thousands = "," if mark == "." else "."
    remarks = [
        "percentages were read as fractions (12% is 0.12)"
        if unit == "%"
        else unit and f"the unit {quoted(unit)} was dropped",
        any(re.search(rf"[{thousands}]\d{{3}}", cell) for cell in numbers)
        and f'"{thousands}" was read as parting thousands',
        any(re.search(r",\d\d?(?![\d,])", cell) for cell in numbers) and "the comma was read as a decimal mark",
    ]
    remark = " and ".join(remark for remark in remarks if remark)
    if len(numbers) == len(counts):
        return cells.map(numbers).astype(float), remark
    spelled = {cell: repr(value).removesuffix(".0") for cell, value in numbers.items()}
    return cells.map(spelled).fillna(cells).astype("str"), remark


def _labels(cells: pd.Series, remark: str) -> tuple[ArrayLike, str]:
    cells = cells.mask(cells.isin(MISSING)).str.normalize("NFC")
    labels = set(cells.dropna().unique().tolist())
    if "NA" in labels:
        if all(re.fullmatch("(?!YES|TRUE)[A-Z]{2,4}", label) for label in labels):
            return cells, "NA was kept as a label, since the other labels are codes like it"
        cells, remark = cells.mask(cells == "NA"), remark or "NA was read as missing"
    if {label.lower() for label in labels - {"NA"}} <= {"true", "false"}:
        return cells.str.capitalize(), remark
    spellings: dict[str, str] = {}
    for label in sorted(labels):
        twin = spellings.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip("."), label)
        if twin != label:
            return cells, remark or f"{quoted(twin)} and {quoted(label)} count as different labels"
    return cells, remark
