"""How long work reports on itself."""

from collections.abc import Callable

# Called often, with the share done (0 to 1) and a few words on the stage. An exception from it stops the work.
Progress = Callable[[float, str], None]


def silent(share: float, stage: str) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """The progress of a stage that takes the whole from `start` to `end`. `name` replaces the stage's own words."""
    if progress is silent:
        return silent
    return lambda share, stage: progress(start + share * (end - start), name or stage)
