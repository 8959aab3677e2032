"""A network's search and training, as a scene for the player."""

from dataclasses import replace
from typing import Any

import numpy as np

from swarmlab.data.dataset import Dataset
from swarmlab.data.reading.table import listed
from swarmlab.figures import palette
from swarmlab.figures.scene import Scene
from swarmlab.figures.wire import pack
from swarmlab.progress import Progress, silent
from swarmlab.studies.assessment import Assessment
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.training import assess, assess_one


def assess_to_play(
    data: Dataset, recipe: Recipe, seed: int, progress: Progress = silent, compact: bool = False, whole: bool = False
) -> tuple[Assessment, bytes]:
    """Only a `whole` assessment also trains the network without its search, which the scene does not need.

    A `compact` scene is for two side by side: it shows only the fit and the training, and plays by itself.
    """
    result = (assess if whole else assess_one)(data, recipe, seed, progress)
    scene = fit_scene(result)
    if compact:
        scene |= {"openAtEnd": False, "panels": scene["panels"][-1:], "compact": True}
    return replace(result, playback=replace(result.playback, curves=None, nodes=None)), pack(scene)


def fit_scene(result: Assessment) -> Scene:
    play, model = result.playback, result.model
    target = model.targets[0]
    heights = [-1.3, 1.3] if model.classes else _span([group.actual for group in play.groups])
    scene: Scene = {
        "kind": "fit",
        "openAtEnd": True,
        "y": heights,
        "counters": [
            f"{'iteration' if s else 'epoch'} {i:,}" for s, i in zip(play.searching, play.indices, strict=True)
        ],
        "captions": [_caption(result, frame) for frame in range(len(play.indices))],
        "panels": _panels(result),
    }
    groups = [
        {"name": group.name, "colour": colour} for group, colour in zip(play.groups, palette.SERIES, strict=False)
    ]
    points = [{"x": group.actual, "y": group.predicted} for group in play.groups]
    if model.classes:
        key = listed(f"{number} = {name:.12}" for number, name in enumerate(model.classes, 1))
        scene |= {"title": "The right class's lead; below 0 is wrong", "xLabel": key, "guide": [0, 0], "whole": True}
        scene |= {"x": [0.5, len(model.classes) + 0.5]}
    elif play.grid is None or play.nodes is None:
        scene |= {"title": "Predicted against actual", "xLabel": f"actual {target}", "x": heights, "guide": heights}
    else:
        points = [{"x": group.x, "y": group.actual} for group in play.groups]
        # A node's part is drawn about the middle of the picture, since its constant belongs to the output's bias.
        # It is sent in 8,000ths of the picture's height, which halves the scene's size.
        nodes = (play.nodes - np.median(play.nodes, axis=2, keepdims=True)) / np.ptp(heights) * 8000
        scene |= {
            "title": target, "xLabel": model.inputs[0].column, "x": [play.grid[0], play.grid[-1]], "grid": play.grid,
            "curves": play.curves, "nodes": nodes.clip(-32_000, 32_000).astype(np.int16), "mostNodes": nodes.shape[1],
            "nodeCounts": np.minimum(play.node_counts, nodes.shape[1]).tolist(), "nodeColour": palette.GREEN,
        }  # fmt: skip
    return scene | {"groups": [group | drawn for group, drawn in zip(groups, points, strict=True)]}


def _span(arrays: list[Any]) -> list[float]:
    values = np.concatenate(arrays)
    margin = 0.06 * np.ptp(values) or 1
    return [float(values.min() - margin), float(values.max() + margin)]


def _caption(result: Assessment, frame: int) -> str:
    play = result.playback
    errors = ", ".join(f"{group.name} RMSE {group.errors[frame]:.3g}" for group in play.groups)
    if frame == len(play.indices) - 1:
        return f"Trained, with {play.node_counts[frame]} nodes: {errors}."
    stage = "The search's best candidate has" if play.searching[frame] else "Training"
    stepped = (
        not play.searching[frame]
        and result.recipe.network.weight_decay is None
        and result.recipe.network.trainer == "lm"
    )
    return f"{stage} {play.node_counts[frame]} nodes{', with less and less weight decay' * stepped}: {errors}."


def _panels(result: Assessment) -> list[dict[str, Any]]:
    play, fit = result.playback, result.fit

    def panel(title: str, x_label: str, x: Any, lines: dict[str, Any], played: Any) -> dict[str, Any]:
        drawn = [
            {"name": name, "colour": colour, "y": np.asarray(y, dtype=float)}
            for (name, y), colour in zip(lines.items(), palette.SERIES, strict=False)
        ]
        low, high = min(map(np.min, lines.values())), max(map(np.max, lines.values()))
        axes = {"title": title, "xLabel": x_label, "x": np.asarray(x, dtype=float), "log": bool(0 < 20 * low < high)}
        return axes | {"whole": isinstance(low, np.integer), "lines": drawn, "played": played.tolist()}

    panels = []
    if fit.search_curve is not None:
        iterations = np.arange(len(fit.search_curve))
        reached = np.where(play.searching, play.indices, iterations[-1])
        panels.append(panel("Search: best fitness", "iteration", iterations, {"": fit.search_curve}, reached))
        if fit.node_counts is not None and result.recipe.network.searches_nodes:
            panels[0]["xLabel"] = ""
            panels.append(panel("Nodes of the best candidate", "iteration", iterations, {"": fit.node_counts}, reached))
    training = ~play.searching
    errors = {group.name: group.errors[training] for group in play.groups}
    return [*panels, panel("Training: RMSE", "epoch", play.indices[training], errors, np.cumsum(training) - 1)]
