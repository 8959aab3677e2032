"""How good predictions are."""

import numpy as np

from swarmlab.data.cells import Values, is_labels
from swarmlab.data.dataset import Dataset


def rms(values: Values) -> float:
    size = np.abs(values).max() or 1.0  # so that squaring can neither overflow nor underflow
    return float(size * np.sqrt(np.mean((values / size) ** 2)))


def measure(actual: Values, predicted: Values) -> dict[str, float]:
    """In the target's units. A figure that is not defined for these rows is NaN."""
    if is_labels(actual):
        return {"accuracy": float(np.mean(actual == predicted))}
    errors = predicted - actual
    rmse, spread = rms(errors), rms(actual - actual.mean()) if np.ptp(actual) else 0.0
    return {
        "RMSE": rmse,
        "MAE": float(np.abs(errors).mean()),
        "R²": 1 - (rmse / spread) ** 2 if spread else np.nan,
        "MAPE %": float(100 * np.abs(errors / actual).mean()) if actual.all() else np.nan,
        "bias": float(errors.mean()),
        "RPD": spread * (actual.size / (actual.size - 1)) ** 0.5 / rmse if spread and rmse else np.nan,
    }


def loss_name(data: Dataset) -> str:
    return "error rate" if data.classifies else "RMSE" if len(data.targets) == 1 else "RMSE in standard deviations"


def loss(data: Dataset, rows: Values, predicted: Values) -> float:
    """One number for all targets, smaller being better."""
    actual = data.outputs[rows]
    if data.classifies:
        return float(np.mean(actual != predicted))
    spreads = [rms(column - column.mean()) or 1 for column in data.outputs.T] if len(data.targets) > 1 else 1
    return rms((predicted - actual) / spreads)
