"""A trained model with its errors beside the baselines', as tables and in words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from swarmlab.data.cells import Values
from swarmlab.data.reading.table import listed, quoted
from swarmlab.data.splits import Split
from swarmlab.networks.fitting import Fit
from swarmlab.networks.model import Model
from swarmlab.studies.metrics import measure, rms
from swarmlab.studies.playback import Playback
from swarmlab.studies.recipe import Recipe

PARTS = ("training", "test")


@dataclass(frozen=True)
class Fold:
    split: Split
    predictions: dict[str, tuple[Values, Values]]  # by contender: for the training rows, and for the test rows


@dataclass(frozen=True)
class Rival:
    """Another network, trained on the same folds."""

    label: str
    predictions: list[tuple[Values, Values]]  # for each fold
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Assessment:
    model: Model  # trained on the training rows; after cross-validation, on all rows
    recipe: Recipe
    seed: int
    fit: Fit
    folds: list[Fold]
    baselines: tuple[str, ...]  # the contenders that are not networks
    outputs: Values  # (rows, outputs), the actual values
    places: Any  # (rows,) row numbers or times
    splitting: str  # in words
    notes: list[str]
    playback: Playback
    only_input: Values | None  # (rows,) where there is just one, and it is a number
    forecast: pd.DataFrame | None
    recent: tuple[Any, dict[str, Values]]  # the times and the targets that lead up to the forecast

    def __repr__(self) -> str:
        return "\n".join([self.heading, self.summary().to_string(index=False), *self.verdict])

    def beside(self, rival: Rival) -> "Assessment":
        own = self.recipe.label
        folds = [
            Fold(fold.split, {own: fold.predictions[own], rival.label: predictions} | fold.predictions)
            for fold, predictions in zip(self.folds, rival.predictions, strict=True)
        ]
        return replace(self, folds=folds, notes=self.notes + rival.notes)

    @property
    def networks(self) -> list[str]:
        return [name for name in self.contenders if name not in self.baselines]

    @property
    def heading(self) -> str:
        once = "One split and one seed" if len(self.folds) == 1 else "One seed"
        targets = listed(map(quoted, self.model.targets))
        return f"{self.recipe.label} for {targets}, {self.splitting}. {once} ({self.seed})."

    @property
    def contenders(self) -> list[str]:
        return list(self.folds[0].predictions)

    @property
    def place_label(self) -> str:
        return (self.model.clock and self.model.clock.column) or "row"

    def columns_of(self, target: str) -> slice:
        first = self.model.targets.index(target) * self.model.horizon
        return slice(first, first + self.model.horizon)

    def tested(self, contender: str) -> tuple[Any, Values]:
        """The rows that were tested, rising, and what `contender` predicted for them without having seen them."""
        rows = np.concatenate([fold.split.test for fold in self.folds])
        order = np.argsort(rows)
        return rows[order], np.concatenate([fold.predictions[contender][1] for fold in self.folds])[order]

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """One row for each target, model, part of the rows, and fold."""
        return pd.DataFrame(
            {"target": target, "model": name, "rows": part, "fold": number}
            | measure(
                self.outputs[fold.split[i], self.columns_of(target)],
                fold.predictions[name][i][:, self.columns_of(target)],
            )
            for target in self.model.targets
            for i, part in reversed(list(enumerate(PARTS)))
            for name in self.contenders
            for number, fold in enumerate(self.folds, 1)
        )

    def summary(self) -> pd.DataFrame:
        """The metrics as text; over several folds, their mean ± standard deviation."""

        def text(values: pd.Series) -> str:
            spread = f" ± {values.std():.2g}" if values.count() > 1 else ""
            return f"{values.mean():.4g}{spread}" if values.count() else "–"

        table = (
            self.metrics.drop(columns="fold").groupby(["target", "model", "rows"], sort=False).agg(text).reset_index()
        )
        return table if len(self.model.targets) > 1 else table.drop(columns="target")

    def by_step(self, target: str) -> pd.DataFrame:
        """The test RMSE at each step ahead."""
        errors = {}
        for name in self.contenders:
            rows, predicted = self.tested(name)
            errors[name] = [rms(step) for step in (predicted - self.outputs[rows])[:, self.columns_of(target)].T]
        return pd.DataFrame({"steps ahead": range(1, self.model.horizon + 1)} | errors)

    def confusion(self) -> pd.DataFrame:
        """Test rows by actual class (rows) and predicted class (columns)."""
        rows, predicted = self.tested(self.recipe.label)
        classes = sorted(set(self.outputs[:, 0]))
        counts = pd.crosstab(self.outputs[rows, 0], predicted[:, 0]).reindex(
            index=classes, columns=classes, fill_value=0
        )
        return counts.rename_axis(index="actual", columns="predicted")

    def predictions(self) -> pd.DataFrame:
        """Each row's actual and predicted values. After cross-validation, each comes from the fold that tested it."""
        rows, predicted = self.tested(self.recipe.label)
        parts = np.full(len(rows), "test", dtype=object)
        if len(self.folds) == 1:
            (fold,) = self.folds
            rows, parts = np.append(fold.split.train, rows), np.append(["training"] * len(fold.split.train), parts)
            predicted = np.concatenate((fold.predictions[self.recipe.label][0], predicted))
        columns = [pd.Series(self.places[rows], name=self.place_label), pd.Series(parts, name="used_for")]
        for i in range(self.outputs.shape[1]):
            target, step = divmod(i, self.model.horizon)
            name = self.model.targets[target] + f"_step_{step + 1}" * (self.model.horizon > 1)
            columns += [
                pd.Series(self.outputs[rows, i], name=name),
                pd.Series(predicted[:, i], name=f"predicted_{name}"),
            ]
        return pd.concat(columns, axis=1).iloc[np.argsort(rows)].reset_index(drop=True)

    @cached_property
    def verdict(self) -> list[str]:
        means = self.metrics.groupby(["target", "rows", "model"], sort=False).mean()
        sentences = []
        for target in self.model.targets:
            prefix = f"{quoted(target)}: " * (len(self.model.targets) > 1)
            train, test = (means.xs(target).xs(part) for part in PARTS)
            sentences += [prefix + sentence for sentence in self._judge(train, test)]
        return sentences

    def _judge(self, train: pd.DataFrame, test: pd.DataFrame) -> list[str]:
        own, name = self.recipe.label, "accuracy" if self.model.classes else "RMSE"
        losses = 1 - test[name] if self.model.classes else test[name]

        def against(other: str) -> str:
            return f"test {name} {test[name][own]:.3g} against {test[name][other]:.3g}"

        rival = losses[list(self.baselines)].idxmin()
        beats = losses[own] < 0.98 * losses[rival]
        sentences = [f"The network {'beats' if beats else 'does no better than'} {rival} here: {against(rival)}."]
        for alone in self.networks[1:]:
            effect = (
                "helped"
                if losses[own] < 0.95 * losses[alone]
                else "hurt"
                if losses[alone] < 0.95 * losses[own]
                else "made little difference"
            )
            sentences.append(f"In this run the search {effect}: {against(alone)} without it.")
        quality = "accuracy" if self.model.classes else "R²"
        if train[quality][own] - test[quality][own] > 0.08 and (
            self.model.classes or test[name][own] > 1.7 * train[name][own]
        ):
            sentences.append(
                f"It overfits: {name} {train[name][own]:.3g} in training, {test[name][own]:.3g} on new rows. "
                "Try fewer nodes, more weight decay or more rows."
            )
        return sentences
