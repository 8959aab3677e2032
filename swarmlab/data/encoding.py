"""Inputs as the numbers that a network takes, with what the training rows showed of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values, is_labels
from swarmlab.data.dataset import Key
from swarmlab.search.box import Array

FAR = 0.25  # of the training range, beyond either end of it


@dataclass(frozen=True)
class Input:
    column: str
    offset: int  # steps in time from the row
    low: float = 0.0
    high: float = 0.0
    categories: tuple[str, ...] = ()  # each becomes an input of 0 or 1

    @property
    def key(self) -> Key:
        return self.column, self.offset

    def unfamiliar(self, values: Values) -> Any:
        """Which values lie far outside the training rows."""
        if self.categories:
            return ~np.isin(values, self.categories)
        margin = FAR * (self.high - self.low)
        return (values < self.low - margin) | (values > self.high + margin)


def learn_inputs(inputs: Mapping[Key, Values], train: Any) -> tuple[Input, ...]:
    """The inputs that vary in the training rows. The rest could teach the network nothing."""
    learnt = []
    for key, values in inputs.items():
        seen = values[train]
        if is_labels(values):
            learnt.append(Input(*key, categories=tuple(sorted(set(seen)))))
        else:
            learnt.append(Input(*key, float(seen.min()), float(seen.max())))
    if varying := tuple(each for each in learnt if len(each.categories) > 1 or each.low < each.high):
        return varying
    raise ValueError("Every input is constant in the training rows, so there is nothing to learn from.")


def encode(inputs: Sequence[Input], values: Mapping[Key, Values], rows: Any) -> Array:
    """(rows, numbers). A category that training never saw sets none of its column's inputs."""
    parts = (one_hot(values[i.key][rows], i.categories) if i.categories else values[i.key][rows] for i in inputs)
    return np.vstack([part.T for part in parts]).T.copy()


def one_hot(labels: Values, categories: Sequence[str]) -> Array:
    return (pd.Index(categories, dtype=object).get_indexer(labels)[:, None] == np.arange(len(categories))).astype(float)
