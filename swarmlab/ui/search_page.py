"""The body of the Beetle and Fish pages."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from swarmlab.figures.run import Playable, Run
from swarmlab.landscapes import Landscape, landscape
from swarmlab.landscapes.terrain import parse_numbers
from swarmlab.search import METHODS
from swarmlab.studies.reliability import reliability
from swarmlab.ui import controls, display, jobs
from swarmlab.ui.frame import explained, how_it_works, plain
from swarmlab.ui.landscape_picker import LandscapePicker
from swarmlab.ui.link import Link, linked

INLINE_SECONDS = 0.15  # a longer search goes to a worker, where it cannot hold up other visitors
SEEDS, SEEDS_SECONDS = 30, 4.0


def show(name: str, methods: list[str], opening: Mapping[str, Any]) -> None:
    with linked(name, opening) as link:
        picture, side = st.columns([3.2, 1], gap="medium")
        with side.container(key="controls"):
            run = _controls(link, methods)
    with picture, explained():
        land = run.land
        title = f"**{land.title}.** {land.hint}" if land.hint else f"Read as `{land.title:.120}`"
        st.container(key="headline").markdown(title)
        played = play(run, link)
        with st.container(key="below"):
            _outcome(run, played)
            label, tab = display.lazy_tabs(name, [f"{SEEDS} seeds", "3-D view", "How it works", "Download"])
        with tab:
            if label == "3-D view":
                _surface(run)
            elif label == "How it works":
                how_it_works(name.lower())
            elif label == "Download":
                _downloads(run)
            else:
                _many_seeds(run)


def play(run: Run, link: Link | None = None) -> Playable:
    """With a link, a click on the map chooses the start."""
    work = partial(run.playable, link is not None)
    with st.container():  # the player keeps its place in the page, and so its state, whether or not there is a wait
        played = jobs.at_once(work) if run.seconds() < INLINE_SECONDS else jobs.result("run", run, work)
    display.player(played.scene, on_start=partial(_start_at, link, run.land) if link else None)
    return played


def _start_at(link: Link, land: Landscape, point: list[float]) -> None:
    digits = 6 - int(np.log10(land.box.ranges.min()))  # finer than a pixel, even zoomed in, and short in a link
    link.set(x0=tuple(land.box.clip(np.round(point, digits)).tolist()))


def _controls(link: Link, methods: list[str]) -> Run:
    picker = LandscapePicker(link, 2, (METHODS[name] for name in methods))
    land = picker.land
    left, right = st.columns([1.7, 1], gap="xsmall")
    with left:
        picker.menu()
    with right:
        seed = controls.seed(link)
    picker.formula_boxes()
    titles = {name: METHODS[name].title for name in methods}
    kind = METHODS[controls.choice(link, "method", "Method", titles) if len(methods) > 1 else methods[0]]
    method = controls.read_settings(link, kind())
    shown, (main, rest) = method.explicit(land.box), controls.split_by_prominence(kind)
    controls.settings(link, shown, main, land.box.width)
    x0 = link.read("x0", lambda text: tuple(land.box.point(parse_numbers(text)).tolist()), None)
    with st.expander("More"):
        controls.settings(link, shown, rest, land.box.width)
        controls.typing_switch()
    with st.container(horizontal=True):
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            on_click=_reset,
            args=(link, picker),
            help="Back to the page's first settings, on this landscape.",
        )
        if x0:
            st.button("Random start", on_click=link.set, kwargs={"x0": None})
    return Run(land, method, seed, x0)


def _reset(link: Link, picker: LandscapePicker) -> None:
    kept = {name: text for name, text in link.values.items() if name in ("landscape", "bounds", "maximize")}
    link.values = dict(link.opening) | kept
    picker.fit_lengths(landscape(link.opening["landscape"]), picker.land)


def _outcome(run: Run, played: Playable) -> None:
    land = run.land
    best, gap, evaluations = st.columns(3)
    best.metric("Best value at the end", f"{played.fun:.6g}")
    gap.metric(
        f"Gap to the {land.extreme}", "not known" if land.best is None else f"{land.gaps(played.fun, land.best):.3g}"
    )
    evaluations.metric("Evaluations", f"{played.nfev:,}")


def _many_seeds(run: Run) -> None:
    work = partial(reliability, run.land, run.method, run.x0, SEEDS, SEEDS_SECONDS)
    found = jobs.result("seeds", (run.land, run.method, run.x0), work, public=True, lane=jobs.BACKGROUND)
    from swarmlab.figures.study_charts import reliability_chart

    runs = len(found.curves)
    fewer = f" These settings are slow, so there were {runs} runs instead of {SEEDS}." * (runs < SEEDS)
    st.markdown(
        f"One run can be luck. With these settings, **{found.successes} of {runs} seeds** end "
        f"{plain(found.goal.words(run.land))}.{fewer}"
    )
    display.chart(reliability_chart(run.land, found), "seeds", 300)


def _surface(run: Run) -> None:
    from swarmlab.figures.screen import surface

    if run.land.dim == 1:
        st.info("A function of one variable has no surface: it plays on its curve, above.")
    else:
        st.plotly_chart(jobs.result("surface", run, partial(surface, run)), height=560, config={"displaylogo": False})


def _downloads(run: Run) -> None:
    from swarmlab.figures.exports import EXPORTS

    with st.container(horizontal=True):
        for label, (suffix, export) in EXPORTS.items():
            display.download(label, f"run.{suffix}", jobs.later(partial(export, run)))
    st.markdown("The address of this page reproduces the run. So does this Python:")
    st.code(run.code())
