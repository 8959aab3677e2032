"""Choosing a table, a sample or an upload, and what to learn from it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from swarmlab.data.dataset import Dataset, prepare
from swarmlab.data.reading import Table
from swarmlab.data.roles import default_targets
from swarmlab.data.samples import SAMPLES, sample_table
from swarmlab.data.sources import with_test_file
from swarmlab.data.task import FILE_ORDER, ROLES, Task
from swarmlab.progress import unwatched
from swarmlab.settings import as_text
from swarmlab.ui import controls, jobs, uploads
from swarmlab.ui.frame import explained
from swarmlab.ui.link import Link

UPLOAD = "upload"
SOURCES = {name: sample.title for name, sample in SAMPLES.items()} | {UPLOAD: "Your own file"}
_SERIES = ("time", "known_ahead", "horizon", "season")
_FLAGS = {"targets": "target", "inputs": "input", "categories": "category"}


class TablePicker:
    """`data` is None while there is no usable table; `stage`, the page's main area, then says why."""

    def __init__(self, link: Link, stage: Any, usual: str) -> None:
        def switch(name: str) -> None:
            link.drop(vars(Task()))
            link.set(sample=name)

        self.source = controls.choice(link, "sample", "Data", SOURCES, usual, switch)
        upload = uploads.box("data", "Or drop your own file", lambda: switch(UPLOAD), label_visibility="collapsed")
        self.public = self.source != UPLOAD
        self.name = self.source if self.public or not upload else upload.name
        self.table: Table | None = None
        self.data: Dataset | None = None
        self._reading = upload.reading if upload and not self.public else {}
        controls_area = st.container()
        with stage, explained():
            if self.public:
                self.table, key, choices, usual_task = (
                    sample_table(self.source),
                    self.source,
                    link,
                    SAMPLES[self.source].task,
                )
            elif upload:
                self.table, key, choices = uploads.read("data", upload), upload.key, upload.choices
                usual_task = Task(targets=default_targets(self.table))
            else:
                st.info("Drop a CSV, text, Excel or MATLAB file into the box under Data. Only you will see it.")
                return
            with controls_area:
                task, test = self._task(choices, self.table, usual_task)
            table = with_test_file(self.table, uploads.read("test", test)) if test else self.table
            self.data = jobs.result(
                "dataset", (key, test and test.key, task), partial(unwatched, prepare, table, task), public=self.public
            )

    def arguments(self) -> list[str]:
        """The command-line options that choose the same columns and split."""
        assert self.data
        usual = SAMPLES[self.source].task if self.public else Task()
        changed = {name: value for name, value in vars(self.data.task).items() if value != getattr(usual, name)}
        words = []
        for name, value in (
            changed | {name: value for name, value in self._reading.items() if value is not None}
        ).items():
            values = value if name in ROLES else [",".join(value) if name == "variables" else as_text(value)]
            words += [f"--{_FLAGS.get(name, name).replace('_', '-')}={each}" for each in values]
        test = uploads.stored("test")
        return words + ([f"--test={test.name}"] if test and not self.public else [])

    def _task(self, link: Link, table: Table, usual: Task) -> tuple[Task, uploads.Upload | None]:
        columns = {name: name for name in table.frame}
        chosen: dict[str, Any] = {
            name: link.get(name, controls.within_page_limits(spec), getattr(usual, name))
            for name, spec in Task.specs().items()
        }

        def show(name: str, disabled: bool = False) -> None:
            controls.control(link, name, Task.spec(name), chosen[name], disabled=disabled)

        def role(name: str, label: str, placeholder: str = "None", options: Any = columns) -> None:
            style = {"help": ROLES[name], "placeholder": placeholder}
            chosen[name] = controls.several(link, name, label, options, getattr(usual, name), **style)

        role("targets", "Target", options={name: name for name in table.targets} if self.public else columns)
        with st.expander("Test rows and columns"):
            test = None if self.public else uploads.box("test", "A separate test file")
            show("split")
            given = chosen["split"] == "given" or (chosen["split"] == "auto" and bool(table.test_rows or test))
            show("test_share", given or chosen["split"] == "kfold")
            show("folds", chosen["split"] != "kfold")
            role("inputs", "Inputs", "All but ids and dates")
            role("categories", "Treat as categories")
            show("lags")
            if chosen["lags"]:
                times = {"auto": "Decide for me", FILE_ORDER: "The file's order"} | columns
                time = controls.choice(link, "time", "Time column", times)
                chosen["time"] = None if time == "auto" else time
                show("horizon")
                show("season")
                role("known_ahead", "Known ahead")
            else:
                chosen |= {name: getattr(Task(), name) for name in _SERIES}
        return replace(usual, **chosen), test
