"""Recognising the labels of a training file in another file."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import pandas as pd

from swarmlab.data.cells import as_label, as_labels
from swarmlab.data.reading import Table
from swarmlab.data.reading.cells import number


def with_known_labels(table: Table, labels: Mapping[str, Collection[str]]) -> Table:
    """Each cell that spells one of its column's `labels` becomes that label.

    A column is read by what most of it holds, so a few rows can read otherwise than the whole file did: alone, "None"
    is a missing value, and "5mg" is the number 5.
    """
    if table.written is None:
        return table
    frame, rows = table.frame.copy(deep=False), len(table.frame)
    for name, known in labels.items():
        start = frame.columns.get_loc(name) * rows
        read = as_labels(frame[name]).tolist()
        pairs = list(zip(table.written[start : start + rows].to_pylist(), read, strict=True))
        meanings = {pair: _meaning(*pair, known) for pair in set(pairs)}
        if any(meant != label for (_, label), meant in meanings.items()):
            frame[name] = pd.Series([meanings[pair] or None for pair in pairs], dtype="str")
    return replace(table, frame=frame)


def _meaning(written: str, read: str, known: Collection[str]) -> str:
    if not written or written in known:
        return written
    if read not in known and (found := number(written)) and (spelled := as_label(found[0])) in known:
        return spelled
    return read
