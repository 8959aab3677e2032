"""Whether the search helps each network on each sample; or, given "attempts", whether it can be made to."""

import sys
from dataclasses import replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from report import table

from swarmlab import AFSA, BAS, BP, WNN, minimize
from swarmlab.data.dataset import Dataset
from swarmlab.data.samples import SAMPLES
from swarmlab.data.splits import Split, folds
from swarmlab.networks.settings import NETWORKS
from swarmlab.progress import silent
from swarmlab.studies.network_studies import FitTrial, does_search_help, repeated_splits
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.study import Runner
from swarmlab.studies.training import load_dataset

FIRST_SEED = 8000  # no default was chosen on these splits
DESCENT: dict[str, Any] = {"trainer": "gd", "weight_decay": 0}
BY_THE_BEETLE = None  # in place of a recipe: the beetle chooses the hidden size and the weight decay
ATTEMPTS = {  # each is compared with its network alone, with the same trainer
    "BP, BAS": (BP(), Recipe(BP(), BAS())),
    "BP, BAS for 1,000 iterations": (BP(), Recipe(BP(), BAS(iterations=1000))),
    "BP, BAS in a box 3 times as wide": (BP(), Recipe(BP(search_range=3), BAS())),
    "BP, BAS judged after 5 epochs of training": (BP(), Recipe(BP(fitness="trained"), BAS(iterations=30))),
    "BP, BAS chooses the size and the decay": (BP(), BY_THE_BEETLE),
    "WNN, AFSA": (WNN(), Recipe(WNN(), AFSA())),
    "WNN, AFSA for 150 iterations": (WNN(), Recipe(WNN(), AFSA(iterations=150))),
    "gradient descent: BP, BAS": (BP(**DESCENT), Recipe(BP(**DESCENT), BAS())),
    "gradient descent: BP, one random candidate": (BP(**DESCENT), Recipe(BP(**DESCENT), BAS(iterations=0))),
    "gradient descent: WNN, AFSA": (WNN(**DESCENT), Recipe(WNN(**DESCENT), AFSA())),
}


def on_a_sample(sample: str, network: str) -> list[Any]:
    study = does_search_help(load_dataset(sample), Recipe(NETWORKS[network](), None), 15, FIRST_SEED, Runner(-1))
    summary = study.summary()[:5]
    marks = np.select([summary["95% to"] < 0, summary["95% from"] > 0], [" ▼", " ▲"], "")
    own = summary["seconds a fit"][1 if network == "bp" else 2]
    means = (f"{mean:.3g}{mark}" for mean, mark in zip(summary["mean"], marks, strict=True))
    return [sample, network.upper(), *means, f"{summary['seconds a fit'][3] / own:.1f}"]


def chosen_by_the_beetle(data: Dataset, split: Split, seed: int) -> Recipe:
    """31 evaluations, each a training that is scored on the last of four folds of the training rows."""
    inner = folds(data, split.train, 4, seed)[-1]

    def recipe(point: Any) -> Recipe:
        return Recipe(replace(BP(), hidden=round(point[0]), weight_decay=10 ** point[1]), None)

    best = minimize(lambda point: error(data, recipe(point), inner, seed), [(1, 20), (-7, 0)], BAS(iterations=10), seed)
    return recipe(best.x)


def error(data: Dataset, recipe: Recipe | None, split: Split, seed: int) -> float:
    recipe = recipe or chosen_by_the_beetle(data, split, seed)
    return FitTrial(data, "", recipe, split, seed).run(silent)["test_loss"]


def attempts() -> None:
    datasets = {sample: data for sample in SAMPLES if not (data := load_dataset(sample)).classifies}
    cases = [
        (data, split, FIRST_SEED + i)
        for data in datasets.values()
        for i, split in enumerate(repeated_splits(data, 8, FIRST_SEED))
    ]
    errors: dict[Recipe | None, Any] = {}

    def logs(recipe: Recipe | None) -> Any:
        if recipe not in errors:
            runs = Parallel(n_jobs=-1)(delayed(error)(data, recipe, split, seed) for data, split, seed in cases)
            errors[recipe] = np.log(runs).reshape(len(datasets), -1).mean(axis=1)
        return errors[recipe]

    ratios = ((name, logs(recipe) - logs(Recipe(alone, None))) for name, (alone, recipe) in ATTEMPTS.items())
    rows = ([name, *(f"{ratio:.2f}" for ratio in np.exp([*each, each.mean()]))] for name, each in ratios)
    table(["test RMSE over that of the network alone", *datasets, "all"], rows)


if __name__ == "__main__":
    if sys.argv[1:] == ["attempts"]:
        attempts()
    else:
        header = ["sample", "network", "alone", "BAS", "AFSA", "restarts", "ridge", "restarts' time ÷ search's"]
        table(header, (on_a_sample(sample, network) for sample in SAMPLES for network in NETWORKS))
