"""What one cell holds: nothing, a number, a date or text."""

import re
import unicodedata
from enum import IntEnum

from swarmlab.data.reading.dates import DATE

_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #NV #WERT!"
MISSING = frozenset(["", *f"? ？ N/A n/a NaN nan NAN NaT NULL null <NA> \\N {_ERRORS}".split()])
# These can be labels, so they mean "missing" only among numbers and dates.
NO_VALUE = MISSING | {
    "NA",
    "na",
    "N.A.",
    "n.a.",
    "None",
    "none",
    "Null",
    "missing",
    "-",
    "--",
    "–",
    "—",
    ".",
    "..",
    "/",
}

UNIT = (
    r"[kmµμunMGcdh]?(?:g|m|s|[lL]|Pa|Wh?|V|Hz|J|mol|bar)[23]?|°[CF]?|%|‰|h|min|ppm|ppb|rpm|kN|mA|dB|mph|lbs?|ft|deg"
    r"|days?|years?|hours?|EUR|USD|[$€£¥元]"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}}|(?={mark}\d))"
        rf"(?:{mark}\d*)?",
        re.ASCII,
    )
    for mark, other in ((r"\.", ","), (",", r"\."))
}
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$€£¥₹]?) ?(?P<late_sign>-?)(?P<digits>[.,]?\d(?:[\d.,'’]| \d)*)"
    rf"(?:[eED](?P<power>[-+]?\d{{1,4}}))?(?P<end_sign>-?)(?P<unit> ?(?:{UNIT})| [^\d\s]\S{{0,7}})?"
)


class Kind(IntEnum):
    EMPTY = 0
    NUMBER = 1
    QUANTITY = 2  # a number with a unit
    DATE = 3
    TEXT = 4


def kind_of(cell: str) -> Kind:
    if cell in NO_VALUE:
        return Kind.EMPTY
    if DATE.fullmatch(cell):
        return Kind.DATE
    if not (found := number(cell)):
        return Kind.TEXT
    return Kind.QUANTITY if found[1] else Kind.NUMBER


def number(cell: str, decimal: str = ".") -> tuple[float, str] | None:
    """The number in a cell, and its unit or currency. `decimal` settles only a cell that reads both ways."""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    if cell.lower() in ("inf", "+inf", "-inf", "infinity", "-infinity"):
        return float(cell), ""
    if cell.startswith("(") and cell.endswith(")"):  # an accountant's negative
        cell = "-" + cell[1:-1]
    if not (parts := _NUMBER.fullmatch(cell)):
        return None
    sign = parts["sign"] + parts["late_sign"] + parts["end_sign"]
    unit = parts["currency"] + (parts["unit"] or "").strip()
    for mark in (decimal, "," if decimal == "." else "."):
        if len(sign) < 2 and _DIGITS[re.escape(mark)].fullmatch(parts["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", parts["digits"]).replace(",", ".")
            return float(f"{sign}{digits}e{int(parts['power'] or 0) - 2 * (unit == '%')}"), unit
    return None
