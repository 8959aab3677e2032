import streamlit as st

from swarmlab import AFSA, landscape
from swarmlab.figures.run import Run
from swarmlab.ui import frame, search_page

TOUR = {
    "Beetle": "One beetle, two antennae, three sliders.",
    "Fish": "A school that follows, swarms and forages.",
    "BP network": "Train on a sample or on your own table.",
    "Wavelet network": "Let the fish choose the nodes.",
    "Compare": "Which method, and which settings?",
    "Predict": "Use a saved model on new rows.",
    "Lessons": "What each slider does, with evidence.",
}

with frame.page("swarmlab"):
    st.container(key="headline").markdown(
        "**Watch a beetle and a school of fish search for the lowest point of a landscape**, and tune them as they go. "
        "Then let them start a neural network on your data, and see whether they really help."
    )
    picture, tour = st.columns([3.2, 1], gap="medium")
    with picture:
        school = AFSA(n_fish=60, visual=1.3, step=0.35, decay=0.985, iterations=80)
        search_page.play(Run(landscape("himmelblau"), school, seed=2))
    with tour.container(key="tour"):
        for name, line in TOUR.items():
            with st.container(border=True, gap=None):
                st.page_link(
                    frame.PAGES[name], label=f"**{name}**", icon=":material/arrow_forward:", icon_position="right"
                )
                st.caption(line)
