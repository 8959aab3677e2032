"""A typed formula, parsed into a list of allowed NumPy operations. Nothing here is ever passed to `eval`."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from swarmlab.landscapes.tokens import (
    CONSTANTS,
    FUNCTIONS,
    PAIR_FUNCTIONS,
    REDUCTIONS,
    VARIABLES,
    FormulaError,
    Token,
    tokens,
)
from swarmlab.search.box import Array

MAX_DEPTH = 40
_OPERATORS: dict[str, Any] = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}


class Step(NamedTuple):
    """Takes `arity` values off the stack and puts one back. With an arity of 0 it reads the points instead."""

    operation: Callable[..., Any]
    arity: int
    constant: float | None = None


class Formula:
    """A function of x, y, z or of x1, x2, ….

    Inside sum(…), prod(…) and mean(…), x is each variable in turn and i is its number.
    """

    def __init__(self, text: str) -> None:
        parser = _Parser(text)
        self.text = text
        self.reading = parser.whole()  # with every product written out, to show how the text was understood
        self.dim = max((VARIABLES[name] + 1 for name in parser.variables), default=0)  # the fewest that it needs
        self.any_dim = parser.any_dim
        self._steps = parser.steps
        if not self.dim and not self.any_dim:
            raise FormulaError("The formula has no variable, so there is nothing to search. Use x, or x and y.")

    def __call__(self, points: Array) -> Array:
        """NaN where the formula is undefined."""
        stack: list[Any] = []  # numbers, or arrays of (points, 1); of (points, dim) inside a sum
        with np.errstate(all="ignore"):
            for operation, count, _ in self._steps:
                stack[len(stack) - count :] = [operation(*stack[-count:]) if count else operation(points)]
        return stack[0][:, 0]

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Formula, (self.text,)


def constant(text: str) -> float:
    """The value of a formula with no variables, such as "-2pi"."""
    parser = _Parser(text)
    parser.whole()
    if (value := parser.steps[-1].constant) is None:
        raise FormulaError("A number is needed here, not a variable.")
    return value


class _Parser:
    """Recursive descent. Each rule appends its steps, and returns the text that it read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(tokens(text))[::-1]
        self.steps: list[Step] = []
        self.variables: set[str] = set()
        self.depth = 0
        self.any_dim = self.in_sum = self.in_bars = False

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def fail(self, problem: str, token: Token) -> NoReturn:
        raise FormulaError(problem, self.text, token.at)

    def whole(self) -> str:
        if not self.next.text:
            raise FormulaError("The formula is empty. Try sin(3x) + y^2.")
        reading = self.terms()
        if self.next.text:
            advice = {")": "This bracket was never opened.", ",": "A comma cannot stand here. Write decimals as 0.5."}
            self.fail(advice.get(self.next.text, f'"{self.next.text}" cannot stand here.'), self.next)
        return reading

    def terms(self) -> str:
        reading = self.factors()
        while self.next.text in ("+", "-"):
            sign = self.tokens.pop()
            reading += f" {sign.text} {self.factors()}"
            self.apply(_OPERATORS[sign.text], 2, sign)
        return reading

    def factors(self) -> str:
        reading = self.signed()
        while self.next.text not in ("", "+", "-", ")", ",") and not (self.next.text == "|" and self.in_bars):
            if self.next.is_number and not reading.endswith(")"):
                self.fail("A sign is missing before this number: * to multiply, or ^ for a power.", self.next)
            sign = self.tokens.pop() if self.next.text in ("*", "/") else Token("*", self.next.at)  # 3x is 3*x
            reading += sign.text + self.signed()
            self.apply(_OPERATORS[sign.text], 2, sign)
        return reading

    def signed(self) -> str:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"The formula is nested more than {MAX_DEPTH} deep.", self.next)
        if self.next.text in ("+", "-"):
            sign = self.tokens.pop()
            reading = sign.text + self.signed()
            self.apply(np.negative if sign.text == "-" else np.positive, 1, sign)
        else:
            reading = self.atom()
            if self.next.text == "^":
                sign = self.tokens.pop()
                reading += "^" + self.signed()
                self.apply(np.power, 2, sign)
        self.depth -= 1
        return reading

    def atom(self) -> str:
        token = self.tokens.pop()
        name = token.text
        if token.is_number or name in CONSTANTS:
            self.constant(CONSTANTS.get(name) or float(name), token)
        elif name in VARIABLES or name == "i":
            self.variable(token)
        elif name in ("(", "|"):
            return ("abs" if name == "|" else "") + self.bracket(token, 1)
        elif name in FUNCTIONS or name in PAIR_FUNCTIONS or name in REDUCTIONS:
            return name + self.call(token)
        else:
            self.fail(
                f'A number or a variable is missing before "{name}".' if name else "The formula stops short.", token
            )
        return name

    def bracket(self, opening: Token, count: int) -> str:
        outside, self.in_bars = self.in_bars, opening.text == "|"
        parts = [self.terms()]
        while self.next.text == "," and len(parts) < count:
            self.tokens.pop()
            parts.append(self.terms())
        if self.next.text == "," or len(parts) < count:
            self.fail(f"This bracket takes {'one value' if count == 1 else 'two values, with a comma'}.", opening)
        if self.tokens.pop().text != ("|" if self.in_bars else ")"):
            self.fail("This bracket is never closed.", opening)
        if self.in_bars:
            self.apply(np.abs, 1, opening)
        self.in_bars = outside
        return f"({', '.join(parts)})"

    def call(self, name: Token) -> str:
        if self.next.text != "(":
            self.fail(f"{name.text} needs brackets, as in {name.text}(x) or {name.text}(x)^2.", name)
        if name.text not in REDUCTIONS:
            count = 2 if name.text in PAIR_FUNCTIONS else 1
            reading = self.bracket(self.tokens.pop(), count)
            self.apply((FUNCTIONS | PAIR_FUNCTIONS)[name.text], count, name)
            return reading
        if self.in_sum:
            self.fail("One sum, prod or mean cannot stand inside another.", name)
        self.in_sum = self.any_dim = True
        reading = self.bracket(self.tokens.pop(), 1)
        self.in_sum = False
        reduce = REDUCTIONS[name.text]
        self.steps.append(Step(np.zeros_like, 0))  # gives a term without x the shape (points, dim)
        self.steps.append(Step(lambda terms, zeros: reduce(terms + zeros, axis=1, keepdims=True), 2))
        return reading

    def variable(self, token: Token) -> None:
        name = token.text
        if self.in_sum and name in ("x", "i"):
            self.steps.append(Step(np.asarray if name == "x" else lambda x: np.arange(1.0, x.shape[1] + 1), 0))
            return
        if name == "i":
            self.fail("i numbers the variables inside sum(…), prod(…) or mean(…), and has no value outside.", token)
        if any((len(other) > 1) != (len(name) > 1) for other in self.variables):
            self.fail("Use x, y, z or x1, x2, …, not both. Write a square as x^2.", token)
        self.variables.add(name)
        self.steps.append(Step(lambda points: points[:, VARIABLES[name], None], 0))

    def constant(self, value: float, token: Token) -> None:
        if not np.isfinite(value):
            self.fail("This part is undefined, or too large for a number.", token)
        self.steps.append(Step(lambda points: value, 0, value))

    def apply(self, operation: Callable[..., Any], count: int, token: Token) -> None:
        """An operation on constants is done now, so that one with no value is found where it was typed."""
        arguments = [step.constant for step in self.steps[-count:]]
        if None in arguments:
            self.steps.append(Step(operation, count))
            return
        del self.steps[-count:]
        with np.errstate(all="ignore"):
            self.constant(float(operation(*arguments)), token)
