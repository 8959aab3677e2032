"""The body of the Compare page: each study reads its controls at the side, and returns what shows its results."""

import streamlit as st

from swarmlab.ui import controls, landscape_studies, network_studies, study_panels
from swarmlab.ui.frame import explained
from swarmlab.ui.link import linked

STUDIES = {  # a title, a caption, and the study
    "compare": (
        "Compare methods",
        "Each method runs from many seeds, with the same budget of evaluations.",
        landscape_studies.compare,
    ),
    "race": (
        "Race",
        "One seed of each method, on the same clock: how often it has evaluated the function.",
        landscape_studies.race,
    ),
    "sweep": (
        "Sweep a search",
        "Each cell of a grid runs from many seeds. The best one is measured again on fresh seeds.",
        landscape_studies.sweep_search,
    ),
    "network-sweep": (
        "Sweep a network",
        "Each cell of a grid is cross-validated within the training rows. Only the best one is tested.",
        network_studies.sweep_network_settings,
    ),
    "help": (
        "Does the search help?",
        "The network with each search, with none and with random restarts, beside ridge, on repeated splits.",
        network_studies.search_help,
    ),
}


def show() -> None:
    with linked("Compare", {"study": "compare", "landscape": "rastrigin"}) as link:

        def switch(study: str) -> None:
            link.drop(study_panels.SIZE_KEYS)
            link.set(study=study)

        titles = {name: title for name, (title, _, _) in STUDIES.items()}
        stage, side = st.columns([3.2, 1], gap="medium")
        with stage:
            study = controls.choice(
                link, "study", "Study", titles, store=switch, widget=st.segmented_control, required=True,
                label_visibility="collapsed",
            )  # fmt: skip
            _, caption, ask = STUDIES[study]
            st.caption(caption)
        with side.container(key="controls"):
            results = ask(link, stage.container())
    with stage, explained():
        results()
