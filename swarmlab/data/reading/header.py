"""Where a table starts: titles above it, the row of names, and units below that."""

import re
from itertools import compress

import numpy as np

from swarmlab.data.reading.cells import UNIT, Kind, kind_of, number
from swarmlab.data.reading.grid import Grid, Indices
from swarmlab.data.reading.table import ReadError, quoted

_DEPTH = 200  # rows searched for the start of the table
_UNITS = re.compile(rf"[(\[（].*[)\]）]|[-:=]+|℃|K|N|A|units?|(?:{UNIT})(?:[/·*^²³].*)?")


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
        votes = np.array([(kinds == kind).sum(axis=0) for kind in (Kind.NUMBER, Kind.DATE, Kind.TEXT)])
        self.types = votes.argmax(axis=0) + 1
        self.has_values = self.types != Kind.TEXT

    def kinds(self, row: int) -> Indices:
        return np.array([kind_of(cell) for cell in self.grid.row(row, self.columns)])

    def agreement(self, row: int) -> tuple[int, int]:
        """In the columns of numbers and dates: how many of the row's cells fit, and how many do not."""
        kinds = self.kinds(row)[self.has_values]
        fits = int((kinds == self.types[self.has_values]).sum())
        return fits, int((kinds != Kind.EMPTY).sum()) - fits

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
    if not survey.has_values.any():
        first = next(filter(survey.is_wide, head), head[0])
        below = [grid.row(row, survey.columns) for row in head if row > first]
        recurs = [name in cells for name, *cells in zip(grid.row(first, survey.columns), *below, strict=True)]
        return (
            (first, first + 1) if (header if header is not None else 2 * sum(recurs) <= len(recurs)) else (None, first)
        )
    at = _first_data(survey, head)
    first, above = head[at], head[:at]
    named = [
        row for row in above if survey.is_wide(row) and survey.agreement(row)[1] >= max(survey.agreement(row)[0], 1)
    ]
    while len(named) > 1 and named[-2] == named[-1] - 1 and _is_under_names(survey, named[-1], named[-2]):
        named.pop()
    if named and header is False:
        return None, named[-1]
    if header is not False and ((header and not named) or _are_numbers_names(survey, first, bool(named))):
        return first, first + 1
    if named:
        units = [row for row in above if row > named[-1] and not survey.agreement(row)[0] and survey.agreement(row)[1]]
        if units and (grid.filled[units[0]] & ~grid.filled[named[-1]])[survey.columns[1:]].any():
            named.append(units[0])  # the lower of two rows of names, some of which are merged
        return named[-1], max([named[-1], *units]) + 1
    while (
        above
        and (survey.agreement(above[-1])[0] or not survey.kinds(above[-1]).any())
        and not survey.agreement(above[-1])[1]
    ):
        first = above.pop()  # a first row with gaps is still data
    if (
        above
        and header is None
        and grid.separator == ","
        and 1 < grid.lengths[above[-1]] < survey.width
        and (
            above[-1] == first - 1
            and all("." not in cell for cell in grid.row(first))
            and not survey.agreement(above[-1])[0]
        )
    ):
        raise ReadError(
            f"Line {grid.lines[above[-1]]} has fewer cells than the lines below it, whose commas may be decimal "
            "commas. Save the file with semicolons or, if that line is a title, use --header no or header=False.",
            "header",
            (False,),
        )
    return None, first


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
    """Whether a row holds units or descriptions for the names above it."""
    cells, names = survey.words(row), survey.words(above)
    fits, clashes = survey.agreement(above)
    if fits > clashes or not survey.grid.filled[above, survey.columns[1:]].all() or names[0].endswith(":"):
        return False
    units = sum(bool(_UNITS.fullmatch(cell)) for cell in cells)
    return len(set(names)) > 1 and (2 * units >= len(cells) or len(set(cells)) < len(set(names)) == len(names))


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
    names, body = values[0, known], np.nan_to_num(values[1:, known], nan=np.nan, posinf=np.nan, neginf=np.nan)
    if len(set(names)) < max(len(names), 2):
        return False
    low, high = np.nanmin(body, axis=0), np.nanmax(body, axis=0)
    margin = 3 * (high - low) + np.maximum(abs(low), abs(high)) * (0.2 if len(body) > 4 else 5)
    apart = np.mean((names < low - margin) | (names > high + margin)) > 0.7
    steps = np.diff(values[:, known][:, :25], axis=1)
    ordered = (steps > 0).all(axis=1) | (steps < 0).all(axis=1)
    even = ordered & np.isclose(steps, steps[:, :1], rtol=0.05).all(axis=1) & (len(names) > 2)
    even = even[0] and not even[1:].any()
    labelled = not survey.grid.filled[row, survey.columns[0]] or survey.agreement(row)[1] > 0
    if has_names:  # under a row of words, only an unmistakable axis makes those words a title
        above = survey.words(row - 1)
        return bool(even and apart and len(set(above)) < len(above) / 2)
    counting = names[0] in (0, 1) and steps[0, 0] == 1 and (body % 1 > 0).any(axis=0).mean() > 0.5
    if (even and (apart or labelled or counting or len(names) > 7)) or (
        ordered[0] and apart and (labelled or len(names) > 3)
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
