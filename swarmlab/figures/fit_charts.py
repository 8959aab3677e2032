"""The charts of a trained network, by name."""

import numpy as np

from swarmlab.figures.chart import Chart, HeatMap, Series
from swarmlab.studies.assessment import Assessment

Charts = dict[str, Chart | HeatMap]


def fit_charts(result: Assessment, target: str) -> Charts:
    """How well one target is predicted. A time series is shown one step ahead."""
    if result.model.classes:
        counts = result.confusion()
        names = list(counts.index)
        upward = counts.to_numpy()[::-1]  # a chart's first row is its lowest
        return {"confusion": HeatMap("Test rows by class", "predicted", "actual", names, names[::-1], upward)}
    column, own = result.columns_of(target).start, result.recipe.label
    rows, tested = result.tested(own)
    actual, parts = result.outputs[:, column], {"test": (rows, tested[:, column], 1)}
    if len(result.folds) == 1:
        fold = result.folds[0]
        parts = {"training": (fold.split.train, fold.predictions[own][0][:, column], 0)} | parts
    ends, zero = np.array([actual.min(), actual.max()]), np.zeros(2)
    scatter = [Series(name, actual[at], predicted, "points", style) for name, (at, predicted, style) in parts.items()]
    residuals = [Series(each.name, each.y, each.x - each.y, "points", each.style) for each in scatter]
    charts: Charts = {
        "predicted": Chart(
            "Predicted against actual", f"actual {target}", "predicted", [Series("", ends, ends, style=-1), *scatter]
        ),
        "residuals": Chart(
            "Residuals", f"predicted {target}", "actual − predicted", [Series("", ends, zero, style=-1), *residuals]
        ),
    }
    return _along_the_rows(result, target) | charts | _ahead(result, target)


def training_charts(result: Assessment) -> Charts:
    play, fit, charts = result.playback, result.fit, {}
    if fit.search_curve is not None:
        iterations = np.arange(len(fit.search_curve))
        best = [Series("best so far", iterations, fit.search_curve)]
        charts["search"] = Chart("The search's convergence", "iteration", fit.fitness_label, best)
        if fit.node_counts is not None:
            charts["nodes"] = Chart(
                "Nodes of the best candidate", "iteration", "nodes", [Series("nodes", iterations, fit.node_counts)]
            )
    training = ~play.searching
    losses = [Series(g.name, play.indices[training], g.errors[training], style=i) for i, g in enumerate(play.groups)]
    charts["training"] = Chart(
        "Training convergence", "epoch", "RMSE", losses, log_y=all(each.y.min() > 0 for each in losses)
    )
    return dict(charts)


def _along_the_rows(result: Assessment, target: str) -> Charts:
    """The test rows' actual values under each network's, and their errors: by the input if there is only one."""
    column, label = result.columns_of(target).start, result.place_label
    rows = result.tested(result.recipe.label)[0]
    x, order, titles = (
        result.places[rows],
        np.arange(len(rows)),
        ("Test rows: actual and predicted", "Test rows: errors"),
    )
    if result.only_input is not None:
        order = np.argsort(result.only_input[rows])
        x, label = result.only_input[rows][order], result.model.inputs[0].column
        titles = ("Approximation curve, on the test rows", "Error curve, on the test rows")
    elif not result.model.clock:
        x, label = order + 1, "test sample"
    actual = result.outputs[rows[order], column]
    lines = [
        Series(name, x, result.tested(name)[1][order, column], "both" if len(rows) <= 40 else "line", style)
        for style, name in enumerate(result.networks)
    ]
    errors = [Series(line.name, x, actual - line.y, line.kind, line.style) for line in lines]
    return {
        "fit": Chart(titles[0], label, target, [Series("actual", x, actual, "points", 2), *lines]),
        "errors": Chart(
            titles[1], label, "actual − predicted", [Series("", x[[0, -1]], np.zeros(2), style=-1), *errors]
        ),
    }


def _ahead(result: Assessment, target: str) -> Charts:
    charts: Charts = {}
    if result.model.horizon > 1:
        steps = result.by_step(target)
        lines = [Series(name, steps.iloc[:, 0], steps[name], "both", i) for i, name in enumerate(steps.columns[1:])]
        charts["horizon"] = Chart("Test error at each step ahead", "steps ahead", "RMSE", lines)
    if result.forecast is not None:
        times, values = result.recent[0], result.recent[1][target]
        future = Series("forecast", result.forecast.iloc[:, 0], result.forecast[f"predicted_{target}"], "both", 1)
        charts["forecast"] = Chart(
            "Forecast past the end", result.place_label, target, [Series("actual", times, values), future]
        )
    return charts
