"""Which of a grid's rows and columns are the table, and what its columns are called."""

import re
import unicodedata

import numpy as np
import pyarrow.compute as pc

from swarmlab.data.reading.cells import Kind, kind_of, number
from swarmlab.data.reading.grid import Grid, Indices
from swarmlab.data.reading.header import Survey, find_header
from swarmlab.data.reading.table import ReadError, listed, quoted, unique_names

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum(me)?|gesamt|mean|average|avg|median|std\.?( ?dev\.?)?|sd|min(imum)?|max(imum)?|count"
    r"|[合总小]计|总和|平均值?|均值|标准差|最[大小]值)\s*[:：]?",
    re.IGNORECASE,
)
_SUBTOTAL = "(?i)^(sub-?total|小计)[:：]?$"
_FOOTNOTE = re.compile(r"©|[*†]+ ?\w+ \w+ |(notes?|sources?|备?注|数据来源)\s*[:：]", re.IGNORECASE)


def find_table(grid: Grid, header: bool | int | None) -> tuple[Indices, Indices, list[str], bool]:
    """The rows of data, the columns, their names, and whether the file gave those. Adds to the grid's notes."""
    filled = np.flatnonzero(grid.filled.any(axis=1))
    if not len(filled):
        raise ReadError("There is no table: the file or sheet is empty.")
    survey = Survey(grid, filled)
    top, start = find_header(survey, header)
    rows = filled[filled >= start]
    if not len(rows):
        raise ReadError(f"There are no rows of data below the column names in row {grid.lines[start - 1]}.")
    _note_rows(survey, filled[filled < (start if top is None else top)], "Rows above the table")
    if top is not None:
        _note_rows(survey, filled[(filled > top) & (filled < start)], "Units or descriptions under the names")
        _note_rows(survey, repeats := grid.rows_like(top, rows[1:]), "Repeats of the header")
        rows = rows[~np.isin(rows, repeats)]
    end = len(rows)
    while end > max(1, len(rows) - 50) and _is_footer(survey, rows[:end]):
        end -= 1
    _note_rows(survey, rows[end:], "Totals or notes below the table")
    rows = rows[:end]
    subtotals = np.asarray(pc.match_substring_regex(grid.by_column(rows, survey.columns[:1]), _SUBTOTAL))
    _note_rows(survey, rows[1:][subtotals[1:]], "Subtotals")
    rows = np.r_[rows[0], rows[1:][~subtotals[1:]]]
    names = [""] * grid.filled.shape[1] if top is None else _names(survey, top, rows)
    _check_lengths(grid, rows, top)
    columns = _columns(grid, rows, names)
    if top is None:
        grid.notes.append("There is no header, so the columns are named column_1, column_2, …")
    given = [names[column] or f"column_{i + 1}" for i, column in enumerate(columns)]
    unique = unique_names(given)
    if renamed := [quoted(new) for old, new in zip(given, unique, strict=True) if old != new]:
        grid.notes.append(f"Repeated names were numbered: {listed(renamed)}.")
    empty = rows[0] + np.flatnonzero(~grid.filled[rows[0] : rows[-1]].any(axis=1))
    if len(empty) and len(columns) == 1 and 2 * len(empty) < len(rows):  # dropping them would shift a series in time
        grid.notes.append(f"Empty rows in the only column count as missing values: {listed(grid.lines[empty])}.")
        rows = np.union1d(rows, empty)
    elif len(empty):
        grid.notes.append(f"Empty rows were left out: {listed(grid.lines[empty])}.")
    return rows, columns, unique, top is not None


def _note_rows(survey: Survey, rows: Indices, what: str) -> None:
    if len(rows):
        text = quoted(" ".join(survey.words(rows[0])))
        survey.grid.notes.append(f"{what} were left out: row {listed(survey.grid.lines[rows])} ({text}).")


def _is_footer(survey: Survey, rows: Indices) -> bool:
    """Whether the last of the rows is a summary or a remark."""
    grid, row = survey.grid, rows[-1]
    words, column = survey.words(row), int(grid.filled[row].argmax())
    fits, clashes = survey.agreement(row)
    if _SUMMARY.fullmatch(words[0]):  # "Average" may be a label, as in Poor, Average, Good
        labels = grid.column(rows[:-1][-500:], column)
        has_more_labels = (survey.kinds(row)[~survey.has_values] == Kind.TEXT).sum() > 1
        is_label = column in survey.columns[~survey.has_values] and (
            words[0] in labels or len(rows) < 4 or has_more_labels
        )
        return not is_label and survey.has_values.any()
    if _FOOTNOTE.match(words[0]) and fits < 2:
        return True
    set_apart = not grid.filled[row - 1].any()
    if survey.width == 1:
        return clashes > 0 and (set_apart or " " in words[0])
    if not survey.is_wide(row):
        return not fits and kind_of(words[0]) == Kind.TEXT and (clashes > 0 or set_apart)
    return (grid.separator == " " and clashes > 1 and not fits) or _is_sum(survey, rows)


