"""The simple predictions that a network has to beat."""

from collections.abc import Callable

import numpy as np

from swarmlab.data.dataset import Dataset
from swarmlab.data.splits import Split
from swarmlab.search.box import Array

PENALTIES = np.logspace(-6, 6, 49)


def ridge(X: Array, Y: Array) -> Callable[[Array], Array]:
    """Ridge regression on standardised inputs, with each output's penalty chosen by leave-one-out error.

    It equals scikit-learn's RidgeCV, whose import alone takes longer than most fits.
    """
    x_mean, y_mean, size = X.mean(axis=0), Y.mean(axis=0), np.ptp(X, axis=0)
    spread = ((X - x_mean) / size).std(axis=0) * size
    Z, y_size = (X - x_mean) / spread, np.ptp(Y, axis=0) + (np.ptp(Y, axis=0) == 0)
    centred = (Y - y_mean) / y_size
    wide = Z.shape[1] > len(Z)
    powers, vectors = np.linalg.eigh(Z @ Z.T if wide else Z.T @ Z)
    powers, vectors = (part[..., powers > 1e-13 * powers[-1]] for part in (powers, vectors))
    U = vectors if wide else Z @ vectors / np.sqrt(powers)  # the left singular vectors of Z
    along, squares = U.T @ centred, U * U
    errors = []
    for penalty in PENALTIES:
        kept = powers / (powers + penalty)
        leverage = squares @ kept + 1 / len(Z)
        errors.append((((centred - U @ (kept[:, None] * along)) / (1 - leverage)[:, None]) ** 2).mean(axis=0))
    chosen = PENALTIES[np.argmin(errors, axis=0)]
    weights = Z.T @ (U @ (along / (powers[:, None] + chosen)))
    return lambda new: (new - x_mean) / spread @ weights * y_size + y_mean


def naive_forecasts(data: Dataset, split: Split) -> dict[str, Array]:
    """For every row of a time series: the last value and, given a season, last season and the seasonal mean."""
    assert data.history
    timeline, slots, season = data.history.timeline, data.history.slots, data.task.season
    forecasts: dict[str, list[Array]] = {}
    for target in data.targets:
        values = data.history.columns[target]
        known = ~np.isnan(values)
        last = values[known][np.maximum(np.searchsorted(timeline.filled[known], slots) - 1, 0)]
        if season:
            past = known & (timeline.filled < slots[split.test[0]])
            phase = timeline.filled[past] % season
            with np.errstate(invalid="ignore"):
                means = np.bincount(phase, values[past], season) / np.bincount(phase, minlength=season)
        for step in range(data.task.horizon):
            guesses = {"the last value": last}
            if season:
                guesses["last season"] = timeline.at(values, slots + step % season - season)
                guesses["the seasonal mean"] = means[(slots + step) % season]
            for name, guess in guesses.items():
                forecasts.setdefault(name, []).append(np.where(np.isnan(guess), last, guess))
    return {name: np.column_stack(columns) for name, columns in forecasts.items()}
