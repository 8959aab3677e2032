"""An assessment as one HTML file that needs nothing else."""

import base64
import json
from html import escape

import pandas as pd

from swarmlab import __version__
from swarmlab.data.reading.table import listed
from swarmlab.figures.fit_charts import fit_charts, training_charts
from swarmlab.progress import Progress, silent
from swarmlab.studies.assessment import Assessment

MOST_CHARTED_TARGETS = 10
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1f27; background: white; }
body { max-width: 1240px; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.8rem; border-bottom: 1px solid #d5d9e0; text-align: left; vertical-align: top; }
img { width: 600px; max-width: 100%; margin: 0.5rem 0.5rem 0.5rem 0; }
"""


def report(result: Assessment, source: str = "", progress: Progress = silent) -> str:
    """The data, settings, seed, split, version, metrics and charts. `source` names the data."""
    from swarmlab.figures.paper import image  # Matplotlib is slow to import, and a page only offers the report

    model = result.model
    charts = [chart for name in model.targets[:MOST_CHARTED_TARGETS] for chart in fit_charts(result, name).values()]
    charts += training_charts(result).values()
    pictures = []
    for done, chart in enumerate(charts):
        progress(done / len(charts), "drawing the report")
        svg = base64.b64encode(image(chart, "svg")).decode()
        pictures.append(f'<img alt="{escape(chart.title)}" src="data:image/svg+xml;base64,{svg}">')
    facts = {
        "data": source or "a table",
        "rows used": f"{len(result.outputs):,}",
        "targets": ", ".join(model.targets),
        "inputs": listed(dict.fromkeys(each.column for each in model.inputs), 60),
        "split": result.splitting,
        "seed": result.seed,
        "nodes": model.network.nodes,
        "weight decay used": f"{result.fit.weight_decay:.3g}",
        "epochs run": result.fit.epochs,
        **{
            f"{name} settings": json.dumps(model.settings[name], ensure_ascii=False)
            for name in ("network", "search", "task")
        },
        "version": f"swarmlab {__version__}",
    }
    title = escape(f"{result.recipe.label}: {listed(model.targets)}")
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>',
        f"<h1>{title}</h1><p>{escape(result.heading)}</p>",
        _bullets(result.verdict),
        _table(result.summary()),
        "" if result.forecast is None else "<h2>Forecast</h2>" + _table(result.forecast),
        "<h2>Charts</h2>",
        *pictures,
        "<h2>Data and settings</h2>",
        _bullets(result.notes),
        "<table>"
        + "".join(f"<tr><th>{name}<td>{escape(str(value))}" for name, value in facts.items())
        + "</table></html>",
    ]
    return "\n".join(parts)


def _bullets(sentences: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(sentence)}" for sentence in sentences) + "</ul>"


def _table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, border=0, escape=True)
