"""Charts of many runs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from swarmlab.figures.chart import Chart, HeatMap, Series
from swarmlab.figures.scene import SMALLEST_GAP
from swarmlab.landscapes import Landscape
from swarmlab.search.box import Array
from swarmlab.settings import as_text
from swarmlab.studies.reliability import Goal, Reliability

if TYPE_CHECKING:
    from swarmlab.studies.comparison import Comparison
    from swarmlab.studies.sweeps import Sweep


def reliability_chart(land: Landscape, found: Reliability) -> Chart:
    curves = {"median": found.curves}
    return _curves(land, found.goal, curves, np.arange(found.curves.shape[1], dtype=float), "iteration")


def convergence_chart(comparison: "Comparison") -> Chart:
    assert comparison.curve_at is not None
    return _curves(comparison.land, comparison.goal, comparison.by_method("curve"), comparison.curve_at, "evaluations")


def outcome_chart(comparison: "Comparison") -> Chart:
    land, goal = comparison.land, comparison.goal
    values = {label: _heights(land, goal, funs) for label, funs in comparison.by_method().items()}
    return boxes("Where each run ended", _y_label(land, goal), values, log=goal.known)


def boxes(title: str, y_label: str, values: Mapping[str, Array], log: bool = False) -> Chart:
    series = [Series(label, [label] * len(y), y, "box", i) for i, (label, y) in enumerate(values.items())]
    return Chart(title, "", y_label, series, log_y=log)


def sweep_chart(sweep: "Sweep") -> Chart | HeatMap:
    title = sweep.measure[0].upper() + sweep.measure[1:]
    (name, values), *second = sweep.grid.items()
    values = [value[0] if isinstance(value, tuple) and len(value) == 1 else value for value in values]
    if second:
        ((other, others),) = second
        scores = sweep.scores.reshape(len(values), -1).T
        return HeatMap(title, name, other, list(map(as_text, values)), list(map(as_text, others)), scores, log=True)
    numeric = all(type(value) in (int, float) for value in values)
    x = list(values) if numeric else list(map(as_text, values))
    scores = np.maximum(sweep.scores, SMALLEST_GAP)
    log_x = numeric and 0 < 50 * min(values) < max(values)
    return Chart(
        title, name, sweep.measure, [Series(sweep.measure, x, scores, "both")], log_x, scores.max() > 30 * scores.min()
    )


def _heights(land: Landscape, goal: Goal, values: Array) -> Array:
    return np.maximum(land.gaps(values, goal.best), SMALLEST_GAP) if goal.known else values


def _y_label(land: Landscape, goal: Goal) -> str:
    return f"gap to the {land.extreme}" if goal.known else "best value"


def _curves(land: Landscape, goal: Goal, curves: Mapping[str, Array], x: Array, x_label: str) -> Chart:
    series = []
    for i, (label, values) in enumerate(curves.items()):
        with np.errstate(invalid="ignore"):  # before a run has seen a finite value
            lower, median, upper = np.quantile(_heights(land, goal, values), (0.25, 0.5, 0.75), axis=0)
        series.append(Series(label, x, median, style=i, band=(lower, upper)))
    return Chart(
        "The median run, and the middle half of the runs", x_label, _y_label(land, goal), series, log_y=goal.known
    )
