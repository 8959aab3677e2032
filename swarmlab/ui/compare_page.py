"""The body of the Compare page: each study reads its controls at the side, and returns what shows its results."""

import streamlit as st

from swarmlab.ui import controls, landscape_studies, network_studies, study_panels
from swarmlab.ui.frame import explained
from swarmlab.ui.link import linked

STUDIES = {
    "compare": ("Compare methods", landscape_studies.compare),
    "race": ("Race", landscape_studies.race),
    "sweep": ("Sweep a search", landscape_studies.sweep_search),
    "network-sweep": ("Sweep a network", network_studies.sweep_network_settings),
    "help": ("Does the search help?", network_studies.search_help),
}


def show() -> None:
    with linked("Compare", {"study": "compare", "landscape": "rastrigin"}) as link:

        def switch(study: str) -> None:
            link.drop(study_panels.SIZE_KEYS)
            link.set(study=study)

        titles = {name: title for name, (title, _) in STUDIES.items()}
        stage, side = st.columns([3.2, 1], gap="medium")
        with stage:
            study = controls.choice(
                link, "study", "Study", titles, store=switch, widget=st.segmented_control, required=True,
                label_visibility="collapsed",
            )  # fmt: skip
        with side.container(key="controls"):
            results = STUDIES[study][1](link, stage.container())
    with stage, explained():
        results()
