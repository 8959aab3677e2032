"""Lessons: two settings that differ in one thing, and what many seeds say about them. Their text is in lessons.toml."""

import tomllib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from swarmlab.data.dataset import Dataset
from swarmlab.data.splits import holdout
from swarmlab.data.task import Task
from swarmlab.landscapes import Landscape, landscape
from swarmlab.networks.settings import BP, WNN
from swarmlab.progress import Progress, part, silent
from swarmlab.search import AFSA, BAS, METHODS, Method
from swarmlab.search.afsa import FALL_BACK, FORAGE, FishMove
from swarmlab.search.box import Array
from swarmlab.settings import as_text
from swarmlab.studies.metrics import loss
from swarmlab.studies.recipe import Material, Recipe
from swarmlab.studies.training import load_dataset

_SEARCHES: dict[str, type[Method]] = {"Beetle": BAS, "Fish": AFSA}
_NETWORKS = {"BP network": BP, "Wavelet network": WNN}
YES_OR_NO = ("found the minimum", "diverged")  # counted; every other measure is given by its median


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    claim: str  # what the sources say
    finding: str  # what happens
    page: str
    common: dict[str, Any]
    sides: list[dict[str, Any]]
    shows: dict[str, str]
    seed: int = 0  # one whose single run shows the usual outcome

    @property
    def labels(self) -> list[str]:
        return [", ".join(f"{name} = {as_text(value)}" for name, value in side.items()) for side in self.sides]

    @property
    def is_search(self) -> bool:
        return self.page in _SEARCHES

    def link(self, side: int) -> dict[str, str]:
        return {name: as_text(value) for name, value in (self.common | self.sides[side]).items()}

    def search(self, side: int) -> tuple[Landscape, Method]:
        texts = self.link(side)
        return landscape(texts.pop("landscape")), _SEARCHES[self.page]().with_text(texts)

    def network(self, side: int) -> tuple[Dataset, Recipe]:
        texts = self.link(side)
        task = {name: spec.parse(name, texts.pop(name)) for name, spec in Task.specs().items() if name in texts}
        data, search = load_dataset(texts.pop("sample"), **task), texts.pop("search")
        return data, Recipe(_NETWORKS[self.page]().with_text(texts), None if search == "none" else METHODS[search]())

    def evidence(self, seeds: range, progress: Progress = silent) -> dict[str, Array]:
        """For each measure that the lesson shows, its values: (sides, seeds)."""
        rows: list[dict[str, Any]] = []
        for side in (0, 1):
            measure = (
                partial(_measure_search, *self.search(side))
                if self.is_search
                else partial(_measure_fit, *self.network(side))
            )
            for seed in seeds:
                done = len(rows) / (2 * len(seeds))
                rows.append(measure(seed, part(progress, done, done, "running many seeds")))
        return {name: np.reshape([row[name] for row in rows], (2, -1)).astype(float) for name in self.shows}


def _measure_search(land: Any, method: Any, seed: int, progress: Progress) -> dict[str, Any]:
    trace = land.search(method, seed, progress).trace
    gaps = land.gaps(trace.best, land.best)
    found = gaps <= land.tolerance
    measures = {
        "final gap": gaps[-1],
        "gap after 5 iterations": gaps[5],
        "found the minimum": found[-1],
        "iterations to find it": found.argmax() if found[-1] else np.inf,
        "evaluations": trace.nfev[-1],
        "final spread": np.sqrt(trace.positions[-1].var(axis=0).sum()),
    }
    if moves := [move for move in trace.moves if isinstance(move, FishMove)]:
        behaviour = np.array([move.behaviour for move in moves])
        measures["share following or swarming"] = np.mean(behaviour < FORAGE)
        measures["share giving up"] = np.mean(behaviour == FALL_BACK)
        measures["neighbours at the end"] = moves[-1].seen.mean()
    return measures


def _measure_fit(data: Any, recipe: Any, seed: int, progress: Progress) -> dict[str, Any]:
    material = Material(data, holdout(data, seed))
    fit = material.fit(recipe, seed, progress)
    network = fit.network
    train, test = (
        loss(data, *pair) for pair in zip(material.split, material.predictions(network.predict), strict=True)
    )
    sums = network.input_scaling.apply(material.X_train) @ network.weights[0].T + network.biases[0]
    saturated = np.mean(np.abs(sums) > 3)  # there the slope of tanh is below 0.01
    return {"training RMSE": train, "test RMSE": test, "diverged": fit.diverged, "share of nodes saturated": saturated}


LESSONS = {
    name: Lesson(**fields)
    for name, fields in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
