"""Charts for print: SVG, or PNG 16 cm wide at 300 dots an inch, black on white whatever the page's theme."""

import io
import threading
import warnings
from functools import cache
from typing import Any, Literal

import matplotlib
import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.ticker import FuncFormatter, NullFormatter

from swarmlab.figures import palette
from swarmlab.figures.chart import Chart, HeatMap

_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_MARKERS = {"circle": "o", "diamond": "D", "square": "s", "x": "x"}
_FONTS = ("DejaVu Sans", "Microsoft YaHei", "Malgun Gothic", "PingFang SC", "Arial Unicode MS", "Noto Sans CJK JP")
_LOCK = threading.Lock()  # Matplotlib's settings are shared by all threads


def image(chart: Chart | HeatMap, kind: Literal["svg", "png"]) -> bytes:
    file = io.BytesIO()
    with _LOCK, matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Data has no positive")
        figure = Figure(figsize=(6.3, 4), layout="constrained")
        axes = figure.add_subplot(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
        if isinstance(chart, HeatMap):
            _draw_heat_map(axes, chart)
        else:
            _draw_series(axes, chart)
        figure.savefig(file, format=kind, dpi=300)
    return file.getvalue()


@cache
def _style() -> Any:
    return {
        "font.family": [
            *(name for name in _FONTS if name in get_font_names()),
            "sans-serif",
        ],  # for names in any script
        "font.size": 9,
        "text.parse_math": False,  # a $ in a column's name is only a $
        "svg.fonttype": "none",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }


def _draw_series(axes: Any, chart: Chart) -> None:
    keys = []
    for place, series in enumerate(each.thinned() for each in chart.series):
        if series.kind == "box":
            values = series.y[~np.isnan(series.y)]
            axes.boxplot(values, positions=[place], widths=0.5, medianprops={"color": "black"})
            continue
        (line,) = axes.plot(
            series.x, series.y, color=series.colour, linewidth=0.8 if series.style < 0 else 1.4, markersize=3.5,
            linestyle="none" if series.kind == "points" else _DASHES[series.dash],
            marker="" if series.kind == "line" and len(series.y) > 1 else _MARKERS[series.marker],
            fillstyle="none" if series.style % 2 == 0 else "full",
        )  # fmt: skip
        if series.kind == "line" and series.style >= len(_DASHES):  # the dashes have run out
            line.set(marker=_MARKERS[series.marker], markevery=0.1)
        if series.name:
            keys.append((line, series.name))
        if series.band:
            axes.fill_between(series.x, *series.band, color=series.colour, alpha=0.15, linewidth=0)
    if chart.series[0].kind == "box":
        axes.set_xticks(range(len(chart.series)), [each.name for each in chart.series], rotation=20, ha="right")
    for log, name in ((chart.log_x, "x"), (chart.log_y, "y")):
        if log:
            axes.set(**{f"{name}scale": "log"})
            axis = getattr(axes, f"{name}axis")
            low, high = axis.get_view_interval()
            plain = FuncFormatter(lambda value, _: f"{value:g}")
            axis.set(major_formatter=plain, minor_formatter=plain if high < 10 * low else NullFormatter())
    if not chart.log_x and all(np.asarray(each.x).dtype.kind == "i" for each in chart.series):
        axes.locator_params("x", integer=True)
    axes.grid(alpha=0.25)
    if chart.has_legend:
        axes.figure.legend(*zip(*keys, strict=True), loc="outside lower center", ncols=3, frameon=False)


def _draw_heat_map(axes: Any, chart: HeatMap) -> None:
    axes.imshow(chart.shades(), LinearSegmentedColormap.from_list("", palette.HEAT), origin="lower", aspect="auto")
    axes.set_xticks(range(len(chart.x)), chart.x)
    axes.set_yticks(range(len(chart.y)), chart.y)
    for (row, column), text in np.ndenumerate(np.array(chart.texts())):
        axes.text(column, row, text, ha="center", va="center", fontsize=min(9, 66 / len(chart.x)))
