"""What the studies share: running one, its downloads, and the axes and picture of a sweep."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from swarmlab.data.writing import as_csv
from swarmlab.figures.study_charts import sweep_chart
from swarmlab.settings import Settings, as_text
from swarmlab.studies.study import run_alone, runs_csv
from swarmlab.studies.sweeps import Grid, Sweep, cells
from swarmlab.ui import controls, display, jobs
from swarmlab.ui.frame import explained, plain
from swarmlab.ui.link import Link

MOST_VALUES = 20
SIZE_KEYS = ("max_evals", "seeds", "across", "up", "across_values", "up_values")  # these suit one study only


def conduct(
    name: str, key: Hashable, study: Callable[..., Any], seconds: float, command: Sequence[object], public: bool = True
) -> Any:
    """The study's result, with its verdict shown; or None, with the command that would run it."""
    found = None
    with st.container(), explained():
        found = jobs.result(name, key, partial(run_alone, study), seconds, verb="Run the study", public=public)
    if found is None:
        st.caption("The command line runs it on all cores, and can go on after an interruption:")
        display.command("compare", "--out=runs.csv", *command)
    else:
        st.container(key="headline").markdown(plain(found.verdict()))
    return found


def takeaways(found: Any, command: Sequence[object]) -> None:
    with st.container(horizontal=True):
        display.download("Every run", "runs.csv", partial(runs_csv, found.runs))
        display.download("Summary", "summary.csv", lambda: as_csv(found.summary()))
    display.command("compare", *command)


def grid(link: Link, settings: Settings, usual: Grid, width: float = 1, skip: Sequence[str] = ()) -> Grid:
    """One or two settings and their values. `usual` holds the first choices."""
    labels = {name: spec.label for name, spec in settings.specs().items() if name not in skip}
    first, second = [*usual, "none"][:2]
    chosen: dict[str, list[Any]] = {}
    for axis, label, default in (("across", "Vary", first), ("up", "And vary", second)):

        def store(name: str, axis: str = axis) -> None:
            link.set(**{axis: name, f"{axis}_values": None})

        options = {name: title for name, title in labels.items() if name not in chosen} | (
            {"none": "Nothing else"} if chosen else {}
        )
        name = controls.choice(link, axis, label, options, default if default in options else list(options)[-1], store)
        if name != "none":
            chosen[name] = _values(
                link, f"{axis}_values", settings, name, usual.get(name) or settings.spec(name).spread(7, width)
            )
    return chosen


def grid_arguments(varied: Grid) -> list[str]:
    return [f"--sweep={name}={','.join(map(as_text, values))}" for name, values in varied.items()]


def clicked_cell(found: Sweep) -> dict[str, Any]:
    """Draws the sweep, and gives the settings of the cell that was last clicked, or else of the best."""
    every, (across, *_) = cells(found.grid), found.grid.values()
    this = repr(found.grid), found.scores.tobytes()

    def remember(point: int) -> None:
        row, column = divmod(point, len(across))
        st.session_state["clicked cell"] = {this: column * (len(every) // len(across)) + row}

    display.chart(sweep_chart(found), "sweep", 400, remember)
    return every[st.session_state.get("clicked cell", {}).get(this, found.best)]


def _values(link: Link, key: str, settings: Settings, name: str, default: Sequence[Any]) -> list[Any]:
    spec = controls.within_page_limits(settings.spec(name))

    def parse(text: str) -> list[Any]:
        if len(pieces := text.split(",")) > MOST_VALUES:
            raise ValueError(f"A page takes up to {MOST_VALUES} values of a setting.")
        return list(dict.fromkeys(spec.parse(name, piece) for piece in pieces))

    values = link.read(key, parse, list(default))
    st.text_area("over these values", height=68, **link.widget(key, ", ".join(map(as_text, values))))
    return values
