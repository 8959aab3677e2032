"""The studies of networks on a table. Each shows its controls, and returns what shows its results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from swarmlab.figures.fit_scene import assess_to_play
from swarmlab.figures.study_charts import boxes
from swarmlab.networks.settings import BP, NETWORKS, WNN
from swarmlab.studies.network_studies import REPEATS, contenders, does_search_help, sweep_network
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.sweeps import cell_label, varied
from swarmlab.studies.training import assessment_seconds
from swarmlab.ui import controls, display, jobs, recipe_controls, study_panels
from swarmlab.ui.frame import plain
from swarmlab.ui.link import Link
from swarmlab.ui.table_picker import TablePicker


def search_help(link: Link, stage: Any) -> Callable[[], None]:
    picker = TablePicker(link, stage, "gasoline_nir")
    repeats = controls.number(link, "splits", REPEATS, 10)
    recipe, seed = _recipe(link, picker), controls.seed(link)

    def results() -> None:
        if (data := picker.data) is None:
            return
        command = [*_arguments(picker, recipe, seed), f"--splits={repeats}"]
        study = partial(does_search_help, data, recipe, repeats, seed)
        seconds = repeats * sum(each.seconds(data) for each in contenders(data, recipe))
        if found := study_panels.conduct(
            "help", (data.digest, recipe, repeats, seed), study, seconds, command, picker.public
        ):
            display.chart(boxes(f"Each of {repeats} splits", found.measure, found.losses()), "splits")
            display.figures(found.summary())
            fixed = " The split is fixed, so only the networks' seeds differ." * (not found.overlap)
            st.caption(f"A difference is against the network alone, split by split: below zero is better.{fixed}")
            display.notes(data.notes)
            study_panels.takeaways(found, command)

    return results


def sweep_network_settings(link: Link, stage: Any) -> Callable[[], None]:
    picker = TablePicker(link, stage, "gasoline_nir")
    axes = st.container()
    recipe, seed = _recipe(link, picker), controls.seed(link)
    with axes:
        grid = study_panels.grid(link, recipe.network, {"hidden": [1, 2, 3, 5, 9, 15, 25]})

    def results() -> None:
        if (data := picker.data) is None:
            return
        command = [*_arguments(picker, recipe, seed), *study_panels.grid_arguments(grid)]
        networks = varied(recipe.network, grid, data.task.folds).values()
        seconds = data.task.folds * sum(replace(recipe, network=each).seconds(data) for each in networks)
        study, key = partial(sweep_network, data, recipe, grid, seed), (data.digest, recipe, repr(grid), seed)
        if found := study_panels.conduct("network sweep", key, study, seconds, command, picker.public):
            cell = study_panels.clicked_cell(found)
            st.markdown(f"Click a cell to watch its network learn. This is **{plain(cell_label(cell))}**:")
            one = replace(recipe, network=replace(recipe.network, **cell))
            with st.container():
                work, cost = partial(assess_to_play, data, one, seed), assessment_seconds(data, one, whole=False)
                trained = jobs.result("cell", (data.digest, one, seed), work, cost, verb="Train", public=picker.public)
            if trained:
                display.player(trained[1])
            display.notes(data.notes)
            study_panels.takeaways(found, command)

    return results


def _recipe(link: Link, picker: TablePicker) -> Recipe:
    def switch(name: str) -> None:
        link.drop((*BP.specs(), *WNN.specs(), *recipe_controls.SEARCH_SETTINGS, "search"))
        link.set(network=name)

    name = controls.choice(
        link, "network", "Network", {name: kind.title for name, kind in NETWORKS.items()}, store=switch
    )
    return recipe_controls.choose(link, NETWORKS[name], picker.data)


def _arguments(picker: TablePicker, recipe: Recipe, seed: int) -> list[str]:
    return [f"--data={picker.name}", *picker.arguments(), *recipe_controls.arguments(recipe), f"--seed={seed}"]
