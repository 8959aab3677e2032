"""Settings, each declared once. Validation, sliders, URL keys and command-line options derive from the declaration."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

_SWITCHES = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


@dataclass(frozen=True)
class Spec:
    """What one setting may be, and how to present it."""

    kind: type  # int, float, bool, str (one of `choices`) or tuple (whole numbers, such as layer sizes)
    label: str
    help: str
    low: float = 0
    high: float = math.inf
    positive: bool = False  # zero itself is refused
    most: int = 10_000  # items in a tuple
    choices: tuple[str, ...] = ()
    optional: bool = False  # None means "choose for me"
    slider: tuple[float, float] | None = None
    log: bool = False  # the slider moves by ratios
    length: bool = False  # in the problem's units; `slider` is then in shares of the widest range
    main: bool = False  # belongs on a page's first screen

    def check(self, name: str, value: Any) -> Any:
        """The value as a plain Python one, or a ValueError that says what it should be."""
        if value is None and self.optional:
            return None
        if self.kind is bool and isinstance(value, bool | np.bool_):
            return bool(value)
        if self.kind is str and isinstance(value, str) and value in self.choices:
            return value
        if self.kind in (int, float) and self._allows(value):
            return self.kind(value)
        if self.kind is tuple:
            items = value if isinstance(value, tuple | list) else [value]
            if 0 < len(items) <= self.most and all(map(self._allows, items)):
                return tuple(map(int, items))
        raise ValueError(f"{name} must be {self.expected}, not {value!r:.40}.")

    def parse(self, name: str, text: str) -> Any:
        """The checked value of text from a link or a command line."""
        word = text.strip().lower()
        if self.optional and word == "auto":
            return None
        value: Any = word
        try:
            if self.kind is bool:
                value = _SWITCHES[word]
            elif self.kind is tuple:
                value = [int(item) for item in word.split(",")]
            elif self.kind is not str:
                value = self.kind(word)
        except (KeyError, ValueError):
            pass  # `check` refuses the text and says what was expected
        return self.check(name, value)

    @property
    def expected(self) -> str:
        """The valid values, in words."""
        if self.kind is bool:
            return "true or false"
        if self.kind is str:
            return "one of " + ", ".join(self.choices)
        noun = {float: "a number", int: "a whole number", tuple: f"up to {self.most:,} whole numbers"}[self.kind]
        lower = "above 0" if self.positive else f"of at least {self.low:,.12g}"
        return f"{noun} {lower}" + (f" and at most {self.high:,.12g}" if self.high < math.inf else "")

    def spread(self, count: int, width: float = 1) -> list[Any]:
        """Up to `count` round values along the slider. `width` is the widest range, which lengths follow."""
        if self.slider is None:
            return list(self.choices or (False, True))
        low, high = (end * (width if self.length else 1) for end in self.slider)
        values = np.geomspace(low, high, count) if self.log and low > 0 else np.linspace(low, high, count)
        rounded = (float(f"{value:.{2 if self.log else 3}g}") for value in values)
        return sorted({self.check(self.label, value if self.kind is float else round(value)) for value in rounded})

    def _allows(self, value: Any) -> bool:
        if isinstance(value, bool) or not isinstance(value, Real if self.kind is float else Integral):
            return False
        number: Any = value
        return self.low <= number <= self.high and abs(number) < 1e300 and not (self.positive and number == 0)


def as_text(value: Any) -> str:
    """A setting's value as `Spec.parse` reads it back, exactly."""
    if value is None:
        return "auto"
    if isinstance(value, tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting(default: Any, kind: type, label: str, help: str, **limits: Any) -> Any:
    """Declare a field of a `Settings` dataclass. `limits` are the other fields of `Spec`."""
    limits.setdefault("optional", default is None)
    return field(default=default, metadata={"spec": Spec(kind, label, help, **limits)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A frozen dataclass whose fields are declared with `setting`, and checked when it is made."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, spec.check(name, getattr(self, name)))

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in fields(cls) if each.metadata}

    @classmethod
    def spec(cls, name: str) -> Spec:
        if name not in cls.specs():
            raise ValueError(f'{cls.__name__} has no setting "{name:.40}". It has {", ".join(cls.specs())}.')
        return cls.specs()[name]

    def with_text(self, texts: Mapping[str, str]) -> Self:
        """These settings, with some changed by typed values."""
        return replace(self, **{name: self.spec(name).parse(name, text) for name, text in texts.items()})

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}

    @property
    def code(self) -> str:
        """The shortest Python that makes these settings."""
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.changed().items())})"


SEED = Spec(int, "Seed", "The same seed gives the same run.", high=2**32 - 1)
