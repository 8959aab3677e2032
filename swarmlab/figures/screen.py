"""Charts as Plotly figures. Plotly reads HTML in every text, so all of it is escaped."""

import html
import textwrap
from typing import Any

import numpy as np
import plotly.graph_objects as go

from swarmlab.figures import palette, relief
from swarmlab.figures.chart import Chart, HeatMap, Series
from swarmlab.figures.run import Run
from swarmlab.progress import Progress, silent


def figure(chart: Chart | HeatMap, pickable: bool = False) -> go.Figure:
    """A `pickable` figure holds still, and a click anywhere on it goes to the nearest point."""
    layout: dict[str, Any] = {
        "title": {"text": _text(chart.title), "font": {"size": 16}, "y": 0.98, "yanchor": "top", "yref": "container"},
        "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
        "legend": {"orientation": "h", "y": 0, "yref": "container", "x": 0, "xref": "container", "font": {"size": 14}},
        "showlegend": isinstance(chart, Chart) and chart.has_legend,
    }
    for axis, label in (("xaxis", chart.x_label), ("yaxis", chart.y_label)):
        layout[axis] = {
            "title": {"text": _text(label)},
            "tickfont": {"size": 13},
            "exponentformat": "e",
            "zeroline": False,
            "fixedrange": pickable,
        }
    if pickable:
        layout["hoverdistance"] = -1
    if isinstance(chart, HeatMap):
        return _figure(_heat_map(chart, layout), layout)
    for axis, log in (("xaxis", chart.log_x), ("yaxis", chart.log_y)):
        if log:
            layout[axis] |= {"type": "log", "minorloglabels": "complete", "nticks": 8}
    return _figure([trace for each in chart.series for trace in _traces(each.thinned())], layout)


def surface(asked: Run, progress: Progress = silent) -> dict[str, Any]:
    """The landscape in three dimensions, with a lone agent's path, or the path of a school's best point."""
    land, run = asked.land, asked.result(progress)
    (x, y), heights = relief.sample(land, np.zeros(2), 1, 100)
    positions, best_x = run.trace.positions, run.trace.best_x
    assert positions is not None and best_x is not None
    alone = positions.shape[1] == 1

    def dots(name: str, points: Any, colour: str, mode: str = "markers", size: int = 4) -> dict[str, Any]:
        style = {"marker": {"size": size, "color": colour}, "line": {"width": 5, "color": colour}, "mode": mode}
        return {"type": "scatter3d", "name": name, "x": points[:, 0], "y": points[:, 1], "z": land(points)} | style

    shades = {
        "colorscale": _scale(palette.LIGHT_MAP),
        "reversescale": land.maximize,
        "showscale": False,
        "opacity": 0.6,
    }
    traces = [
        {"type": "surface", "x": x, "y": y, "z": heights, "name": ""} | shades,
        dots("start", positions[0], palette.BLUE),
        dots(
            "path" if alone else "best point so far",
            positions[:, 0] if alone else best_x,
            palette.ORANGE,
            "lines+markers",
            3,
        ),
        dots("result", run.x[None], palette.GREEN, size=8),
    ]
    view = {"aspectratio": {"x": 1.3, "y": 1.3, "z": 0.7}, "zaxis": {"title": {"text": "f"}}}
    view["camera"] = {"eye": {"x": -0.7, "y": -1.4, "z": 1.4}}  # from high enough to see into the valleys
    return {
        "data": traces,
        "layout": {"margin": dict.fromkeys("lrtb", 0), "scene": view, "legend": {"orientation": "h"}},
    }


def _figure(traces: list[dict[str, Any]], layout: dict[str, Any]) -> go.Figure:
    return go.Figure({"data": traces, "layout": layout}, _validate=False)  # validating takes longer than a whole search


def _text(text: Any) -> str:
    return html.escape(str(text), quote=False)


def _scale(colours: tuple[str, ...]) -> list[list[Any]]:
    return [[i / (len(colours) - 1), colour] for i, colour in enumerate(colours)]


def _traces(series: Series) -> list[dict[str, Any]]:
    name, colour = _text(series.name), series.colour
    x = [_text(label) for label in series.x] if series.x.dtype.kind in "OU" else series.x
    if series.kind == "box":
        box = {"type": "box", "boxpoints": "all", "pointpos": 0, "jitter": 0.5, "marker": {"color": colour, "size": 4}}
        wrapped = "<br>".join(map(_text, textwrap.wrap(series.name, 11, break_long_words=False)))
        return [{"x": [wrapped] * len(x), "y": series.y, "name": name} | box]
    trace = {
        "type": "scatter", "x": x, "y": series.y, "name": name, "legendgroup": name, "showlegend": bool(name),
        "mode": "markers" if series.kind == "points" or len(x) == 1 else "lines" + "+markers" * (series.kind == "both"),
        "line": {"color": colour, "dash": series.dash, "width": 1.5 if series.style < 0 else 2.5},
        "marker": {"color": colour, "symbol": series.marker, "size": 7 if len(x) < 300 else 4},
    }  # fmt: skip
    if series.band is None:
        return [trace]
    edge = {"type": "scatter", "x": x, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    tint = "rgba({}, {}, {}, 0.18)".format(*bytes.fromhex(colour[1:]))
    lower, upper = ({"y": np.asarray(y), "legendgroup": name} | edge for y in series.band)
    return [lower, upper | {"fill": "tonexty", "fillcolor": tint}, trace]


def _heat_map(chart: HeatMap, layout: dict[str, Any]) -> list[dict[str, Any]]:
    for axis, names in (("xaxis", chart.x), ("yaxis", chart.y)):
        ticks = {"tickvals": list(range(len(names))), "ticktext": list(map(_text, names)), "showgrid": False}
        layout[axis] |= ticks | {"range": [-0.5, len(names) - 0.5], "fixedrange": True}
    rows, columns = np.indices(chart.shades().shape).reshape(2, -1)
    # A heat map cannot be clicked, so the numbers on it are a scatter trace, which can.
    numbers = {
        "type": "scatter", "x": columns.tolist(), "y": rows.tolist(), "mode": "markers+text", "hoverinfo": "none",
        "text": np.ravel(chart.texts()).tolist(), "textfont": {"color": "#10141c", "size": 13},
        "marker": {"size": 34, "symbol": "square", "color": "rgba(0, 0, 0, 0)"},
        "selected": {"marker": {"color": "rgba(240, 208, 48, 0.9)"}}, "unselected": {"textfont": {"color": "#10141c"}},
    }  # fmt: skip
    cells = {
        "z": chart.shades(),
        "colorscale": _scale(palette.HEAT),
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 1,
        "ygap": 1,
    }
    return [{"type": "heatmap", "zmin": 0, "zmax": 1} | cells, numbers]