def _is_sum(survey: Survey, rows: Indices) -> bool:
    """Whether the last row holds the sums of two or more columns, and no other number."""
    columns = survey.columns[survey.kinds(rows[-1]) == Kind.NUMBER]
    if len(rows) < 5 or len(columns) < 2:
        return False
    for column in columns:
        for part in (np.r_[rows[:-1][:20], rows[-1]], rows):  # a glance at a few rows settles most tables
            *above, last = [(number(cell) or (0.0, ""))[0] for cell in survey.grid.column(part, column)]
            if abs(last) <= (abs(sum(above)) if len(part) < len(rows) else 0):
                return False
        if not np.isclose(sum(above), last, rtol=1e-4):
            return False
    return True


def _names(survey: Survey, top: int, rows: Indices) -> list[str]:
    grid = survey.grid
    names = grid.row(top)
    has_data = grid.filled[rows].any(axis=0)
    if top and grid.separator != " " and len(survey.words(top - 1)) > 1:  # a name merged over two rows is in the upper
        names = np.where(has_data & ~grid.filled[top], grid.row(top - 1), names).tolist()
    first = int(has_data.argmax())
    labels = grid.column(rows[:500], first)
    is_index = len(set(labels)) == len(labels) and not any(re.search(r"\d[-/.,]\d", label) for label in labels)
    length = grid.lengths[top]
    if is_index and (grid.lengths[rows] == length + 1).all() and grid.filled[rows, length].any():
        grid.notes.append("The header is one name short, as R writes it, so the first column holds row names.")
        names = ["", *names[:-1]]
    elif grid.separator == " " and length < np.median(grid.lengths[rows]):
        cause = f"Line {grid.lines[top]} has fewer names than the lines below have cells."
        raise ReadError(f"{cause} Name every column, or use --header no or header=False.", "header", (False,))
    if is_index and not names[first]:
        names[first] = "index"
    if sum(name[:1].isdigit() and kind_of(name) == Kind.NUMBER for name in names[:50]) > 1:
        grid.notes.append(f"The numbers in row {grid.lines[top]} were read as column names.")
    return [_tidy(name) for name in names]


def _tidy(name: str) -> str:
    """A name spelled the same way whichever program saved it."""
    if re.fullmatch(r"\d+[.,]\d+", name):
        return name.replace(",", ".").rstrip("0").rstrip(".")
    return " ".join(unicodedata.normalize("NFC", name).replace("\u200b", "").replace("\ufeff", "").split())


def _check_lengths(grid: Grid, rows: Indices, top: int | None) -> None:
    """A line with too many cells, or too few between spaces, would put values in the wrong columns."""
    lengths = grid.lengths[rows]
    usual = int(np.bincount(lengths).argmax())
    if top is not None and (grid.lengths[top] >= usual or grid.lengths[top] in lengths):
        usual = int(grid.lengths[top])
    short = (lengths < usual) & grid.filled[rows, usual - 1].any()
    wrong = grid.filled[rows, usual:].any(axis=1) | (short & (grid.separator == " "))
    if wrong.any():
        row = rows[wrong.argmax()]
        raise ReadError(
            f"Line {grid.lines[row]} has {grid.lengths[row]} cells, but the table has {usual} columns. "
            "Put quotation marks around a cell that holds the separator, and write NA for a missing value."
        )
    if short.any():
        grid.notes.append(f"Lines that end early have their last cells missing: {listed(grid.lines[rows[short]])}.")


def _columns(grid: Grid, rows: Indices, names: list[str]) -> Indices:
    """The columns with a name or with data. A few cells beside the table are remarks."""
    counts = grid.filled[rows].sum(axis=0)
    named = np.array([bool(name) for name in names])
    keep = named | (counts > (0.5 if named.any() else 0.1) * counts.max())
    if len(remarks := np.flatnonzero(~keep & (counts > 0))):
        cells = [quoted(next(filter(None, grid.column(rows, column)))) for column in remarks[:3]]
        grid.notes.append(f"Columns with no name and few cells were left out: those with {listed(cells)}.")
    return np.flatnonzero(keep)
