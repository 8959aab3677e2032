"""Widgets made from the declarations of settings."""

import csv
import io
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from swarmlab.data.task import SPLITS
from swarmlab.networks.settings import TRAINER_TITLES
from swarmlab.settings import SEED, Settings, Spec, as_text
from swarmlab.ui.frame import plain
from swarmlab.ui.link import Link

MOST_LAYERS, MOST_LAGS = 4, 200
_TITLES = TRAINER_TITLES | SPLITS
S = TypeVar("S", bound=Settings)


def within_page_limits(spec: Spec) -> Spec:
    """Counts decide the cost, so a link or a typed value gets no more of them than the slider offers."""
    if spec.slider and spec.kind in (int, tuple):
        return replace(spec, high=int(spec.slider[1]), most=MOST_LAYERS)
    return replace(spec, most=MOST_LAGS)


def read_settings(link: Link, base: S, prefix: str = "", skip: Collection[str] = ()) -> S:
    """`base`, with what the link changes."""
    specs = {name: within_page_limits(spec) for name, spec in base.specs().items() if name not in skip}
    return replace(base, **{name: link.get(prefix + name, spec, getattr(base, name)) for name, spec in specs.items()})


def settings(
    link: Link,
    shown: Settings,
    names: Collection[str],
    width: float = 1,
    prefix: str = "",
    disabled: Collection[str] = (),
) -> None:
    """A control for each of `names`. `width` is the widest range, which the sliders of lengths follow."""
    for name in names:
        control(link, prefix + name, shown.spec(name), getattr(shown, name), width, name in disabled)


def split_by_prominence(kind: type[Settings]) -> tuple[list[str], list[str]]:
    """The names of the settings for the first screen, and of the rest."""
    names = sorted(kind.specs(), key=lambda name: name == "iterations")
    return [name for name in names if kind.spec(name).main], [name for name in names if not kind.spec(name).main]


def control(link: Link, name: str, spec: Spec, value: Any, width: float = 1, disabled: bool = False) -> None:
    spec = within_page_limits(spec)

    def store(chosen: Any) -> None:
        try:
            link.set(**{name: as_text(spec.parse(spec.label, as_text(chosen).strip() or "auto"))})
        except ValueError as error:
            st.toast(plain(error), icon=":material/error:")

    def bound(shown: Any, kind: str = "") -> dict[str, Any]:
        return {"label": spec.label, "help": spec.help, "disabled": disabled} | link.widget(name + kind, shown, store)

    if spec.kind is bool:
        st.toggle(**bound(value))
    elif spec.kind is str:
        st.selectbox(
            options=spec.choices, format_func=lambda word: _TITLES.get(word, word.capitalize()), **bound(value)
        )
    elif spec.slider is None or st.session_state.get("typing") or (spec.kind is tuple and len(value) > 1):
        text = f"{value:.12g}" if isinstance(value, float) else "" if value is None else as_text(value)
        st.text_input(placeholder="none" if spec.slider is None else "auto", **bound(text, " typed"))
    elif spec.log or value is None:
        shown = "auto" if value is None else value
        st.select_slider(options=_stops(spec, value, width), format_func=_short, **bound(shown, " stepped"))
    elif spec.kind is float:
        low, high = (float(end * (width if spec.length else 1)) for end in spec.slider)
        step = 10.0 ** math.floor(math.log10((high - low) / 200))
        st.slider(min_value=min(low, value), max_value=max(high, value), step=step, format="%.3g", **bound(value))
    else:
        count = value[0] if spec.kind is tuple else value
        st.slider(min_value=min(int(spec.slider[0]), count), max_value=int(spec.slider[1]), **bound(count))


def number(link: Link, name: str, spec: Spec, default: Any) -> Any:
    """Read a setting that belongs to no dataclass, and show its control."""
    value = link.get(name, within_page_limits(spec), default)
    control(link, name, spec, value)
    return value


def choice(
    link: Link,
    name: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    store: Callable[[Any], None] | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **style: Any,
) -> str:
    """One of `options`, which maps names in the link to titles."""

    def parse(text: str) -> str:
        return text if text in options else Spec(str, label, "", choices=tuple(options)).parse(name, text)

    value = link.read(name, parse, default or next(iter(options)))
    widget(label, list(options), format_func=options.__getitem__, **link.widget(name, value, store), **style)
    return value


def several(
    link: Link, name: str, label: str, options: Mapping[str, str], default: tuple[str, ...] = (), **style: Any
) -> tuple[str, ...]:
    """Any number of `options`. The link holds them as one CSV row."""

    def parse(text: str) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(next(csv.reader(io.StringIO(text[:100_000], newline="")), ())))
        if unknown := [each for each in names if each not in options]:
            raise ValueError(f'"{unknown[0]:.40}" is not one of the choices.')
        return names

    def store(names: list[str]) -> None:
        row = io.StringIO()
        csv.writer(row).writerow(names)
        link.set(**{name: row.getvalue().removesuffix("\r\n") or None})

    value = link.read(name, parse, default) or default
    st.multiselect(
        label, list(options), format_func=options.__getitem__, **link.widget(name, list(value), store), **style
    )
    return value


def seed(link: Link) -> int:
    value = link.get("seed", SEED, 0)
    st.number_input(SEED.label, 0, int(SEED.high), help=SEED.help, **link.widget("seed", value))
    return value


def typing_switch() -> None:
    st.toggle("Type exact values", key="typing", persist_state="session", help="Swaps each slider for a box.")


def _stops(spec: Spec, value: float | None, width: float) -> list[Any]:
    """Round values and the current one. Streamlit tells stops apart by their labels, so no two may share one."""
    numbers = [*spec.spread(60, width), *[0.0] * (spec.kind is float and spec.low == 0 and not spec.positive)]
    by_label = {_short(each): each for each in (*numbers, value) if each is not None}
    return ["auto"] * (spec.optional and not spec.length) + sorted(by_label.values())


def _short(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,.6g}" if value >= 1000 else f"{value:.4g}"
