"""Studies of networks on a table: whether the search helps, and a sweep of their settings."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from swarmlab.data.dataset import Dataset
from swarmlab.data.splits import Split, folds, holdout, split_kind
from swarmlab.progress import Progress
from swarmlab.search import AFSA, BAS
from swarmlab.search.box import Array
from swarmlab.settings import Spec
from swarmlab.studies.metrics import loss, loss_name
from swarmlab.studies.recipe import Material, Recipe
from swarmlab.studies.statistics import paired_interval
from swarmlab.studies.study import Runner
from swarmlab.studies.sweeps import Grid, Sweep, varied
from swarmlab.studies.training import RIDGE, baseline_predictions
from swarmlab.studies.trials import Row

REPEATS = Spec(
    int, "Splits", "How many times the rows are split, and everything trained.", low=2, high=1000, slider=(2, 100)
)


@dataclass(frozen=True)
class FitTrial:
    data: Dataset
    label: str
    recipe: Recipe | None  # None for the baseline that `label` names
    split: Split
    seed: int

    def key(self) -> Row:
        rows = hashlib.sha256(self.data.digest.encode() + b"|".join(part.tobytes() for part in self.split)).hexdigest()
        settings = self.recipe.code if self.recipe else ""
        return {"method": self.label, "seed": self.seed, "settings": settings, "data_and_split": f"sha256:{rows[:12]}"}

    def run(self, progress: Progress) -> Row:
        began, material = time.perf_counter(), Material(self.data, self.split)
        if self.recipe:
            predictions = material.predictions(material.fit(self.recipe, self.seed, progress).network.predict)
        else:
            predictions = baseline_predictions(material)[self.label]
        train, test = (loss(self.data, *pair) for pair in zip(self.split, predictions, strict=True))
        return {"training_loss": train, "test_loss": test, "seconds": round(time.perf_counter() - began, 4)}

    def seconds(self) -> float:
        return self.recipe.seconds(self.data) if self.recipe else 0.01


@dataclass(frozen=True)
class SearchStudy:
    measure: str
    runs: pd.DataFrame
    reference: str  # the network without a search
    searched: list[str]
    overlap: float  # test rows over training rows where the splits differ, else 0

    def losses(self) -> dict[str, Array]:
        return {label: values.to_numpy() for label, values in self.runs.groupby("method", sort=False)["test_loss"]}

    def summary(self) -> pd.DataFrame:
        """A difference is the mean, split by split, over the network alone: below zero is better."""
        losses, rows = self.losses(), []
        for label, values in losses.items():
            interval = paired_interval(values - losses[self.reference], self.overlap)
            rows.append(
                [
                    label,
                    np.median(values),
                    values.mean(),
                    *interval,
                    self.runs["seconds"][self.runs["method"] == label].median(),
                ]
            )
        names = [f"median {self.measure}", "mean", "difference", "95% from", "95% to", "seconds a fit"]
        return pd.DataFrame(rows, columns=["method", *names])

    def verdict(self) -> str:
        table, sentences = self.summary().set_index("method"), []
        for label in self.searched:
            mean, low, high = table.loc[label, ["difference", "95% from", "95% to"]]
            finding = "does better than" if high < 0 else "does worse than" if low > 0 else "cannot be told from"
            sentences.append(
                f"{label} {finding} {self.reference} "
                f"(difference in {self.measure} {mean:+.2g}, 95% interval {low:+.2g} to {high:+.2g})."
            )
        return " ".join([*sentences, f"The lowest mean {self.measure} is that of {table['mean'].idxmin()}."])


def contenders(data: Dataset, recipe: Recipe) -> list[Recipe]:
    """The network alone, with each search, and with as many restarts as cost what its own search does.

    The count comes from the cost model, not from a clock, so that a study gives the same results on any machine.
    """
    alone = recipe.alone
    searched = [replace(alone, search=recipe.search if type(recipe.search) is kind else kind()) for kind in (BAS, AFSA)]
    own = recipe if recipe.search else searched[recipe.network.default_search == "afsa"]
    return [alone, *searched, replace(alone, restarts=max(round(own.seconds(data) / alone.seconds(data)), 2))]


def repeated_splits(data: Dataset, repeats: int, seed: int = 0) -> list[Split]:
    """Random splits; blocks moving forward through a time series; or the one fixed split, where only seeds differ."""
    if data.history and split_kind(data) != "given":
        return folds(data, np.arange(len(data)), repeats, seed)
    return [holdout(data, seed + i) for i in range(repeats)]


def race_recipes(
    data: Dataset, recipes: Mapping[str, Recipe | None], made: list[Split], seed: int, runner: Runner
) -> pd.DataFrame:
    """Split i is trained with the seed `seed` + i."""
    return runner(
        [
            FitTrial(data, label, each, split, seed + i)
            for i, split in enumerate(made)
            for label, each in recipes.items()
        ]
    )


def does_search_help(
    data: Dataset, recipe: Recipe, repeats: int = 10, seed: int = 0, runner: Runner | None = None
) -> SearchStudy:
    made, networks = repeated_splits(data, REPEATS.check("splits", repeats), seed), contenders(data, recipe)
    baselines = baseline_predictions(Material(data, made[0])) if data.history else [RIDGE]
    runs = race_recipes(
        data, {each.label: each for each in networks} | dict.fromkeys(baselines), made, seed, runner or Runner()
    )
    overlap = 0 if np.array_equal(made[0].test, made[1].test) else np.mean([len(s.test) / len(s.train) for s in made])
    return SearchStudy(
        f"test {loss_name(data)}", runs, networks[0].label, [each.label for each in networks[1:3]], float(overlap)
    )


def sweep_network(data: Dataset, recipe: Recipe, grid: Grid, seed: int = 0, runner: Runner | None = None) -> Sweep:
    """Each cell is scored by cross-validation within the training rows. Only the winner sees the test rows."""
    runner, outer = runner or Runner(), holdout(data, seed)
    recipes = {
        label: replace(recipe, network=each) for label, each in varied(recipe.network, grid, data.task.folds).items()
    }
    runs = race_recipes(data, recipes, folds(data, outer.train, data.task.folds, seed), seed, runner)
    scores = runs.groupby("method", sort=False)["test_loss"].mean()
    final = race_recipes(data, {f"winner: {scores.idxmin()}": recipes[scores.idxmin()]}, [outer], seed, runner)
    return Sweep(
        grid, f"cross-validated {loss_name(data)}", scores.to_numpy(), float(final["test_loss"].iloc[0]),
        f"the {len(outer.test):,} test rows, which played no part in the choice",
        pd.concat((runs, final), ignore_index=True),
    )  # fmt: skip
