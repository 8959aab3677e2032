"""Cutting a typed formula into the numbers, names and signs that are allowed in one."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

MAX_LENGTH = 1000
MAX_VARIABLES = 50

FUNCTIONS: dict[str, Callable[..., np.ndarray]] = {
    name: getattr(np, name)
    for name in [
        *("sin", "cos", "tan", "asin", "acos", "atan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh"),
        *("exp", "log", "log2", "log10", "sqrt", "cbrt", "abs", "sign", "floor", "ceil", "round"),
    ]
} | {"ln": np.log, "lg": np.log10}
PAIR_FUNCTIONS: dict[str, Callable[..., np.ndarray]] = {
    "min": np.minimum,
    "max": np.maximum,
    "pow": np.power,
    "mod": np.mod,
    "atan2": np.arctan2,
    "hypot": np.hypot,
}
REDUCTIONS: dict[str, Callable[..., np.ndarray]] = {"sum": np.sum, "prod": np.prod, "mean": np.mean}
CONSTANTS = {"pi": np.pi, "e": np.e}
VARIABLES = {"x": 0, "y": 1, "z": 2} | {f"x{i + 1}": i for i in range(MAX_VARIABLES)}

_NAMES = sorted([*FUNCTIONS, *PAIR_FUNCTIONS, *REDUCTIONS, *CONSTANTS, *VARIABLES, "i"], key=len, reverse=True)
_SPELLINGS = {"**": "^", ".^": "^", ".*": "*", "./": "/", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-"}
_SPELLINGS |= {"π": "pi", "√": "sqrt", "[": "(", "]": ")", "{": "(", "}": ")"}
_LEFT_SIDE = re.compile(r"\s*[a-z]\s*(\([\w\s,]*\))?\s*=(?!=)", re.IGNORECASE)  # f(x, y) =
_TOKEN = re.compile(
    r"(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)|(?P<word>[A-Za-z_][A-Za-z_0-9]*)"
    r"|(?P<power>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?P<sign>\*\*|\.[*/^]|\S)"
)
_NAME = re.compile("|".join(_NAMES) + "|[0-9]+")


class FormulaError(ValueError):
    """A mistake in a formula. The message points at it."""

    def __init__(self, problem: str, text: str = "", at: int = 0) -> None:
        start = max(0, at - 24)
        excerpt = re.sub(r"\s", " ", text[start : at + 16])
        super().__init__(f"{problem} (at character {at + 1})\n{excerpt}\n{' ' * (at - start)}^" if text else problem)


class Token(NamedTuple):
    text: str  # "" at the end
    at: int
    is_number: bool = False


def tokens(text: str) -> Iterator[Token]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    left_side = _LEFT_SIDE.match(text)
    for match in _TOKEN.finditer(text, left_side.end() if left_side else 0):
        at, piece = match.start(), unicodedata.normalize("NFKC", match.group())  # full-width signs, raised digits
        if match["number"]:
            yield Token(piece, at, True)
        elif match["power"]:
            yield from (Token("^", at), Token(piece, at, True))
        elif match["word"]:
            yield from _names(piece.lower(), text, at)
        elif piece in _SPELLINGS or piece in set("+-*/^(),|"):
            yield Token(_SPELLINGS.get(piece, piece), at)
        else:
            raise FormulaError(f'"{match.group()}" cannot be used in a formula.', text, at)
    yield Token("", len(text))


def _names(word: str, text: str, at: int) -> Iterator[Token]:
    """A word may be several names run together, as in `xy` and `pix`."""
    pieces = list(_NAME.finditer(word))
    if sum(len(piece.group()) for piece in pieces) < len(word):
        close = difflib.get_close_matches(word, _NAMES, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "Use x, y, pi, e and functions such as sin, exp and ln."
        raise FormulaError(f'"{word:.30}" is not a known name. {advice}', text, at)
    for piece in pieces:
        yield Token(piece.group(), at + piece.start(), piece.group().isdigit())
