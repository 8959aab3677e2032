"""One run on a landscape, from its settings to everything that can be shown or downloaded of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from swarmlab.figures.scene import Scene, landscape_scene
from swarmlab.figures.wire import pack
from swarmlab.landscapes import Landscape
from swarmlab.progress import Progress, silent
from swarmlab.search import AFSA, Method, Result
from swarmlab.search.afsa import FishMove

if TYPE_CHECKING:
    import pandas as pd

MAP_POINTS = 140_000


@dataclass(frozen=True)
class Playable:
    scene: bytes
    fun: float
    nfev: int


@dataclass(frozen=True)
class Run:
    land: Landscape
    method: Method
    seed: int = 0
    x0: tuple[float, ...] | None = None
    max_evals: int | None = None

    def result(self, progress: Progress = silent) -> Result:
        return self.land.search(self.method, self.seed, progress, x0=self.x0, max_evals=self.max_evals)

    def seconds(self) -> float:
        return self.land.seconds(self.method, self.max_evals) + MAP_POINTS * self.land.seconds_a_point

    def scene(self, result: Result) -> Scene:
        scene = landscape_scene(self.land, {self.method.title: result})
        scene["runs"][0]["settings"] |= {"seed": str(self.seed), "start": ", ".join(map(str, self.x0 or ["random"]))}
        return scene

    def playable(self, click_to_start: bool = False, progress: Progress = silent) -> Playable:
        result = self.result(progress)
        return Playable(pack(self.scene(result) | {"clickToStart": click_to_start}), result.fun, result.nfev)

    def code(self) -> str:
        options = [f"seed={self.seed}"] + [f"x0={list(self.x0 or ())}"] * bool(self.x0)
        options += [f"max_evals={self.max_evals}"] * bool(self.max_evals)
        function = "maximize" if self.land.maximize else "minimize"
        return (
            f"import swarmlab\n\nland = {self.land.code}\nmethod = swarmlab.{self.method.code}\n"
            f"result = swarmlab.{function}(land, land.bounds, method, {', '.join(options)}, vectorized=True)\n"
            "print(result.x, result.fun, result.nfev)\n"
        )

    def table(self, result: Result) -> "pd.DataFrame":
        """One row for each agent in each iteration."""
        import pandas as pd

        trace = result.trace
        assert trace.positions is not None
        frame, agent = np.indices(trace.positions.shape[:2]).reshape(2, -1)
        points = trace.positions.reshape(len(frame), -1)
        columns = {"iteration": frame, "agent": agent + 1} | dict(zip("xy", points.T, strict=False))
        columns |= {"value": self.land(points), "best_so_far": trace.best[frame], "evaluations": trace.nfev[frame]}
        if isinstance(self.method, AFSA) and trace.moves:
            names = np.array(self.method.behaviours)
            chosen = [names[move.behaviour] for move in trace.moves if isinstance(move, FishMove)]
            columns["next_behaviour"] = np.concatenate([*chosen, [""] * self.method.n_fish])
        return pd.DataFrame(columns)


def side_by_side(runs: Mapping[str, Run], by_evaluations: bool, progress: Progress = silent) -> bytes:
    """Runs on one landscape, for the player."""
    results = {label: run.result(progress) for label, run in runs.items()}
    return pack(landscape_scene(next(iter(runs.values())).land, results, by_evaluations=by_evaluations))
