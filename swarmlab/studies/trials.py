"""Running many independent trials, on any number of workers, with the same results."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from swarmlab.landscapes import Landscape
from swarmlab.progress import Progress, part, silent
from swarmlab.search import Method
from swarmlab.search.box import Array
from swarmlab.search.run import NothingFound

CHUNK_SECONDS = 0.25  # long enough to outweigh sending a chunk, short enough that little is lost on a stop
START_SECONDS = 2.0
Row = dict[str, Any]


class Trial(Protocol):
    def key(self) -> Row:
        """The columns that define this trial: enough to run it again, alone."""

    def run(self, progress: Progress) -> Row:
        """The columns that it measures."""

    def seconds(self) -> float:
        """A rough cost."""


@dataclass(frozen=True)
class SearchTrial:
    land: Landscape
    label: str
    method: Method
    seed: int
    max_evals: int | None
    curve_at: Array | None = None  # numbers of evaluations at which to keep the best value so far

    def key(self) -> Row:
        settings = {"landscape": self.land.code, "settings": self.method.code, "max_evals": self.max_evals or ""}
        return {"method": self.label, "seed": self.seed} | settings

    def run(self, progress: Progress) -> Row:
        try:
            result = self.land.search(self.method, self.seed, progress, max_evals=self.max_evals, keep_positions=False)
        except NothingFound as nothing:  # one unlucky run is the worst of its study, not the end of it
            fun, best, nfev = self.land.worst, np.array([self.land.worst]), np.array([nothing.nfev])
        else:
            fun, best, nfev = result.fun, result.trace.best, result.trace.nfev
        row: Row = {"fun": fun, "nfev": int(nfev[-1])}
        if self.curve_at is not None:
            row["curve"] = np.append(self.land.worst, best)[np.searchsorted(nfev, self.curve_at, side="right")]
        return row

    def seconds(self) -> float:
        return self.land.seconds(self.method, self.max_evals)


def run_trials(trials: Sequence[Trial], n_jobs: int = 1, progress: Progress = silent) -> Iterator[Row]:
    """One row a trial, in order, as they finish. Every trial has one BLAS thread, however many workers there are.

    `n_jobs` is joblib's, except that 0 takes all cores only if the work outweighs starting them.
    """
    seconds = sum(trial.seconds() for trial in trials)
    n_jobs = n_jobs or (-1 if seconds > START_SECONDS else 1)
    if n_jobs == 1 or not trials:
        yield from _rows(trials, progress)
        return
    from joblib import Parallel, delayed

    size = max(1, math.ceil(len(trials) / max(seconds / CHUNK_SECONDS, 8)))
    chunks = (delayed(_run_chunk)(trials[start : start + size]) for start in range(0, len(trials), size))
    done = 0
    for rows in Parallel(n_jobs, return_as="generator", batch_size=1)(chunks):
        done += len(rows)
        yield from rows
        progress(done / len(trials), f"run {done:,} of {len(trials):,}")


def _run_chunk(trials: Sequence[Trial]) -> list[Row]:
    return list(_rows(trials, silent))


def _rows(trials: Sequence[Trial], progress: Progress) -> Iterator[Row]:
    with threadpool_limits(1):
        for done, trial in enumerate(trials):
            stage = f"run {done + 1:,} of {len(trials):,}"
            yield trial.key() | trial.run(part(progress, done / len(trials), (done + 1) / len(trials), stage))
