"""Uploads live in the visitor's own session: they outlast a visit to another page, and nobody else sees them."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from swarmlab.data.reading import ENCODINGS, MAX_BYTES, ReadError, Table, read_bytes
from swarmlab.data.sources import row_numbers
from swarmlab.progress import unwatched
from swarmlab.ui import display, jobs
from swarmlab.ui.frame import plain
from swarmlab.ui.link import Link

_HEADERS: dict[Any, str] = {True: "Yes", False: "No"}
_DECIMALS: dict[Any, str] = {".": "Point: 1.5", ",": "Comma: 1,5"}


@dataclass
class Upload:
    name: str
    data: bytes
    identity: str
    reading: dict[str, Any] = field(default_factory=dict)  # options of `read_bytes`
    offered: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # the sheets or variables that the file has
    choices: Link = field(default_factory=lambda: Link({}))  # its columns' roles, which stay out of the URL

    @property
    def key(self) -> str:
        return f"{self.identity} {self.reading}"


def stored(role: str) -> Upload | None:
    return st.session_state.get(f"upload {role}")


def box(role: str, label: str, on_arrival: Any = None, **style: Any) -> Upload | None:
    def keep() -> None:
        file = st.session_state[f"file {role}"]
        st.session_state[f"upload {role}"] = file and Upload(file.name, file.getvalue(), file.file_id)
        if file and on_arrival:
            on_arrival()

    file = st.file_uploader(label, key=f"file {role}", on_change=keep, max_upload_size=MAX_BYTES // 10**6, **style)
    if (upload := stored(role)) and file is None:  # the box forgets its file on another page
        forget = partial(st.session_state.pop, f"upload {role}")
        st.button(
            f"Remove {plain(upload.name)}",
            key=f"remove {role}",
            icon=":material/close:",
            type="tertiary",
            on_click=forget,
        )
    return upload


def read(role: str, upload: Upload) -> Table:
    """The upload's table, shown as it was read, with the options that change the reading."""
    work = partial(unwatched, read_bytes, upload.data, upload.name, **upload.reading)
    try:
        with st.container():
            table: Table = jobs.result(f"read {role}", upload.key, work)
    except ReadError as error:
        if error.option in ("sheet", "variables"):
            upload.offered[error.option] = error.choices
        _options(role, upload)
        raise
    upload.offered |= {"sheet": table.sheets, "variables": tuple(table.variables)}
    rows, columns = table.frame.shape
    with st.expander(f"{plain(upload.name)} as it was read: {rows:,} rows, {columns:,} columns", expanded=True):
        preview(table, height=180)
        _options(role, upload)
    return table


def preview(table: Table, **style: Any) -> None:
    display.table(table.frame.set_axis(row_numbers(table)), hide_index=False, **style)


def _options(role: str, upload: Upload) -> None:
    def option(name: str, shown: Any) -> dict[str, Any]:
        def store(value: Any) -> None:
            upload.reading = upload.reading | {name: value if value != [] else None}

        chosen = upload.reading.get(name)
        return upload.choices.widget(f"{name} of {role}", shown if chosen is None else chosen, store)

    sheets, variables = (upload.offered.get(name, ()) for name in ("sheet", "variables"))
    with st.container(horizontal=True):
        if variables:
            st.multiselect(
                "Variables: the inputs, then the target", variables, accept_new_options=True, **option("variables", [])
            )
            return
        if sheets:
            st.selectbox("Sheet", sheets, placeholder="Decide for me", index=None, **option("sheet", None))
        else:
            st.selectbox("Encoding", ENCODINGS, **option("encoding", ENCODINGS[0]))
        for name, label, titles in (
            ("header", "First row holds names", _HEADERS),
            ("decimal", "Decimal sign", _DECIMALS),
        ):
            st.selectbox(
                label,
                list(titles),
                index=None,
                placeholder="Decide for me",
                format_func=titles.__getitem__,
                **option(name, None),
            )
