"""Putting the player, charts and downloads on a page."""

import re
import shlex
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import streamlit as st

from swarmlab.figures.wire import player_css, player_js
from swarmlab.ui.frame import plain

if TYPE_CHECKING:
    import pandas as pd

    from swarmlab.figures.chart import Chart, HeatMap

MOST_COLUMNS = 60
HEAD_START = 0.1  # seconds in which a new picture has the server and the browser to itself
_MIME = {"csv": "text/csv", "html": "text/html", "json": "application/json", "svg": "image/svg+xml"}


def player(scene: bytes, name: str = "", on_start: Callable[[list[float]], None] | None = None) -> None:
    """`on_start` gets the point that the visitor clicks on the map."""
    key = f"player{name}"

    def clicked() -> None:
        if on_start and (point := st.session_state[key].get("start")):
            on_start(point)

    component = st.components.v2.component("swarmlab_player", js=player_js(), css=player_css())
    component(key=key, data=scene, on_start_change=clicked)
    if st.session_state.get(f"shown by {key}") != hash(scene):
        st.session_state[f"shown by {key}"] = hash(scene)
        time.sleep(HEAD_START)


def download(label: str, file_name: str, make: Callable[[], str | bytes], key: str = "", **style: Any) -> None:
    """The file is made on the click, which leaves the page as it is."""
    suffix = file_name.rpartition(".")[2]

    def content() -> bytes:
        made = make()
        # Without the byte-order mark, Excel reads a CSV file in the locale's encoding.
        return made.encode("utf-8-sig" if suffix == "csv" else "utf-8") if isinstance(made, str) else made

    style.setdefault("icon", ":material/download:")
    mime = _MIME.get(suffix, f"image/{suffix}")
    st.download_button(label, content, file_name, mime, key=f"save {key} {file_name}", on_click="ignore", **style)


def chart(drawn: "Chart | HeatMap", name: str, height: int = 340, on_pick: Callable[[int], None] | None = None) -> None:
    """A chart, with its downloads under it. `on_pick` gets the number of the point nearest to a click."""
    from swarmlab.data.writing import as_csv  # pandas is not needed for a page's first picture
    from swarmlab.figures.screen import figure

    def printed(kind: Literal["svg", "png"]) -> bytes:
        from swarmlab.figures.paper import image

        return image(drawn, kind)

    key = f"chart {name}"
    options: dict[str, Any] = {"config": {"displayModeBar": False}}
    if on_pick:

        def picked() -> None:
            for point in st.session_state[key].selection.points:
                on_pick(point["point_index"])

        options |= {"on_select": picked, "selection_mode": "points"}
        options["config"]["doubleClickDelay"] = 0  # or two quick clicks, even on different points, pick nothing

    with st.container(gap=None):
        st.plotly_chart(figure(drawn, pickable=bool(on_pick)), height=height, key=key, **options)
        with st.container(key=f"saves {name}", horizontal=True, horizontal_alignment="right"):
            download("SVG", f"{name}.svg", lambda: printed("svg"), type="tertiary")
            download("PNG", f"{name}.png", lambda: printed("png"), type="tertiary")
            download("Numbers", f"{name}.csv", lambda: as_csv(drawn.table()), "chart", type="tertiary")


def charts(drawn: "Mapping[str, Chart | HeatMap]", height: int = 340) -> None:
    """Two to a row."""
    for place, (name, each) in enumerate(drawn.items()):
        if place % 2 == 0:
            row = st.columns(2)
        with row[place % 2]:
            chart(each, name, height)


def table(frame: "pd.DataFrame", most_rows: int = 1000, **style: Any) -> Any:
    """The start of a table. Unlike `st.table`, this shows text as it is."""
    shown = frame.iloc[:most_rows]
    if frame.shape[1] > MOST_COLUMNS:
        shown = shown.iloc[:, [*range(MOST_COLUMNS - 10), *range(-10, 0)]]
    style.setdefault("hide_index", True)
    event = st.dataframe(shown, placeholder="", **style)
    if shown.shape != frame.shape:
        st.caption(
            f"Showing {len(shown):,} of {len(frame):,} rows and {shown.shape[1]:,} of {frame.shape[1]:,} columns."
        )
    return event


def figures(frame: "pd.DataFrame", **style: Any) -> Any:
    """A table of results, to four digits."""
    return table(frame.map(lambda value: f"{value:.4g}" if isinstance(value, float) else value), **style)


def notes(sentences: Iterable[str]) -> None:
    if lines := [f"- {plain(sentence)}" for sentence in sentences]:
        st.markdown("\n".join(lines))


def command(*words: object) -> None:
    """A command line that can be pasted. Double quotes work in every shell, unless the word has one of a few signs."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w.=:,/+-]+", word):
            return word
        return shlex.quote(word) if re.search(r'[$`"!\\]', word) else f'"{word}"'

    st.code(" ".join(quoted(str(word)) for word in ("swarmlab", *words)), language=None, wrap_lines=True)


def lazy_tabs(name: str, labels: list[str]) -> tuple[str, Any]:
    """The open tab's label and its container, so that only what is on screen is computed."""
    tabs = st.tabs(labels, key=f"tabs {name}", on_change="rerun")
    return next(((label, tab) for label, tab in zip(labels, tabs, strict=True) if tab.open), (labels[0], tabs[0]))
