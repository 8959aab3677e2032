"""Where a table starts: titles above it, the row of names, and units below that."""

import re
from itertools import compress

import numpy as np

from swarmlab.data.reading.cells import UNIT, Kind, kind_of, number
from swarmlab.data.reading.grid import Grid, Indices
from swarmlab.data.reading.table import ReadError, quoted

_DEPTH = 200  # rows searched for the start of the table
_UNITS = re.compile(rf"[(\[（].*[)\]）]|[-:=]+|℃|K|N|A|units?|(?:{UNIT})(?:[/·*^²³].*)?")
_SPOILT = re.compile(r"[<>~≤≥] ?[\d.,]+|\d\w*[.,]\w+|n\.?d\.?", re.IGNORECASE)  # <0.1, 8x.1, not detected


class Survey:
    """What the columns hold, judged from a sample of the cells, and how well a row agrees with that."""

    def __init__(self, grid: Grid, rows: Indices) -> None:
        self.grid, self.rows = grid, rows
        counts = grid.filled.sum(axis=1)
        spread = rows[len(rows) // 3 :: len(rows) // 60 + 1]
        wide = spread[2 * counts[spread] > np.percentile(counts[spread], 75)]
        used = np.flatnonzero(grid.filled[wide].any(axis=0))
        self.width = int(np.median(counts[wide]))
        self.columns = used if len(used) <= 40 else np.r_[used[:30], used[-10:]]
        self.sample = wide
        kinds = np.array([self.kinds(row) for row in wide])
        votes = np.array([(kinds == kind).sum(axis=0) for kind in list(Kind)[1:]])
        self.types = votes.argmax(axis=0) + 1
        self.has_values = self.types != Kind.TEXT

    def kinds(self, row: int) -> Indices:
        return np.array([kind_of(cell) for cell in self.grid.row(row, self.columns)])

    def agreement(self, row: int) -> tuple[int, int]:
        """In the columns of numbers and dates: how many of the row's cells fit, and how many do not."""
        kinds = self.kinds(row)[self.has_values]
        fits = int((kinds == self.types[self.has_values]).sum())
        return fits, int((kinds != Kind.EMPTY).sum()) - fits

    def is_worded(self, row: int) -> bool:
        fits, clashes = self.agreement(row)
        return clashes >= max(fits, 1)

    def words(self, row: int) -> list[str]:
        return list(filter(None, self.grid.row(row)))

    def is_wide(self, row: int) -> bool:
        if self.grid.separator == " " and self.grid.lengths[row] - self.width not in (0, -1):
            return False  # the words of a title
        filled = self.grid.filled[row]
        return 2 * filled.sum() > self.width or (self.width == 2 and filled[self.columns[-1]])


def find_header(survey: Survey, header: bool | int | None) -> tuple[int | None, int]:
    """The row of column names, if there is one, and the first row that may hold data."""
    grid, head = survey.grid, survey.rows[:_DEPTH].tolist()
    if header is not None and not isinstance(header, bool):
        if not len(rows := survey.rows[grid.lines[survey.rows] == header]):
            raise ReadError(f"Row {header} holds no column names. Change --header or header=.", "header", (True, False))
        return int(rows[0]), int(rows[0]) + 1
    if not survey.has_values.any():  # among words, names are those that do not come again in their columns
        first = next(filter(survey.is_wide, head), head[0])
        block = [grid.row(row, survey.columns) for row in head if row >= first]
        recurs = [name in cells for name, *cells in zip(*block, strict=True)]
        return (first, first + 1) if header or (header is None and 2 * sum(recurs) <= len(recurs)) else (None, first)
    at = _first_data(survey, head)
    first, above = head[at], head[:at]
    named = [row for row in above if survey.is_wide(row) and survey.is_worded(row)]
    if header is not False and ((header and not named) or _are_numbers_names(survey, first, bool(named))):
        return first, first + 1
    if not named:
        return None, _start_without_names(survey, first, above, header)
    while len(named) > 1 and named[-2] == named[-1] - 1 and _is_under_names(survey, named[-1], named[-2]):
        named.pop()
    top = named[-1]
    if header is False:  # words that do not line up with the columns are a title
        return None, top if grid.separator != " " or grid.lengths[top] == survey.width else first
    units = [row for row in above if row > top and survey.is_worded(row) and not _is_spoilt_data(survey, row)]
    if top + 1 in above and set(survey.words(top + 1)) == {"-"}:  # units, where no column has one
        units.append(top + 1)
    if units and (grid.filled[units[0]] & ~grid.filled[top])[survey.columns[1:]].any():
        top = units[0]  # the lower of two rows of names, some of which are merged
    return top, max([top, *units]) + 1


def _start_without_names(survey: Survey, first: int, above: list[int], header: bool | None) -> int:
    grid = survey.grid
    for row in reversed(above):
        fits, clashes = survey.agreement(row)
        if not clashes and (fits or not survey.kinds(row).any()):
            first = row  # a first row with gaps is still data
            continue
        is_short = grid.separator == "," and row == first - 1 and 1 < grid.lengths[row] < survey.width
        if is_short and header is None and not fits and "." not in "".join(grid.row(first)):
            raise ReadError(
                f"Line {grid.lines[row]} has fewer cells than the lines below it, whose commas may be decimal commas. "
                "Save the file with semicolons or, if that line is a title, use --header no or header=False.",
                "header",
                (False,),
            )
        break
    return first


def _first_data(survey: Survey, head: list[int]) -> int:
    """The position of the first full row of data. Settings above a header ("Points, 401") are narrower than it."""
    first, widest = None, 0
    for at, row in enumerate(head):
        count = survey.grid.filled[row].sum()
        if first is None or count > widest:
            fits, clashes = survey.agreement(row)
            if not survey.is_wide(row):
                continue
            if fits > clashes:
                first, widest = at if first is None else first, count
            elif clashes > 1 and not fits and widest < survey.width:
                first = None
    return first if first is not None else next((at for at, row in enumerate(head) if survey.agreement(row)[0]), 0)


def _is_under_names(survey: Survey, row: int, above: int) -> bool:
    """Whether a row of words holds units, descriptions or spoilt data, and the row above it the names."""
    cells, names = survey.words(row), survey.words(above)
    if not survey.grid.filled[above, survey.columns[1:]].all() or names[0].endswith(":"):
        return False
    if _is_spoilt_data(survey, row):
        return not survey.agreement(above)[0]
    units = sum(bool(_UNITS.fullmatch(cell)) for cell in cells)
    return len(set(names)) > 1 and (2 * units >= len(cells) or len(set(cells)) < len(set(names)) == len(names))


def _is_spoilt_data(survey: Survey, row: int) -> bool:
    cells = survey.grid.row(row, survey.columns[survey.has_values])
    return survey.agreement(row)[0] > 0 or any(_SPOILT.fullmatch(cell) and not number(cell) for cell in cells)


@np.errstate(all="ignore")  # huge and infinite cells compare as False
def _are_numbers_names(survey: Survey, row: int, has_names: bool) -> bool:
    """Whether a row of numbers is a header: wavelengths, years, or pandas' 0, 1, 2."""
    columns = survey.columns[survey.types == Kind.NUMBER]
    below = [other for other in survey.sample.tolist() if other > row]
    if not below or not len(columns):
        return False
    values = np.array(
        [[(number(cell) or [np.nan])[0] for cell in survey.grid.row(at, columns)] for at in [row, *below]]
    )
    known = np.isfinite(values[0]) & np.isfinite(values[1:]).any(axis=0)
    names, body = values[0, known], values[1:, known]
    years = np.isin(names, np.arange(1900, 2100)).all()
    if len(set(names)) < max(len(names), 1 if years and len(survey.columns) > 1 else 2):
        return False
    low, high = np.nanmin(body, axis=0), np.nanmax(body, axis=0)
    margin = 3 * (high - low) + np.maximum(abs(low), abs(high)) * (0.2 if len(body) > 4 else 5)
    apart = np.mean((names < low - margin) | (names > high + margin)) > 0.7
    steps = np.diff(values[:, known][:, :25], axis=1)
    ordered = (steps[0] > 0).all() or (steps[0] < 0).all()
    spaced = np.asarray(np.isclose(steps, steps[:, :1], rtol=0.05, atol=0).all(axis=1))
    even = ordered and len(names) > 2 and spaced[0] and not (spaced[1:] & (steps[1:, 0] != 0)).any()
    labelled = not survey.grid.filled[row, survey.columns[0]] or survey.agreement(row)[1] > 0
    if has_names:  # under a row of words, only an unmistakable axis makes those words a title
        above = survey.words(row - 1)
        return bool(even and apart and len(set(above)) < len(above) / 2)
    if years and apart:
        return True
    counting = even and names[0] in (0, 1) and steps[0, 0] == 1 and (body % 1 > 0).any(axis=0).mean() > 0.5
    if (even and (apart or labelled or counting or len(names) > 7)) or (
        ordered and apart and (labelled or len(names) > 3)
    ):
        return True
    if (apart and len(body) > 4) or (even and (names[0] == 0 or names[0] > 100) and steps[0, 0] >= 1):
        cells = quoted(", ".join(compress(survey.grid.row(row), survey.grid.filled[row])))
        raise ReadError(
            f"Row {survey.grid.lines[row]} ({cells}) is unlike the rows below, and may be column names or data. "
            "Say which with --header yes or no, or header=True or False.",
            "header",
            (True, False),
        )
    return False
