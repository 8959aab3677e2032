"""From a table to an assessed model. The dashboard, the command line and `swarmlab.fit` all come through here."""

from dataclasses import replace
from typing import Any

import numpy as np

from swarmlab.data.dataset import Dataset, prepare
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.sources import Source, open_table, usual_task, with_test_file
from swarmlab.data.splits import Split, describe, split_kind, splits
from swarmlab.data.task import Task
from swarmlab.networks.fitting import Fit
from swarmlab.networks.model import Model
from swarmlab.networks.settings import NETWORKS, NetworkSettings
from swarmlab.progress import Progress, part, silent
from swarmlab.search import Method, method_named, name_of
from swarmlab.settings import SEED
from swarmlab.studies.assessment import Assessment, Fold, Rival
from swarmlab.studies.baselines import naive_forecasts, ridge
from swarmlab.studies.metrics import loss
from swarmlab.studies.playback import play_back
from swarmlab.studies.recipe import Material, Recipe

RIDGE = "ridge regression"


def fit(
    data: Source,
    network: NetworkSettings | str = "bp",
    search: Method | str | None = "default",
    seed: int = 0,
    *,
    test: Source | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Assessment:
    """Train on a file, a DataFrame or a sample, and test beside the baselines.

    `options` are the fields of `Task` (targets, inputs, split, lags, …) and the options of `read_table`.
    """
    if not isinstance(network, NetworkSettings):
        if network not in NETWORKS:
            raise ValueError(f'network must be "bp", "wnn", BP(…) or WNN(…), not {network!r:.40}.')
        network = NETWORKS[network]()
    method = None if search is None else method_named(network.default_search if search == "default" else search)
    return assess(load_dataset(data, test, **options), Recipe(network, method), seed, progress)


def load_dataset(data: Source, test: Source | None = None, **options: Any) -> Dataset:
    reading = {
        name: options.pop(name) for name in ("sheet", "variables", "encoding", "header", "decimal") if name in options
    }
    if unknown := options.keys() - vars(Task()).keys():
        raise ValueError(f"There is no option {listed(sorted(unknown))}. There are {', '.join(vars(Task()))}.")
    task, table = replace(usual_task(data), **options), open_table(data, **reading)
    return prepare(table if test is None else with_test_file(table, open_table(test, **reading)), task)


def assessment_seconds(data: Dataset, recipe: Recipe, whole: bool = True) -> float:
    """Of `assess`; or, if not `whole`, of `assess_one`."""
    each = recipe.seconds(data) + (recipe.alone.seconds(data) if whole and recipe.search else 0)
    return each * (data.task.folds + 1 if split_kind(data) == "kfold" else 1)


def assess(data: Dataset, recipe: Recipe, seed: int, progress: Progress = silent) -> Assessment:
    """The recipe beside the baselines and, if it has a search, beside the same network without one."""
    if not recipe.search:
        return assess_one(data, recipe, seed, progress)
    own = recipe.seconds(data)
    share = own / (own + recipe.alone.seconds(data))
    result = assess_one(data, recipe, seed, part(progress, 0, share))
    return result.beside(train_alone(data, recipe, seed, part(progress, share, 1)))


def train_alone(data: Dataset, recipe: Recipe, seed: int, progress: Progress = silent) -> Rival:
    """The recipe's network without a search, on the splits of this seed."""
    made, predictions, notes = splits(data, seed), [], []
    for i, split in enumerate(made):
        material = Material(data, split)
        fitted = material.fit(recipe.alone, seed, part(progress, i / len(made), (i + 1) / len(made)))
        predictions.append(material.predictions(fitted.network.predict))
        notes += [f"Without the search: {note}" for note in fitted.notes[:1] if fitted.diverged]
    return Rival(recipe.alone.label, predictions, notes[:1])


def assess_one(data: Dataset, recipe: Recipe, seed: int, progress: Progress = silent) -> Assessment:
    """The recipe beside the baselines."""
    made = splits(data, SEED.check("seed", seed))
    crossed = len(made) > 1
    fits = len(made) + crossed
    stages = (part(progress, i / fits, (i + 1) / fits) for i in range(fits))
    folds, remarks = [], []
    for split in made:
        material = Material(data, split)
        fitted = material.fit(recipe, seed, next(stages), record=not crossed)
        predictions = {recipe.label: material.predictions(fitted.network.predict)}
        folds.append(Fold(split, predictions | baseline_predictions(material)))
        remarks += fitted.notes
    if crossed:
        material = Material(data, Split(np.arange(len(data)), np.arange(0)))
        fitted = material.fit(recipe, seed, next(stages), record=True)
        remarks = ["The model to save was then trained on all the rows.", *fitted.notes, *remarks[:1]]
    _keep_the_best_naive_forecast(data, folds)
    model, forecast = _model(material, fitted, recipe, seed), None
    if data.history:
        try:
            forecast = model.forecast_from(data.history.timeline, data.history.columns)
        except ValueError as error:
            remarks.append(str(error))
    return Assessment(
        model, recipe, seed, replace(fitted, frames=[]), folds, tuple(folds[0].predictions)[1:],
        data.outputs, data.places, describe(data, made),
        list(dict.fromkeys([*data.notes, *_split_notes(material), *remarks])), play_back(fitted, material),
        data.inputs[model.inputs[0].key] if material.X_train.shape[1] == 1 and not data.history else None,
        forecast, _recent(data),
    )  # fmt: skip


def baseline_predictions(material: Material) -> dict[str, Any]:
    data, split = material.data, material.split
    naive = naive_forecasts(data, split) if data.history else {}
    linear = material.predictions(ridge(material.X_train, material.Y(split.train)))
    return {RIDGE: linear} | {name: (values[split.train], values[split.test]) for name, values in naive.items()}


def _keep_the_best_naive_forecast(data: Dataset, folds: list[Fold]) -> None:
    """Best on the test rows, which can only make the network's task harder."""
    names = list(folds[0].predictions)
    naive = names[names.index(RIDGE) + 1 :]
    naive.sort(key=lambda name: sum(loss(data, fold.split.test, fold.predictions[name][1]) for fold in folds))
    for fold in folds:
        for name in naive[1:]:
            del fold.predictions[name]


def _split_notes(material: Material) -> list[str]:
    data, notes = material.data, []
    used = {each.column for each in material.inputs}
    if constant := list(dict.fromkeys(name for name, _ in data.inputs if name not in used)):
        notes.append(f"Not used as inputs, being constant in the training rows: {listed(map(quoted, constant))}.")
    if material.classes and (unseen := sorted(set(data.outputs[:, 0]) - set(material.classes))):
        notes.append(f"No training row has the class {listed(map(quoted, unseen))}, so it is never predicted.")
    if data.history and data.task.split == "random":
        notes.append("A time series is tested on its last rows, since random rows would let it train on the future.")
    if not data.history and (repeats := len(data) - data.twins.max() - 1):
        leaked = np.isin(data.twins[material.split.test], data.twins[material.split.train]).sum()
        notes.append(
            f"{leaked:,} test rows repeat a training row, which flatters the test figures."
            if leaked
            else f"{repeats:,} rows repeat an earlier row. Repeats stay on the same side of the split."
        )
    return notes


def _recent(data: Dataset) -> tuple[Any, dict[str, Any]]:
    if not data.history:
        return [], {}
    timeline, last = data.history.timeline, slice(-max(60, 4 * data.task.horizon), None)
    return timeline.times.to_numpy()[timeline.rows[last]], {
        name: data.history.columns[name][last] for name in data.targets
    }


def _model(material: Material, fitted: Fit, recipe: Recipe, seed: int) -> Model:
    data, search = material.data, recipe.search
    settings = {
        "network": {"kind": type(recipe.network).__name__.lower()} | vars(recipe.network),
        "search": search and {"kind": name_of(search)} | vars(search),
        "task": dict(vars(data.task)),
        "seed": seed,
        "training_rows": len(material.split.train),
    }
    clock = data.history.timeline.clock if data.history else None
    return Model(
        fitted.network, material.inputs, data.targets, material.classes, clock, data.task.horizon,
        data.unnamed_columns, settings,
    )  # fmt: skip
