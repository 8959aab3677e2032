"""Dividing a dataset into training and test rows. Repeated rows stay together, and time only moves forward."""

from typing import Any, NamedTuple

import numpy as np

from swarmlab.data.dataset import Dataset


class Split(NamedTuple):
    train: Any  # rising row indices
    test: Any


def split_kind(data: Dataset) -> str:
    kind = data.task.split
    if kind == "auto":
        kind = "given" if data.given_test.any() else "random"
    return "last" if kind == "random" and data.history else kind


def splits(data: Dataset, seed: int) -> list[Split]:
    """What the dataset's task asks for: one split, or one for each fold."""
    return (
        folds(data, np.arange(len(data)), data.task.folds, seed)
        if split_kind(data) == "kfold"
        else [holdout(data, seed)]
    )


def holdout(data: Dataset, seed: int) -> Split:
    rows, kind = np.arange(len(data)), split_kind(data)
    wanted = max(round(len(data) * data.task.test_share), 1)
    if kind == "given":
        if not data.given_test.any():
            raise ValueError("This table has no test rows of its own. Add a test file, or choose another split.")
        if data.history and (np.diff(data.given_test.astype(int)) < 0).any():
            raise ValueError("The test rows of a time series must all be later than its training rows.")
        return _split(data, rows, data.given_test)
    if kind == "last" or data.history:
        return _split(data, rows, rows >= len(data) - wanted)
    turn = _turns(data, rows, seed)
    return _split(data, rows, turn <= np.sort(turn)[wanted - 1])


def folds(data: Dataset, rows: Any, count: int, seed: int) -> list[Split]:
    """Cross-validation within `rows`. A time series tests on its second half, in blocks, each trained on its past."""
    if data.history:
        half = len(rows) // 2
        fold = np.floor((np.arange(len(rows)) - half) * count / (len(rows) - half))
    else:
        fold = _turns(data, rows, seed) % count
    if fold.max() < count - 1 or len(set(fold[fold >= 0])) < count:
        raise ValueError(f"{len(rows):,} rows are too few for {count} folds. Use fewer folds.")
    return [_split(data, rows, fold == k) for k in range(count)]


def describe(data: Dataset, made: list[Split]) -> str:
    if len(made) > 1:
        forward = ", moving forward in time" if data.history else ""
        return f"{len(made)}-fold cross-validation on {len(data):,} rows{forward}"
    tested = {"random": "{:,} random rows", "last": "the last {:,}", "given": "the {:,} that the data set aside"}
    return f"trained on {len(made[0].train):,} rows and tested on {tested[split_kind(data)].format(len(made[0].test))}"


def _turns(data: Dataset, rows: Any, seed: int) -> Any:
    """A random order, in which repeated rows share one turn."""
    _, groups = np.unique(data.twins[rows], return_inverse=True)
    return np.random.default_rng(seed).permutation(groups.max() + 1)[groups]


def _split(data: Dataset, rows: Any, tested: Any) -> Split:
    train, test = rows[~tested], rows[tested]
    if data.history:  # no training row may forecast a step that is tested, or any later one
        train = train[data.history.slots[train] + data.task.horizon <= data.history.slots[test[0]]]
    if len(train) < 2:
        raise ValueError(f"Only {len(train)} of {len(rows):,} rows are left for training. Test on fewer rows.")
    return Split(train, test)
