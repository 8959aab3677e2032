"""How long work reports on itself."""

from collections.abc import Callable
from typing import Any

# Called often, with the share done (0 to 1) and a few words on the stage. An exception from it stops the work.
Progress = Callable[[float, str], None]


def silent(share: float, stage: str) -> None:
    """The progress of work that nobody watches."""


def unwatched(work: Callable[..., Any], *arguments: Any, progress: Progress, **options: Any) -> Any:
    """Calls work that cannot report on itself, from a place that passes `progress` to all work."""
    return work(*arguments, **options)


def part(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """The progress of a stage that takes the whole from `start` to `end`. `name` replaces the stage's own words."""
    if progress is silent:
        return silent
    return lambda share, stage: progress(start + share * (end - start), name or stage)
