"""Choosing a landscape: one from the catalogue, or a typed formula with its bounds."""

from collections.abc import Iterable
from contextlib import suppress

import streamlit as st

from swarmlab.landscapes import LANDSCAPES, Landscape, landscape
from swarmlab.landscapes.terrain import parse_bounds
from swarmlab.search import Method
from swarmlab.settings import Spec
from swarmlab.ui.frame import explained
from swarmlab.ui.link import Link

_TYPED = "typed"
_TITLES = {name: entry.title for name, entry in LANDSCAPES.items()} | {_TYPED: "Type a formula…"}
_MAXIMIZE = Spec(bool, "Maximise", "Look for the largest value instead of the smallest.", optional=True)
_HELP = "Such as `sin(3x) + y^2`, `ln(x) + abs(y)` or `x*sin(10*pi*x)`. For any number of variables: `sum(x^2)`."


class LandscapePicker:
    """`land` is the link's landscape. A page with `most_dims` of 2 refuses formulas that it cannot draw."""

    def __init__(self, link: Link, most_dims: int, lengths_of: Iterable[type[Method]] = ()) -> None:
        self.link, self.most_dims = link, most_dims
        self.lengths = {name for kind in lengths_of for name, spec in kind.specs().items() if spec.length}
        land = link.read("landscape", self._make, landscape(link.opening["landscape"]))
        land = link.read("bounds", lambda text: self._make(land.name, text), land)
        self.land = landscape(land.name, bounds=land.bounds, maximize=link.get("maximize", _MAXIMIZE, None))

    def menu(self) -> None:
        def store(name: str) -> None:
            st.session_state.pop("mistyped", None)
            self._change(landscape="sin(3x) + y^2" if name == _TYPED else name, bounds=None, maximize=None)

        shown = self.land.name if self.land.hint else _TYPED
        st.selectbox(
            "Landscape", list(_TITLES), format_func=_TITLES.__getitem__, **self.link.widget("landscape", shown, store)
        )

    def formula_boxes(self) -> None:
        """A formula with a mistake stays in its box, with the message, while the last good one keeps playing."""
        if self.land.hint:
            return
        good = self.land.name, self.link.values.get("bounds", "-5, 5")
        formula, bounds = st.session_state.get("mistyped", good)

        def store(_: str) -> None:
            typed = st.session_state["mistyped"] = st.session_state["formula"], st.session_state["bounds"]
            with suppress(ValueError):
                self._change(landscape=typed[0], bounds=typed[1])
                del st.session_state["mistyped"]

        st.text_input("Formula", help=_HELP, **self.link.widget("formula", formula, store))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            advice = "`low, high` for all variables, or a pair for each: `-1, 2; 0, 5`."
            st.text_input("Bounds", help=advice, **self.link.widget("bounds", bounds, store))
            st.toggle(_MAXIMIZE.label, **self.link.widget("maximize", self.land.maximize))
        with explained():
            self._make(formula, bounds)

    def _make(self, name: str, bounds: str | None = None) -> Landscape:
        land = landscape(name, bounds=parse_bounds(bounds) if bounds else None)
        if land.dim > self.most_dims:
            raise ValueError(
                f"This page takes up to {self.most_dims} variables, not {land.dim}. Compare takes up to 50."
            )
        if not land.box.free.all():
            raise ValueError("Each low bound must be below its high bound.")
        return land

    def _change(self, **values: str | None) -> None:
        self.fit_lengths(self.land, self._make(values["landscape"] or "", values["bounds"]))
        self.link.set(**values, x0=None)

    def fit_lengths(self, before: Landscape, after: Landscape) -> None:
        """Scale the link's lengths, so that each keeps its share of the box."""
        ratio = after.box.width / before.box.width
        lengths = {name: text for name, text in self.link.values.items() if name in self.lengths and text != "auto"}
        self.link.set(**{name: f"{float(text) * ratio:.3g}" for name, text in lengths.items() if ratio != 1})
