"""A trained network together with its columns: what is saved, and what predicts new rows."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values, as_labels, as_numbers, present
from swarmlab.data.dataset import Key
from swarmlab.data.encoding import Input, encode
from swarmlab.data.labels import with_known_labels
from swarmlab.data.reading import Table
from swarmlab.data.reading.table import listed, quoted, unique_names
from swarmlab.data.sources import Source, open_table
from swarmlab.data.timeline import Clock, Timeline
from swarmlab.networks.network import Network


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    inputs: tuple[Input, ...]
    targets: tuple[str, ...]
    classes: tuple[str, ...]  # empty unless the target is labels
    clock: Clock | None  # of a time series
    horizon: int
    unnamed_columns: tuple[str, ...]  # all the training file's columns, if it had no header
    settings: dict[str, Any]  # how it was trained, for the record

    @property
    def columns(self) -> list[str]:
        """The columns that new rows need."""
        names = [each.column for each in self.inputs]
        if self.clock:
            names = [*filter(None, [self.clock.column]), *self.targets, *names]
        return list(dict.fromkeys(names))

    def predict(self, data: Source, **reading: Any) -> pd.DataFrame:
        """The rows of `data`, each with a `warning` (empty if all is well) and then its `predicted_<target>` columns.

        A row of a time series is predicted from the rows before it, from as few steps back as they allow.
        `attrs["notes"]` says how the file was read.
        """
        table = self._opened(data, reading)
        notes, added = list(table.notes), {}
        if self.clock:
            timeline, merged = self._history(table)
            outputs, warnings, added["steps_ahead"] = self._along(timeline, merged)
            notes += timeline.notes
        else:
            values = {(name, 0): column for name, column in self._values(table).items()}
            outputs, warnings = self._outputs(values)
        for name in (each.column for each in self.inputs if not each.categories):
            if table.frame[name].dtype.kind == "O":
                for row in as_numbers(table.frame[name])[1].nonzero()[0]:
                    warnings[row] = f"{quoted(name)} is not a number"
        added["warning"] = warnings
        added |= {f"predicted_{name}": outputs[:, i] for i, name in enumerate(self.targets)}
        result = pd.concat((table.frame, pd.DataFrame(added)), axis=1)
        # Where a name is taken, as in a file that was predicted before, the old column gives way.
        result.columns = unique_names(result.columns[::-1])[::-1]
        if warned := np.count_nonzero(warnings != ""):
            notes.append(f"{warned:,} of {len(warnings):,} rows have a warning.")
        result.attrs["notes"] = notes
        return result

    def forecast(self, data: Source, **reading: Any) -> pd.DataFrame:
        """The `horizon` steps after the last known target of a time series."""
        if self.clock is None:
            raise ValueError("Only a model of a time series can forecast.")
        return self.forecast_from(*self._history(self._opened(data, reading)))

    def forecast_from(self, timeline: Timeline, merged: Mapping[str, Values]) -> pd.DataFrame:
        last = timeline.last_known([merged[name] for name in self.targets])
        outputs, (warning,) = self._outputs(self._lagged(timeline, merged, np.array([last + 1])))
        if np.isnan(outputs).any():
            ahead = " Add rows past the end, with what is known ahead." * any(i.offset >= 0 for i in self.inputs)
            raise ValueError(f"There is no forecast past the end: {warning}.{ahead}")
        steps = {timeline.clock.column or "row": timeline.after(last, self.horizon)}
        steps["steps_ahead"] = range(1, self.horizon + 1)
        predicted = zip(self.targets, outputs.reshape(-1, self.horizon), strict=True)
        return pd.DataFrame(steps | {"warning": warning} | {f"predicted_{name}": values for name, values in predicted})

    def _opened(self, data: Source, reading: dict[str, Any]) -> Table:
        labels = {each.column: each.categories for each in self.inputs if each.categories}
        return with_known_labels(self._matched(open_table(data, **reading)), labels)

    def _matched(self, table: Table) -> Table:
        """Columns match by name. Only when neither file has a header do they match by place."""
        frame = table.frame
        made_up = any(name not in frame or name.startswith("column_") for name in self.columns)
        if self.unnamed_columns and not table.has_header and made_up:
            layouts = [self.unnamed_columns, [n for n in self.unnamed_columns if n not in self.targets or self.clock]]
            names = next((names for names in layouts if len(names) == frame.shape[1]), None)
            if names is None:
                raise ValueError(
                    f"With no header, the file needs the training file's {len(layouts[0])} columns, in order "
                    f"({len(layouts[1])} without the target). It has {frame.shape[1]}."
                )
            return replace(table, frame=frame.set_axis(names, axis=1))
        if missing := [name for name in self.columns if name not in frame]:
            why = "" if table.has_header else " The file seems to have no header row."
            wanted = set(map(_loosely, missing))
            if alike := [name for name in frame if _loosely(name) in wanted]:
                why = f" Capitals, spaces and full-width signs count, so rename {listed(map(quoted, alike))}."
            raise ValueError(f"The model needs columns that are missing: {listed(map(quoted, missing), 12)}.{why}")
        return table

    def _values(self, table: Table) -> dict[str, Values]:
        labelled = {each.column for each in self.inputs if each.categories}
        return {
            name: as_labels(table.frame[name]) if name in labelled else as_numbers(table.frame[name])[0]
            for name in self.columns
        }

    def _history(self, table: Table) -> tuple[Timeline, dict[str, Values]]:
        assert self.clock
        timeline = Timeline(table, self.clock.column, self.clock)
        return timeline, {name: timeline.merged(values) for name, values in self._values(table).items()}

    def _lagged(self, timeline: Timeline, merged: Mapping[str, Values], slots: Any) -> dict[Key, Values]:
        return {each.key: timeline.at(merged[each.column], slots + each.offset) for each in self.inputs}

    def _along(self, timeline: Timeline, merged: Mapping[str, Values]) -> tuple[Any, Any, Any]:
        outputs, warnings = self._outputs(self._lagged(timeline, merged, timeline.slots))
        outputs = outputs[:, :: self.horizon]
        ahead = np.where(np.isnan(outputs[:, 0]), np.nan, 1)
        for step in range(1, self.horizon):
            rows = np.isnan(ahead).nonzero()[0]
            further, remarks = self._outputs(self._lagged(timeline, merged, timeline.slots[rows] - step))
            done = ~np.isnan(further[:, 0])
            rows = rows[done]
            outputs[rows], warnings[rows], ahead[rows] = further[done, step :: self.horizon], remarks[done], step + 1
        return outputs, warnings, ahead

    def _outputs(self, values: Mapping[Key, Values]) -> tuple[Any, Any]:
        """Each row's outputs, missing where an input is; and its warning, about the first input that deserves one."""
        rows = len(values[self.inputs[0].key])
        warnings, complete = np.full(rows, "", dtype=object), np.ones(rows, dtype=bool)
        for each in reversed(self.inputs):
            what = "has a category that training did not" if each.categories else "is far outside the training range"
            warnings[each.unfamiliar(values[each.key])] = f"{quoted(each.column)} {what}"
        for each in reversed(self.inputs):
            known = present(values[each.key])
            when = f" at lag {-each.offset}" * (each.offset < 0)
            warnings[~known], complete = f"{quoted(each.column)} is missing{when}", complete & known
        predicted = decided(self.network.predict(encode(self.inputs, values, complete)), self.classes)
        outputs = np.full((rows, predicted.shape[1]), None if self.classes else np.nan)
        outputs[complete] = predicted
        return outputs, warnings


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def decided(outputs: Any, classes: tuple[str, ...]) -> Values:
    """A classifier's answer is the class of its largest output. Other outputs are their own answers."""
    return np.array(classes, dtype=object)[outputs.argmax(axis=1), None] if classes else outputs
