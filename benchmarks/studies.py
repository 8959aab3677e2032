"""The speed of studies, through Python and the command line, and of the other commands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from report import seconds, table

import swarmlab
from swarmlab.studies.study import Runner


def command(*words: Any) -> float:
    return seconds(
        partial(subprocess.run, [sys.executable, "-m", "swarmlab", *map(str, words)], check=True, capture_output=True)
    )


def study_speed() -> None:
    land, methods = swarmlab.landscape("rastrigin"), {name: name for name in ("bas", "afsa", "pso")}
    grid = {"step": np.geomspace(0.1, 10, 10).round(3).tolist(), "eta": np.linspace(0.8, 0.99, 10).round(3).tolist()}
    sweeps = [f"--sweep={name}={','.join(map(str, values))}" for name, values in grid.items()]
    studies = {
        "BAS, AFSA and PSO × 30 seeds × 2,000 evaluations": (
            lambda jobs: swarmlab.compare(methods, land, n_jobs=jobs),
            [f"--method={name}" for name in methods],
        ),
        "10 × 10 sweep of BAS × 20 seeds × 100 iterations": (
            lambda jobs: swarmlab.sweep(swarmlab.BAS(), land, grid, runner=Runner(jobs)),
            [*sweeps, "--seeds=20", "--max-evals=301"],
        ),
    }
    rows = []
    for name, (study, words) in studies.items():
        one, two = (seconds(partial(study, jobs)) for jobs in (1, 2))
        rows.append([name, one, two, one / two, command("compare", *words)])
    table(["study", "one core, s", "two cores, s", "ratio", "whole command, s"], rows)


def command_speed() -> None:
    rows = [["--help", command("--help"), ""], ["fit gasoline_nir", command("fit", "gasoline_nir"), ""]]
    with tempfile.TemporaryDirectory() as folder:
        file, model = Path(folder, "t.csv"), Path(folder, "m.json")
        for shape in ((10_000, 20), (100_000, 20), (500, 4000)):
            X = np.random.default_rng(7000).normal(size=shape)
            pd.DataFrame(X).add_prefix("x").assign(y=np.sin(X[:, 0]) + X[:, 1] * X[:, 2]).round(6).to_csv(
                file, index=False
            )
            rows.append(
                [
                    "fit, predict: {:,} × {:,}".format(*shape),
                    command("fit", file, "--out", model),
                    command("predict", model, file),
                ]
            )
    table(["command", "seconds", "seconds to predict"], rows)


if __name__ == "__main__":
    study_speed()
    command_speed()
