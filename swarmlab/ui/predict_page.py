"""The body of the Predict page."""

from functools import partial

import streamlit as st

from swarmlab.data.reading import Table
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.samples import sample_table
from swarmlab.data.writing import as_csv
from swarmlab.networks.model import Model
from swarmlab.networks.model_file import parse_model
from swarmlab.progress import unwatched
from swarmlab.ui import controls, display, jobs, uploads
from swarmlab.ui.frame import explained, plain
from swarmlab.ui.link import Link
from swarmlab.ui.table_picker import SOURCES, UPLOAD


def show() -> None:
    st.container(key="headline").markdown("**Predict new rows** with a model that you saved, or have just trained.")
    choices: Link = st.session_state.setdefault("predict choices", Link({}))
    left, right = st.columns(2, gap="large")
    model = None
    with left, explained():
        model = _model(choices)
    with right:
        upload = uploads.box("rows", "2. New rows: CSV, text, Excel or MATLAB", partial(choices.set, rows=UPLOAD))
        source = controls.choice(choices, "rows", "Or try a sample", SOURCES, UPLOAD)
    if source != UPLOAD:
        table, key = sample_table(source), source
    elif upload:
        table, key = uploads.read("rows", upload), upload.key
    else:
        return
    if model:
        _predictions(model, table, key)


def _model(choices: Link) -> Model | None:
    upload = uploads.box("model", "1. A model file (.json)", partial(choices.set, model=UPLOAD))
    trained: dict[str, Model] = st.session_state.get("trained", {})
    titles = {name: f"The {name} that you have just trained" for name in trained} | (
        {UPLOAD: upload.name} if upload else {}
    )
    if not titles:
        st.caption("Train a network on the BP or the Wavelet page, and download its model there.")
        return None
    source = controls.choice(choices, "model", "Model", titles)
    model = (
        jobs.result("model", upload.key, partial(unwatched, parse_model, upload.data))
        if upload and source == UPLOAD
        else trained[source]
    )
    st.caption(plain(f"It predicts {listed(map(quoted, model.targets))} from {listed(map(quoted, model.columns))}."))
    return model


def _predictions(model: Model, table: Table, key: str) -> None:
    rows = jobs.result("predict", (model, key), partial(unwatched, model.predict, table))
    added = len(rows.columns) - table.frame.shape[1]
    st.subheader("Predictions")
    display.notes(rows.attrs["notes"])
    display.download("Predictions", "predictions.csv", partial(as_csv, rows), type="primary")
    display.table(rows.iloc[:, [*range(-1, -added - 1, -1), *range(table.frame.shape[1])]])
    if model.clock:
        st.subheader("Forecast past the end")
        forecast = jobs.result("forecast", (model, key), partial(unwatched, model.forecast, table))
        display.table(forecast)
        display.download("Forecast", "forecast.csv", partial(as_csv, forecast))
