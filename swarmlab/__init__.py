"""Beetle antennae search, the artificial fish swarm, and the networks that they start."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, so that a search does not wait for pandas or scikit-learn.
_HOMES = {
    "swarmlab.search": "AFSA BAS BSAS BSO PSO DifferentialEvolution MomentumBAS RandomSearch maximize minimize",
    "swarmlab.landscapes": "landscape",
    "swarmlab.networks.estimators": "BPClassifier BPRegressor WNNClassifier WNNRegressor",
    "swarmlab.networks.settings": "BP WNN",
    "swarmlab.networks.model_file": "load_model save_model",
    "swarmlab.data.reading": "read_table",
    "swarmlab.studies.training": "fit",
    "swarmlab.studies.sweeps": "sweep",
    "swarmlab.figures.report": "report",
    "swarmlab.studies.comparison": "compare",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'swarmlab' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
