"""A model as versioned JSON. Every later release must open what an earlier one wrote."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from swarmlab import __version__
from swarmlab.data.encoding import Input
from swarmlab.data.timeline import Clock
from swarmlab.data.writing import write_whole
from swarmlab.networks.model import Model
from swarmlab.networks.network import Network

FORMAT, VERSION = "swarmlab model", 1
MAX_BYTES = 100_000_000


def save_model(model: Model, path: str | Path) -> None:
    """A crash while saving leaves the old file whole."""
    write_whole(path, model_text(model))


def load_model(path: str | Path) -> Model:
    try:
        with Path(path).open("rb") as file:
            return parse_model(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(f"{path} could not be opened: {error.strerror}.") from None


def model_text(model: Model) -> str:
    content = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": f"swarmlab {__version__}",
        "targets": model.targets,
        "classes": model.classes,
        "inputs": [
            {"column": each.column, "offset": each.offset}
            | ({"categories": each.categories} if each.categories else {"low": each.low, "high": each.high})
            for each in model.inputs
        ],
        "clock": model.clock and asdict(model.clock),
        "horizon": model.horizon,
        "unnamed_columns": model.unnamed_columns,
        "settings": model.settings,
        "network": model.network.to_dict(),
    }
    return json.dumps(content | {"checksum": _checksum(content)}, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def parse_model(data: bytes) -> Model:
    if len(data) > MAX_BYTES:
        raise ValueError(f"A model file holds at most {MAX_BYTES // 10**6} MB, so this is not one.")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise ValueError("This is not a model file, or it is damaged: it is not complete JSON.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError("This JSON file is not a swarmlab model.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise ValueError(
            f"This model was saved by a newer swarmlab, in format {version}; this one reads up to format {VERSION}. "
            "Update swarmlab to open it."
        )
    if content.pop("checksum", None) != _checksum(content):
        raise ValueError("The model file is damaged: its content no longer matches its checksum. Save it again.")
    try:
        return _model(content)
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"The model file is damaged: {error!s:.200}") from None


def _model(content: dict[str, Any]) -> Model:
    def names(values: Any) -> tuple[str, ...]:
        return tuple(map(str, values))

    inputs = tuple(
        Input(str(each["column"]), int(each["offset"]), categories=names(each["categories"]))
        if "categories" in each
        else Input(str(each["column"]), int(each["offset"]), float(each["low"]), float(each["high"]))
        for each in content["inputs"]
    )
    model = Model(
        Network.from_dict(content["network"]), inputs, names(content["targets"]), names(content["classes"]),
        Clock(**content["clock"]) if content["clock"] else None, int(content["horizon"]),
        names(content["unnamed_columns"]), dict(content["settings"]),
    )  # fmt: skip
    widths = sum(len(each.categories) or 1 for each in inputs), len(model.classes) or len(model.targets) * model.horizon
    if widths != (model.network.n_inputs, model.network.n_outputs):
        raise ValueError("its columns do not fit its network.")
    return model


def _checksum(content: dict[str, Any]) -> str:
    """Of the content, not its spelling: other line ends, indentation, or 1 for 1.0 do no harm."""
    plain = json.loads(json.dumps(content), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()
