"""What every page has around it, and how a page speaks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from swarmlab.ui import jobs

PAGES = {
    "swarmlab": "app.py",
    "Beetle": "pages/1_Beetle.py",
    "Fish": "pages/2_Fish.py",
    "BP network": "pages/3_BP_network.py",
    "Wavelet network": "pages/4_Wavelet_network.py",
    "Compare": "pages/5_Compare.py",
    "Predict": "pages/6_Predict.py",
    "Lessons": "pages/7_Lessons.py",
}
_ORDINARY = re.compile(r"""["'(]*[+−-]?[^\W_]++(?:[-–'’,./][^\W_]++)*+%?["'),.;:?!]*|[=<≤≥×±−–…]""")
_FOLDER = Path(__file__).parent
_STYLE = f"<style>{(_FOLDER / 'page.css').read_text(encoding='utf-8')}</style>"


@contextmanager
def page(name: str) -> Iterator[None]:
    st.set_page_config(name if name == "swarmlab" else f"{name} · swarmlab", str(_FOLDER / "icon.svg"), layout="wide")
    st.html(_STYLE)
    with st.container(key="navigation", horizontal=True, gap="xsmall", vertical_alignment="center"):
        for label, script in PAGES.items():
            st.page_link(script, label=label)
    with explained():
        yield
    jobs.warm_up()


@contextmanager
def explained() -> Iterator[None]:
    """Bad input ends the block with its message, and the page goes on."""
    try:
        yield
    except ValueError as error:
        message, _, pointer = str(error).partition("\n")
        st.error(plain(message))
        if pointer:
            st.code(pointer, language=None)


def plain(text: object) -> str:
    """Text that may hold a user's words, for a place that renders Markdown.

    Escaping is not enough, since Streamlit also turns addresses, :emoji: and arrows into other things. So each word
    that has any sign beyond ordinary punctuation goes in a code span.
    """

    def guarded(word: str) -> str:
        if _ORDINARY.fullmatch(word) and "www." not in word.lower():
            return word
        fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
        return f"{fence} {word} {fence}"

    return " ".join(map(guarded, str(text).split()))


def how_it_works(name: str) -> None:
    st.markdown((_FOLDER / "explanations" / f"{name}.md").read_text(encoding="utf-8"))
