"""The body of the Lessons page."""

from functools import partial

import numpy as np
import streamlit as st

from swarmlab.figures.fit_scene import assess_to_play
from swarmlab.figures.run import Run, side_by_side
from swarmlab.search.box import Array
from swarmlab.settings import SEED
from swarmlab.studies.lessons import LESSONS, YES_OR_NO, Lesson
from swarmlab.ui import controls, display, jobs
from swarmlab.ui.frame import PAGES
from swarmlab.ui.link import linked

SEEDS = range(30)


def show() -> None:
    names = list(LESSONS)
    titles = {name: f"{number}. {LESSONS[name].title}" for number, name in enumerate(names, 1)}
    with linked("Lessons", {"lesson": names[0]}) as link, st.container(horizontal=True, vertical_alignment="center"):
        name = controls.choice(
            link,
            "lesson",
            "Lesson",
            titles,
            store=lambda name: link.set(lesson=name, seed=None),
            label_visibility="collapsed",
            width=290,
        )
        for label, place in (("Back", names.index(name) - 1), ("Next", names.index(name) + 1)):
            go = partial(link.set, lesson=names[place % len(names)], seed=None)
            st.button(label, disabled=not 0 <= place < len(names), on_click=go)
        seed = link.get("seed", SEED, LESSONS[name].seed)
        st.button("Another seed", icon=":material/casino:", on_click=partial(link.set, seed=(seed + 1) % 2**32))
    lesson = LESSONS[name]
    st.subheader(lesson.question, anchor=False)
    _play(name, lesson, seed)
    words, numbers = st.columns([1.1, 1], gap="large")
    with words:
        st.markdown(f"**The sources say:** {lesson.claim}\n\n**What happens:** {lesson.finding}")
        with st.container(horizontal=True):
            for side, label in enumerate(lesson.labels):
                query = lesson.link(side) | {"seed": str(seed)}
                st.page_link(PAGES[lesson.page], label=f"Open {label}", icon=":material/tune:", query_params=query)
    with numbers:
        evidence = jobs.result("evidence", name, partial(lesson.evidence, SEEDS), public=True)
        rows = [
            f"| {measure} | {' | '.join(_summary(measure, side) for side in values)} |"
            for measure, values in evidence.items()
        ]
        header = f"| over {len(SEEDS)} seeds (counts and medians) | {' | '.join(lesson.labels)} |\n|---|---|---|"
        st.markdown("\n".join([header, *rows]))


def _play(name: str, lesson: Lesson, seed: int) -> None:
    if lesson.is_search:
        runs = {label: Run(*lesson.search(side), seed) for side, label in enumerate(lesson.labels)}
        display.player(jobs.at_once(partial(side_by_side, runs, by_evaluations=False)), name)
        return
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            st.markdown(f"**{lesson.labels[side]}**")
            with st.container():
                work = partial(assess_to_play, *lesson.network(side), seed, compact=True)
                _, scene = jobs.result(f"lesson {side}", (name, seed), work, public=True)
            display.player(scene, f"{name}{side}")


def _summary(measure: str, values: Array) -> str:
    if measure in YES_OR_NO:
        return f"{values.sum():.0f} of {len(values)}"
    median = np.quantile(values, 0.5, method="lower")
    if measure.startswith("share"):
        return f"{median:.0%}"
    return "never" if median == np.inf else f"{median:,.0f}" if median >= 100 else f"{median:.2g}"
