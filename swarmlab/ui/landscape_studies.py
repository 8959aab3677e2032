"""The studies of searches on a landscape. Each shows its controls, and returns what shows its results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from swarmlab.figures.run import Run, side_by_side
from swarmlab.figures.study_charts import convergence_chart, outcome_chart
from swarmlab.landscapes import LANDSCAPES, Landscape, landscape
from swarmlab.landscapes.terrain import parse_bounds
from swarmlab.search import BAS, METHODS, Method
from swarmlab.search.catalogue import method_text
from swarmlab.settings import Spec
from swarmlab.studies.comparison import run_comparison
from swarmlab.studies.study import BUDGET, SEEDS
from swarmlab.studies.sweeps import cell_label, sweep, varied
from swarmlab.ui import controls, display, jobs, search_page, study_panels
from swarmlab.ui.frame import plain
from swarmlab.ui.landscape_picker import LandscapePicker
from swarmlab.ui.link import Link

Results = Callable[[], None]
PLAYABLE_EVALS = 20_000
_TITLES = {name: kind.title for name, kind in METHODS.items()}
_DIM = Spec(int, "Dimensions", "The number of variables.", low=2, slider=(2, 50))
_SHIFTED = Spec(bool, "Shift the optimum off centre", "So that no method wins by drifting to the middle of the box.")


def race(link: Link, stage: Any) -> Results:
    land, methods = _landscape(link, 2), _methods(link, ("bas", "afsa", "pso", "de"))
    budget = controls.number(link, "max_evals", replace(BUDGET, slider=(50, PLAYABLE_EVALS)), 2000)
    seed = controls.seed(link)
    runs = {method.title: Run(land, method, seed, None, budget) for method in methods(land)}

    def results() -> None:
        with st.container():
            scene = jobs.result("race", tuple(runs.values()), partial(side_by_side, runs, True))
        display.player(scene, "race")

    return results


def compare(link: Link, stage: Any) -> Results:
    land, chosen = _landscape(link, 50), _methods(link, ("bas", "afsa", "pso", "de", "random"))
    budget, seeds = controls.number(link, "max_evals", BUDGET, 2000), controls.number(link, "seeds", SEEDS, 30)
    methods = {method.title: method for method in chosen(land)}
    command = [*(f"--method={method_text(each)}" for each in methods.values()), *_arguments(link, land, budget, seeds)]

    def results() -> None:
        study = partial(run_comparison, methods, land, range(seeds), budget, curves=True)
        seconds = seeds * sum(land.seconds(method, budget) for method in methods.values())
        found = study_panels.conduct("compare", (land, *methods.values(), budget, seeds), study, seconds, command)
        if found is None:
            return
        display.charts({"convergence": convergence_chart(found), "outcomes": outcome_chart(found)}, 420)
        summary = found.summary()
        display.figures(summary.assign(**{"success rate": summary["success rate"].map("{:.0%}".format)}))
        st.caption(f"Final values of {seeds} seeds. Success is ending {plain(found.goal.words(land))}.")
        study_panels.takeaways(found, command)
        with st.expander("Every run: tick one to run it again alone"):
            runs = found.runs[["method", "seed", "fun", "nfev"]]
            ticked = display.figures(runs, most_rows=2000, height=250, on_select="rerun", selection_mode="single-row")
            for label, seed in runs.iloc[ticked.selection.rows, :2].itertuples(index=False):
                _again(Run(land, methods[label], int(seed), None, budget))

    return results


def sweep_search(link: Link, stage: Any) -> Results:
    land = _landscape(link, 50)

    def switch(name: str) -> None:
        link.drop(study_panels.SIZE_KEYS)
        link.set(method=name)

    kind = METHODS[controls.choice(link, "method", "Method", _TITLES, store=switch)]
    usual: dict[str, Any] = {name: [] for name in kind.specs() if name != "iterations"}
    if issubclass(kind, BAS):
        usual["eta"] = [0.6, 0.8, 0.9, 0.93, 0.95, 0.97, 0.99, 1.0]
    grid = study_panels.grid(link, kind(), usual, land.box.width, skip=["iterations"])
    budget = controls.number(link, "max_evals", BUDGET, 301 if kind().most_evals == 3 else 2000)
    seeds = controls.number(link, "seeds", SEEDS, 20)
    with st.expander("Its other settings"):
        method = _settings(link, kind, land, "", skip=list(grid))
    command = [
        f"--method={method_text(method)}",
        *study_panels.grid_arguments(grid),
        *_arguments(link, land, budget, seeds),
    ]

    def results() -> None:
        seconds = seeds * sum(land.seconds(each, budget) for each in varied(method, grid, seeds).values())
        study = partial(sweep, method, land, grid, range(seeds), budget)
        if found := study_panels.conduct("sweep", (land, method, repr(grid), budget, seeds), study, seconds, command):
            cell = study_panels.clicked_cell(found)
            st.markdown(f"Click a cell to see one of its runs. This is **{plain(cell_label(cell))}**, with seed 0:")
            _again(Run(land, replace(method, **cell), 0, None, budget))
            study_panels.takeaways(found, command)

    return results


def _again(run: Run) -> None:
    if run.land.dim <= 2 and (run.max_evals or 0) <= PLAYABLE_EVALS:
        search_page.play(run)
    else:
        st.caption(f"Only a run in one or two dimensions, of up to {PLAYABLE_EVALS:,} evaluations, can be played.")
    st.code(run.code())


def _landscape(link: Link, most_dims: int) -> Landscape:
    picker = LandscapePicker(link, most_dims)
    picker.menu()
    picker.formula_boxes()
    land, dim = picker.land, None
    bounds = parse_bounds(link.values["bounds"]) if "bounds" in link.values else None
    make = partial(landscape, land.name, bounds=bounds, maximize=land.maximize)
    if most_dims > 2:
        with suppress(ValueError):  # only a landscape that takes any number of variables gets the slider
            make(most_dims)
            dim = max(controls.number(link, "dim", _DIM, max(land.dim, 2)), land.dim)
    central = land.name in LANDSCAPES and LANDSCAPES[land.name].central
    return make(dim, shifted=central and controls.number(link, "shifted", _SHIFTED, True))


def _methods(link: Link, usual: tuple[str, ...]) -> Callable[[Landscape], list[Method]]:
    """Shows the choice of methods now. The function that it returns shows their settings."""
    names = controls.several(link, "methods", "Methods", _TITLES, usual)

    def configured(land: Landscape) -> list[Method]:
        methods = []
        with st.expander("Their settings"):
            for name in names:
                st.markdown(f"**{_TITLES[name]}**")
                methods.append(_settings(link, METHODS[name], land, f"{name}."))
        return methods

    return configured


def _settings(link: Link, kind: type[Method], land: Landscape, prefix: str, skip: list[str] | None = None) -> Method:
    """The budget, not a number of iterations, ends each run; so a rate that is left out shows as auto."""
    names = [name for name in kind.specs() if name not in ("iterations", *(skip or ()))]
    method = controls.read_settings(link, kind(), prefix, skip=kind.specs().keys() - names)
    lengths = {name: value for name, value in vars(method.explicit(land.box)).items() if kind.spec(name).length}
    controls.settings(link, replace(method, **lengths), names, land.box.width, prefix)
    return method


def _arguments(link: Link, land: Landscape, budget: int, seeds: int) -> list[str]:
    words = [f"--max-evals={budget}", f"--seeds={seeds}", f"--dim={land.dim}"]
    words += [f"--bounds={link.values['bounds']}"] if "bounds" in link.values else []
    return (
        words
        + ["--shifted"] * land.shifted
        + ["--maximize"] * land.maximize
        + ["--"] * land.name.startswith("-")
        + [land.name]
    )
