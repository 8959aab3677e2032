"""Waiting for work on a page: quick work starts by itself, and slow work waits for a button and can be stopped."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from dataclasses import dataclass
from typing import Any

import streamlit as st

from swarmlab.workers import Job, Lane, Work

QUICK_SECONDS = 3.0
BACKGROUND = Lane(1, 20, "swarmlab.studies.reliability scipy.spatial")
SHORT = Lane(2, 30, "swarmlab.figures.fit_scene scipy.linalg scipy.spatial")
LONG = Lane(2, 600, "")
_TURN = threading.Lock()


@dataclass
class _Slot:
    key: Hashable
    job: Job | None = None


@st.cache_resource(max_entries=64, show_spinner=False)
def _shelf(key: str) -> list[Any]:
    """A place for one result that any visitor may be given."""
    return []


def warm_up() -> None:
    SHORT.warm_up()


def at_once(work: Callable[[], Any]) -> Any:
    """Work of a few hundredths of a second, in the server itself.

    Visitors take turns. NumPy lets go of Python's lock at almost every call, so threads that run it side by side spend
    most of their time handing that lock over.
    """
    with _TURN:
        _give_way()
        return work()


def result(
    name: str,
    key: Hashable,
    work: Work,
    seconds: float = 0,
    *,
    verb: str = "Run",
    public: bool = False,
    lane: Lane = SHORT,
) -> Any:
    """What `work(progress=…)` returns; or None, while it waits for its button.

    A visitor has one job of each `name`, which goes on while they use other controls or pages, until `key` changes.
    A `public` result is kept for all visitors, so it must owe nothing to an upload.
    """
    slot = st.session_state.get(f"job {name}")
    if slot is None or slot.key != key:
        _stop(slot)
        slot = st.session_state[f"job {name}"] = _Slot(key)
    shelf = _shelf(repr((name, key))) if public else []
    if shelf:
        return shelf[0]
    if seconds > LONG.limit * 0.7:
        raise ValueError(
            f"This would take about {duration(seconds)}, which is too long for a page. "
            "Choose smaller settings, or use the command line."
        )
    slow = seconds > QUICK_SECONDS
    panel = st.empty() if lane is not BACKGROUND else None
    if slow and panel and slot.job is None:
        label = f"{verb} (about {duration(seconds)})"
        if not panel.button(label, key=f"start {name}", type="primary", icon=":material/play_arrow:"):
            return None
    job = _wait(slot, name, work, LONG if slow else lane, panel)
    if panel:
        panel.empty()
    shelf.append(job.result())
    return shelf[0]


def later(work: Work) -> Callable[[], Any]:
    """For a download: a function that has `work` done by a worker, in its turn."""
    address = st.context.ip_address

    def make() -> Any:
        while not (job := SHORT.start(work, address)):
            time.sleep(0.1)
        return job.result()

    return make


def duration(seconds: float) -> str:
    amount, unit = (
        (seconds, "s") if seconds < 100 else (seconds / 60, "min") if seconds < 6000 else (seconds / 3600, "h")
    )
    return f"{float(f'{max(amount, 1):.1g}'):,.0f} {unit}"


def _give_way() -> None:
    """Like any call to Streamlit, this lets a newer run of the page end this one."""
    st.session_state.get("nothing")


def _stop(slot: _Slot | None) -> None:
    if slot and slot.job:
        slot.job.stop()
        slot.job = None


def _wait(slot: _Slot, name: str, work: Work, lane: Lane, panel: Any) -> Job:
    began, bar = time.monotonic(), None
    while True:
        _give_way()
        # This machine's own visitor has no address.
        job = slot.job = slot.job or lane.start(work, st.context.ip_address)
        if job is None:
            time.sleep(0.1)
        elif wait([job.future], timeout=0.2).done:
            _give_way()
            return job
        if panel and bar is None and (lane is LONG or time.monotonic() - began > 0.7):
            with panel.container(horizontal=True, vertical_alignment="bottom"):
                bar = st.empty()
                if lane is LONG:
                    st.button("Stop", key=f"stop {name}", icon=":material/stop:", on_click=_stop, args=(slot,))
        if bar:
            share, stage = job.news() if job else (0.0, "waiting for this computer's other job")
            bar.progress(share, stage[0].upper() + stage[1:])
