"""The files that a run downloads as."""

from collections.abc import Callable

from swarmlab.data.writing import as_csv
from swarmlab.figures.gif import run_gif
from swarmlab.figures.offline import player_page
from swarmlab.figures.run import Run
from swarmlab.progress import Progress, silent


def as_html(run: Run, progress: Progress = silent) -> str:
    title = f"{run.method.title} on {run.land.title}"
    return player_page(run.scene(run.result(progress)), title, f"{run.method.code}, seed {run.seed}")


def as_gif(run: Run, progress: Progress = silent) -> bytes:
    return run_gif(run.scene(run.result(progress)), f"{run.method.title}, {run.land.title}")


def as_table(run: Run, progress: Progress = silent) -> str:
    return as_csv(run.table(run.result(progress)))


EXPORTS: dict[str, tuple[str, Callable[..., str | bytes]]] = {
    "Offline player": ("html", as_html),
    "GIF for slides": ("gif", as_gif),
    "Every position": ("csv", as_table),
}
