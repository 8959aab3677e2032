"""Controls for a network and its search."""

import streamlit as st

from swarmlab.data.dataset import Dataset
from swarmlab.networks.fitting import explicit_search, search_box
from swarmlab.networks.settings import NetworkSettings
from swarmlab.search import AFSA, BAS, METHODS, name_of
from swarmlab.settings import as_text
from swarmlab.studies.recipe import Recipe
from swarmlab.ui import controls
from swarmlab.ui.link import Link

SEARCHES = {"bas": "Beetle", "afsa": "Fish", "none": "None"}
SEARCH_SETTINGS = (*BAS.specs(), *AFSA.specs())


def choose(link: Link, kind: type[NetworkSettings], data: Dataset | None) -> Recipe:
    def switch(name: str) -> None:
        link.drop(SEARCH_SETTINGS)
        link.set(search=name)

    def preset(published: bool) -> None:
        link.drop((*kind.specs(), *SEARCH_SETTINGS, "search"))
        for settings in kind.published() if published else ():
            link.set(**settings.changed())

    network = controls.read_settings(link, kind())
    main, rest = controls.split_by_prominence(kind)
    main.sort(key=lambda name: name != "hidden")
    controls.settings(link, network, [name for name in main if name != "epochs"])
    name = controls.choice(
        link, "search", "Search for the starting weights", SEARCHES, kind.default_search, switch,
        widget=st.segmented_control, required=True, width="stretch",
    )  # fmt: skip
    search = None if name == "none" else controls.read_settings(link, METHODS[name]())
    if search:
        shape = data.shape[1:] if data else (1, 1)
        first, second = controls.split_by_prominence(type(search))
        with st.expander("Search settings"):
            controls.settings(
                link, explicit_search(network, search, *shape), first + second, search_box(network, *shape).width
            )
    with st.expander("Training settings"):
        rest.sort(key=lambda name: name == "init")
        controls.settings(link, network, ["epochs", *rest], disabled=network.ignored(search is not None))
        controls.typing_switch()
    with st.container(horizontal=True):
        st.button("Published settings", on_click=preset, args=(True,))
        st.button("Defaults", on_click=preset, args=(False,))
    return Recipe(network, search)


def arguments(recipe: Recipe) -> list[str]:
    """The command-line options that make the same recipe."""
    network, search = recipe.network, recipe.search
    values = {"network": type(network).__name__.lower(), "search": name_of(search) if search else "none"}
    values |= network.changed() | (search.changed() if search else {})
    return [f"--{name.replace('_', '-')}={as_text(value)}" for name, value in values.items()]
