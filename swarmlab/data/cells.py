"""A column as the arrays that models use: floats with NaN for missing, or labels with "" for missing."""

from typing import Any

import numpy as np
import pandas as pd

Values = Any  # a NumPy array of floats, or of str objects


def is_labels(values: Values) -> bool:
    return bool(values.dtype == object)


def present(values: Values) -> Any:
    return values != "" if is_labels(values) else ~np.isnan(values)


def taken(values: Values, rows: Any) -> Values:
    """The values at `rows`, where −1 gives a missing one."""
    return np.append(values, "" if is_labels(values) else np.nan)[rows]


def as_label(value: object) -> str:
    """The number 1 gives the same label whether it was read as a number or as text."""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def as_labels(column: pd.Series) -> Values:
    codes, distinct = pd.factorize(column)
    return np.array([*map(as_label, distinct), ""], dtype=object)[codes]


def as_numbers(column: pd.Series) -> tuple[Values, Any]:
    """The numbers, and which cells held something else. A date counts as its days since 1970."""
    if column.dtype.kind == "M":
        numbers = ((column.dt.tz_localize(None) - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy(float)
    elif column.dtype.kind in "fiub":
        numbers = column.to_numpy(float, na_value=np.nan)
    else:
        labels = as_labels(column)
        readable = pd.to_numeric(pd.Series(labels), errors="coerce").abs().lt(1e300).to_numpy()
        numbers = np.where(readable, labels, np.nan).astype(float)  # NumPy reads every digit; pandas may round the last
        return numbers, ~readable & present(labels)
    stray = np.abs(numbers) >= 1e300
    return (np.where(stray, np.nan, numbers) if stray.any() else numbers), stray
