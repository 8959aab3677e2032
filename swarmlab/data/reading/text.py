"""Delimited text: its separator, its comment lines and its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import fmean, mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swarmlab.data.reading.cells import NO_VALUE, Kind, kind_of
from swarmlab.data.reading.grid import ROWS, Grid
from swarmlab.data.reading.limits import check_size
from swarmlab.data.reading.table import ReadError, listed, quoted

ENCODINGS = ("UTF-8", "GBK", "Windows-1252", "UTF-16", "Big5", "Shift_JIS", "EUC-KR", "Windows-1250", "Windows-1251")
_SEPARATORS = ("\t", ";", "|", ",", "，", " ")  # a comma or a space is also found inside cells, so they come last
_NO_SEPARATOR = "\x1f"  # ASCII's own separator, which leaves the lines of a one-column file whole
_COMMENT = r"^\s*(#+|%+|//|```)\s*"
_PLAIN_NUMBER = r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"
_SPACED_NUMBERS = re.compile(rf"\s*{_PLAIN_NUMBER}(\s+{_PLAIN_NUMBER})+\s*")


def split_text(data: bytes, encoding: str | None, decimal: str | None) -> Grid:
    lines = _lines(_decode(data, encoding))
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE):
        lines[0] = ""
    if all(re.fullmatch(r'"[^",;]*[,;][^",;]*[,;][^"]*"', line) for line in _sample(lines)):
        lines = [line.strip('"') for line in lines]  # a spreadsheet took each line for one cell, and saved it so
    sample = _sample(lines)
    separator = declared[1] if declared else _separator(sample, decimal)
    whole = pa.array(lines, pa.large_string())
    characters = np.frombuffer(whole.buffers()[2], np.uint8)
    breaks = characters <= ord(" ") if separator == " " else characters == separator.encode()[-1]
    check_size(cells=int(np.count_nonzero(breaks[1:] > breaks[:-1] if separator == " " else breaks)))
    marked = np.flatnonzero(pc.match_substring_regex(whole, _COMMENT)).tolist()
    notes = _blank_comments(lines, marked, sample, separator) if marked else []
    if ord('"') in characters:
        return Grid(*_split_quoted(lines, separator), separator, notes)
    whole = pa.array(lines, pa.large_string()) if marked else whole
    numbers = np.arange(len(lines)) + 1
    del lines, breaks
    if separator == " ":
        return Grid(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(whole)), numbers, separator, notes)
    return Grid(pc.split_pattern(whole, separator), numbers, separator, notes)


def _lines(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r'\s*(<\?xml|<!doctype|<html|<table|(\[\s*)?\{\s*")', text, re.IGNORECASE):
        raise ReadError("The file holds HTML, XML or JSON. Open it in a spreadsheet, and save it as CSV or .xlsx.")
    check_size(rows=text.count("\n"))
    lines = text.removesuffix("\x1a").split("\n")  # DOS programs end a file with Ctrl-Z
    while len(lines) > 1 and not lines[-1].strip(",;\t "):  # Excel may save a million empty rows
        lines.pop()
    return lines


def _decode(data: bytes, encoding: str | None) -> str:
    advice = f"Choose its encoding with --encoding or encoding= ({listed(ENCODINGS[1:4])}, …), or save it as UTF-8."
    try:
        text = data.decode(encoding or "utf-8-sig").removeprefix("\ufeff")
    except LookupError:
        raise ReadError(f"There is no encoding named {encoding!r}. {advice}", "encoding", ENCODINGS) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"The file's encoding is not {encoding or 'UTF-8'}: line {line} does not decode."
        raise ReadError(f"{cause} {advice}", "encoding", ENCODINGS) from None
    if "\0" in text:
        raise ReadError(
            f"The file has NUL characters: it is not text, or has another encoding. {advice}", "encoding", ENCODINGS
        )
    return text


def _records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines)
    else:
        lines = (line + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _sample(lines: list[str]) -> list[str]:
    """Lines from all through the file, without comments."""
    spread = lines[:: len(lines) // 20 + 1] if len(lines) > 60 else lines
    filled = [line for line in spread if line.strip()] or list(islice(filter(str.strip, lines), 60))
    return [line for line in filled if not re.match(_COMMENT, line)] or filled or [""]


def _separator(sample: list[str], decimal: str | None) -> str:
    """The first separator that is on most lines and leaves numbers or dates between."""
    sample = [line[:300] for line in sample]
    if _is_one_column([line.strip() for line in sample], decimal):
        return _NO_SEPARATOR
    split = {mark: [row for line in sample if len(row := next(_records([line], mark))) > 1] for mark in _SEPARATORS}
    values = {
        mark: [[kind_of(cell.strip()) not in (Kind.EMPTY, Kind.TEXT) for cell in row] for row in rows]
        for mark, rows in split.items()
    }
    lines = {mark: sum(map(any, rows)) for mark, rows in values.items()}
    cells = {mark: sum(map(sum, rows)) for mark, rows in values.items()}
    common = [mark for mark in _SEPARATORS[:-1] if 2 * len(split[mark]) > len(sample)]
    if not any(lines.values()) or (common and not any(lines[mark] for mark in common) and cells[" "] <= lines[" "]):
        return common[0] if common else _NO_SEPARATOR  # a table of words
    best = next(
        mark for mark in lines if lines[mark] >= 0.7 * max(lines.values()) or cells[mark] == max(cells.values())
    )
    # Spaces may part the numbers, with a tab before a name or with decimal commas.
    glued = sum(any(map(_SPACED_NUMBERS.fullmatch, row)) for row in split[best])
    share = {mark: fmean([*chain(*filter(any, values[mark]))] or [0]) for mark in (best, " ")}
    better = share[" "] > share[best] or (best == "," and share[" "] == 1)
    return " " if 2 * glued > len(split[best]) and better else best


def _is_one_column(sample: list[str], decimal: str | None) -> bool:
    """Whether each line is one number. "1,5" may also be two."""
    numbers = [line for line in sample if re.fullmatch(_PLAIN_NUMBER, line) and kind_of(line) == Kind.NUMBER]
    others = [line for line in sample if line not in numbers and line not in NO_VALUE]
    with_comma = [line for line in numbers if "," in line]
    if len(numbers) < max(len(others), 1) or any(re.search("[\t;|]|,[^ ]", line) for line in others):
        return False
    if not with_comma or decimal == "," or (others and len(with_comma) < len(numbers)):
        return True
    could_be_one = (
        (others and "," not in others[-1]) or with_comma != numbers or any(re.search(r",0\d", line) for line in numbers)
    )
    if could_be_one and not decimal:
        raise ReadError(
            f'{quoted(with_comma[0])} may be one number or two. Give the decimal mark with --decimal or decimal=: "," '
            'for one, "." for two.',
            "decimal",
            ".,",
        )
    return False


def _blank_comments(lines: list[str], marked: list[int], sample: list[str], separator: str) -> list[str]:
    """Empty the comment lines. A marked line as wide as the table may be a header or a row, and stays."""
    width = mode(len(next(_records([line], separator))) for line in sample)
    top = next((i for i, line in enumerate(lines) if line.strip() and not re.match(_COMMENT, line)), 0)
    comments = []
    for i in marked:
        bare = re.sub(_COMMENT, "", lines[i]) if separator == " " else re.sub(r"^# (?!of )", "", lines[i])
        cells = next(_records([bare], separator)) or [""]
        is_comment = bare != lines[i] and (i != top - 1 or kind_of(cells[0]) == Kind.NUMBER)
        if not is_comment and len(cells) == width and (width > 1 or bare in NO_VALUE):
            lines[i] = bare
        elif lines[i].split()[0] not in NO_VALUE and not (i and lines[i - 1].count('"') % 2 and '"' in lines[i]):
            comments.append(i + 1)
            lines[i] = ""
    return [f"Comment lines were left out: {listed(comments)}."] if comments else []


def _split_quoted(lines: list[str], separator: str) -> tuple[pa.Array, list[int]]:
    """The rows, and the line on which each starts: a quoted cell may hold line breaks."""
    reader = _records([*lines, ""], separator)
    starts = [1]

    def rows() -> Iterator[list[str]]:
        for row in reader:
            end = reader.line_num  # type: ignore[attr-defined]
            if end > starts[-1] and (end > len(lines) or _swallows_rows(row, separator)):
                raise csv.Error
            starts.append(end + 1)
            yield row

    try:
        stream = rows()
        batches = [pa.array(batch, ROWS) for batch in iter(lambda: list(islice(stream, 200)), [])]
    except csv.Error:
        line = quoted(lines[starts[-1] - 1])
        raise ReadError(f"A quotation mark in line {starts[-1]} ({line}) is not closed. Close or remove it.") from None
    return pa.concat_arrays(batches), starts[:-1]


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether two stray quotation marks have made one cell of whole rows of numbers."""
    inner = [line.split(separator) for cell in row for line in cell.split("\n")[1:-1]]
    return any(len(cells) == len(row) > 1 and Kind.NUMBER in map(kind_of, cells) for cells in inner)
