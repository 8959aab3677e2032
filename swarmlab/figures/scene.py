"""Runs on a landscape, as the arrays that the player and the GIF draw.

Points are float32 shares of the box's ranges, measured from `anchor`. That is the run's best point, so that the last
tiny moves around it keep their precision. A function of one variable gets a second coordinate of zero.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from swarmlab.figures import palette, relief, stories
from swarmlab.landscapes import Landscape
from swarmlab.search import AFSA, Result
from swarmlab.search.bas import BeetleMove
from swarmlab.search.box import Array
from swarmlab.settings import as_text

SMALLEST_GAP = 1e-12  # a log axis cannot show zero
TRIES_SENT = 400_000  # a scene holds at most this many foraging tries; each fish shows its first ones

Scene = dict[str, Any]


def landscape_scene(
    land: Landscape, runs: Mapping[str, Result], *, by_evaluations: bool = False, samples: int | None = None
) -> Scene:
    """One run, which can be zoomed; or several side by side. `samples` limits the map's cost for a slow function."""
    box, single = land.box, len(runs) == 1
    anchor = next(iter(runs.values())).x if single else box.low
    centre = (anchor - box.low) / box.ranges
    windows = [_whole(land) if samples is None else relief.window(land, centre, 1, samples)]
    if single and samples is None:
        zooms = (relief.ZOOM_FACTOR**level for level in range(1, relief.ZOOM_LEVELS))
        windows += [relief.window(land, centre, zoom, relief.WINDOW_SIZE) for zoom in zooms]
    place = _Placer(land, anchor)
    return {
        "kind": "landscape",
        "subject": repr(land),  # curves on the same subject can be compared
        "bounds": land.bounds,
        "maximize": land.maximize,
        "anchor": [*centre.tolist(), 0][:2],
        "windows": windows,
        "optima": place(np.reshape(land.best_points, (-1, land.dim))),
        "optimumLabel": f"true {land.extreme}",
        "curveTitle": "Best value so far" if land.best is None else f"Gap to the {land.extreme}",
        "logCurve": land.best is not None,
        "clock": "evaluations" if by_evaluations else "iteration",
        "runs": [
            _run(land, run, place, detailed=single)
            | {"label": label, "colour": palette.SERIES[i % len(palette.SERIES)]}
            for i, (label, run) in enumerate(runs.items())
        ],
    }


@lru_cache(maxsize=64)
def _whole(land: Landscape) -> dict[str, Any]:
    return relief.window(land, np.zeros(land.dim), 1, relief.WHOLE_SIZE)


class _Placer:
    def __init__(self, land: Landscape, anchor: Array) -> None:
        self.box, self.anchor = land.box, anchor

    def __call__(self, points: Array) -> Any:
        placed = np.zeros((*points.shape[:-1], 2), dtype=np.float32)
        for axis in range(self.box.dim):
            placed[..., axis] = (points[..., axis] - self.anchor[axis]) / self.box.ranges[axis]
        return placed


def _run(land: Landscape, run: Result, place: _Placer, detailed: bool) -> dict[str, Any]:
    trace, sign = run.trace, -1 if land.maximize else 1
    if trace.moves is None or trace.positions is None or trace.best_x is None:
        raise ValueError("This run is too long to play. Use fewer iterations or fewer agents.")
    moves: list[Any] = trace.moves[1:]
    values = np.array([move.values for move in trace.moves])
    positions = place(trace.positions)
    drawn: dict[str, Any] = {
        "shape": "dot",
        "agents": positions.shape[1],
        "frames": len(positions),
        "settings": {name: as_text(value) for name, value in vars(run.method).items()},
        "positions": positions,
        "bestPoints": place(trace.best_x),
        "best": trace.best,
        "nfev": trace.nfev.astype(float),
        "curve": trace.best if land.best is None else np.maximum(land.gaps(trace.best, land.best), SMALLEST_GAP),
        "numbers": {"value": sign * values},
        "lengths": {},
        "story": stories.plain_story(values),
    }
    if moves and isinstance(run.method, AFSA):
        _add_fish(drawn, run.method, moves, trace.positions, place, sign)
    elif moves and isinstance(moves[0], BeetleMove):
        _add_beetles(drawn, run, moves, values, place, sign)
    if positions.shape[1] > 1:
        apart = positions - positions.mean(axis=1, keepdims=True)
        drawn["lengths"]["spread"] = np.sqrt((apart**2).sum(axis=2, dtype=float).mean(axis=1)) * land.box.width
    if detailed:
        # Following zooms to where nine in ten agents will still roam.
        reach = np.quantile(np.abs(positions).max(axis=2), 0.9, axis=1)
        drawn["followZoom"] = 0.35 / np.maximum(np.maximum.accumulate(reach[::-1])[::-1], 1e-9).astype(float)
    return drawn


def _add_beetles(
    drawn: dict[str, Any], run: Result, moves: list[BeetleMove], values: Array, place: _Placer, sign: int
) -> None:
    shape = (len(moves), 2, drawn["agents"], -1)  # move, side, agent, pair
    tips = np.array([move.antennae for move in moves])
    smells = sign * np.array([move.smells for move in moves]).reshape(shape)
    drawn |= {
        "shape": "beetle",
        "pairs": smells.shape[3],
        "antennae": place(place.box.clip(tips)).reshape(*smells.shape, 2).transpose(0, 2, 3, 1, 4),
        "story": stories.beetle_story(run.method, moves, values),
    }
    drawn["numbers"] |= {"left": smells[:, 0, :, 0], "right": smells[:, 1, :, 0]}
    drawn["lengths"]["step"] = np.array([move.step for move in moves])


def _add_fish(
    drawn: dict[str, Any], method: AFSA, moves: list[Any], positions: Array, place: _Placer, sign: int
) -> None:
    def stacked(name: str) -> Any:
        return np.array([getattr(move, name) for move in moves])

    behaviour, tried = stacked("behaviour"), stacked("tried")
    drawn |= {
        "shape": "fish",
        "behaviour": behaviour.astype(np.uint8),
        "behaviours": [
            {"name": name, "colour": palette.BEHAVIOURS[code], "share": (behaviour == code).mean(axis=1)}
            for code, name in enumerate(method.behaviours)
        ],
        "targets": place(stacked("targets")),
        "sight": stacked("visual") / place.box.width,
        "story": stories.fish_story(method, moves),
    } | _tries(moves, positions, tried, place)
    drawn["numbers"] |= {
        "target": sign * stacked("target_values"),
        "seen": stacked("seen").astype(np.uint16),
        "tried": tried.astype(np.uint16),
    }
    drawn["lengths"] |= {"visual": stacked("visual"), "step": stacked("step")}


def _tries(moves: list[Any], positions: Array, tried: Any, place: _Placer) -> dict[str, Any]:
    """(move, fish, try, 2) offsets from the fish, in 127ths of its visual."""
    kept = max(sum(len(points) // len(fish) for fish, points in move.tries) for move in moves)
    shown = min(kept, max(TRIES_SENT // tried.size, 1))
    box = place.box
    offsets = np.zeros((*tried.shape, shown, 2), dtype=np.int8)
    for k, move in enumerate(moves):
        used, unit = 0, np.maximum(box.stretch * move.visual / 127, 1e-300)
        for fish, points in move.tries:
            batch = box.clip(points).reshape(len(fish), -1, box.dim)[:, : shown - used]
            offsets[k, fish, used : used + batch.shape[1], : box.dim] = np.rint(
                (batch - positions[k, fish, None]) / unit
            )
            used += batch.shape[1]
    return {"tries": offsets, "triesShown": shown}
