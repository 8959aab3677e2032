"""The tables that come with swarmlab. Their sources and terms are in sample_data/SOURCES.md."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from swarmlab.data.task import Task
from swarmlab.paths import APP_FOLDER

if TYPE_CHECKING:
    from swarmlab.data.reading import Table


@dataclass(frozen=True)
class Sample:
    title: str
    hint: str
    task: Task
    other_targets: tuple[str, ...] = ()  # like the task's own, these are never inputs
    test_rows: int = 0


SAMPLES = {
    "gasoline_nir": Sample(
        "Gasoline spectra", "The octane number of 60 fuels, from 401 near-infrared wavelengths (Kalivas, 1997).",
        Task(targets=("octane",), test_share=0.167),
    ),
    "piecewise": Sample(
        "Piecewise function", "The wavelet paper's curve with two kinks: 100 points to train on and 100 to test.",
        Task(targets=("y",)), test_rows=100,
    ),
    "concrete_strength": Sample(
        "Concrete strength", "The strength of 1,030 concrete specimens, from their mix and age (Yeh, 2006).",
        Task(targets=("compressive_strength",)),
    ),
    "tecator_meat_nir": Sample(
        "Meat spectra", "Fat, water and protein in 215 meats, from a Tecator Infratec analyser's 100 channels.",
        Task(targets=("fat",)), ("water", "protein"),
    ),
    "sunspots_yearly": Sample(
        "Sunspots", "A time series: the sunspot number of each year from 1700 to 2008 (NOAA).",
        Task(targets=("sunspots",), lags=tuple(range(1, 10)), season=11),
    ),
    "wine_cultivar": Sample(
        "Wine cultivars", "A classification: three kinds of wine, from 13 chemical measurements (Forina et al.).",
        Task(targets=("cultivar",)),
    ),
}  # fmt: skip


@cache
def sample_table(name: str) -> "Table":
    from swarmlab.data.reading import read_file  # `swarmlab --help` lists the samples, and should not wait for pandas

    sample = SAMPLES[name]
    table = read_file(APP_FOLDER / "sample_data" / f"{name}.csv")
    return replace(table, targets=sample.task.targets + sample.other_targets, test_rows=sample.test_rows)
