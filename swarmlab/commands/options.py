"""Command-line options as the engine's settings."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from swarmlab.data.dataset import Dataset
from swarmlab.data.task import ROLES, Task
from swarmlab.networks.settings import BP, NETWORKS, WNN
from swarmlab.search import AFSA, BAS, METHODS
from swarmlab.settings import Settings, Spec
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.training import load_dataset


def given(options: Namespace, *kinds: type[Settings]) -> dict[str, str]:
    """The settings of these kinds that were given, as text."""
    return {name: text for kind in kinds for name in kind.specs() if (text := getattr(options, name)) is not None}


def reading(options: Namespace) -> dict[str, Any]:
    header = options.header
    if header is not None:
        header = int(header) if header.isdecimal() else Spec(bool, "", "").parse("--header", header)
    variables = options.variables and [name for text in options.variables for name in text.split(",")]
    return {"header": header, "variables": variables} | {
        name: getattr(options, name) for name in ("sheet", "encoding", "decimal")
    }


def dataset(options: Namespace) -> Dataset:
    task = {name: Task.spec(name).parse(name, text) for name, text in given(options, Task).items()}
    task |= {role: getattr(options, role) for role in (*ROLES, "time") if getattr(options, role)}
    return load_dataset(options.data, options.test, **task, **reading(options))


def recipe(options: Namespace) -> Recipe:
    kind = NETWORKS[options.network]
    network, search = kind.published() if options.published else (kind(), METHODS[kind.default_search]())
    network, tuning = network.with_text(given(options, BP, WNN)), given(options, BAS, AFSA)
    if options.search == "none":
        if tuning:
            raise ValueError(f"{next(iter(tuning))} is a setting of the search, and --search none has none.")
        return Recipe(network, None)
    if options.search not in (None, kind.default_search):
        search = METHODS[options.search]()
    return Recipe(network, search.with_text(tuning))


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | None]) -> None:
    """Before the work, not after it."""
    taken = {Path(name).resolve() for name in inputs if name}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise ValueError(
                f"{path} is named twice, and writing it would destroy the other file. Choose another name."
            )
        if path.is_dir() or not path.resolve().parent.is_dir():
            raise ValueError(
                f"{path} cannot be written: it {'is a folder' if path.is_dir() else 'is in no existing folder'}."
            )
        taken.add(path.resolve())
