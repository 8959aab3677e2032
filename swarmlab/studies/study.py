"""A study's runs as a table, kept in a CSV file as they finish so that an interrupted study can go on."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from swarmlab.data.writing import as_csv, spreadsheet_text
from swarmlab.progress import Progress, silent
from swarmlab.settings import Spec
from swarmlab.studies.trials import Row, Trial, run_trials

MOST_RUNS = 1_000_000
SEEDS = Spec(int, "Seeds", "How many times each is run.", low=1, high=100_000, slider=(2, 200))
BUDGET = Spec(
    int, "Evaluations", "How often each run may evaluate the function.", low=1, slider=(50, 200_000), log=True
)


@dataclass
class Runner:
    """How a study's trials are run. With a `journal`, the runs that this file already holds are not run again."""

    n_jobs: int = 1
    progress: Progress = silent
    journal: Path | None = None
    finished: list[Row] = field(default_factory=list)  # every run so far, for a caller that was interrupted

    def __call__(self, trials: Sequence[Trial]) -> pd.DataFrame:
        keys = [trial.key() for trial in trials]
        rows = self._recall(keys)
        missing = [i for i, row in enumerate(rows) if not row]
        for row, i in zip(run_trials([trials[i] for i in missing], self.n_jobs, self.progress), missing, strict=True):
            rows[i] = row
            self.finished.append(row)
            self._keep(row)
        return pd.DataFrame(rows)

    def _recall(self, keys: list[Row]) -> list[Row]:
        """For each key, its row in the journal, or an empty one."""
        if not self.journal or not self.journal.exists() or not self.journal.stat().st_size:
            return [{} for _ in keys]
        content = self.journal.read_bytes()
        whole = content[: content.rfind(b"\n") + 1]  # a crash may have cut the last line short
        reader = csv.DictReader(io.StringIO(whole.decode("utf-8", "replace"), newline=""))
        names = list(keys[0])
        if list(reader.fieldnames or [])[: len(names)] != names:
            raise ValueError(f"{self.journal} holds something other than runs of this kind. Choose another file.")
        if whole != content:
            with self.journal.open("r+b") as file:
                file.truncate(len(whole))
        kept = {tuple(row.pop(name) for name in names): row for row in reader}
        found = (kept.get(tuple(str(spreadsheet_text(value)) for value in key.values())) for key in keys)
        return [
            key | {name: int(text) if text.isdigit() else float(text) for name, text in row.items()} if row else {}
            for key, row in zip(keys, found, strict=True)
        ]

    def _keep(self, row: Row) -> None:
        if self.journal:
            with self.journal.open("a", encoding="utf-8", newline="") as file:
                lines = [row.values()] if file.tell() else [row, row.values()]
                csv.writer(file, lineterminator="\n").writerows(map(spreadsheet_text, line) for line in lines)


def run_alone(study: Callable[..., Any], progress: Progress) -> Any:
    """A study in this process."""
    return study(runner=Runner(1, progress))


def runs_csv(runs: pd.DataFrame) -> str:
    return as_csv(runs.drop(columns="curve", errors="ignore"))


def check_size(runs: int) -> None:
    if not 0 < runs <= MOST_RUNS:
        raise ValueError(f"A study needs between 1 and {MOST_RUNS:,} runs, and this one has {runs:,}.")
