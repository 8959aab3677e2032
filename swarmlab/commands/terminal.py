"""Notes and progress, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from swarmlab.progress import Progress


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """One line that is rewritten on a terminal; in a log, a new line every few seconds."""
    live, due = sys.stderr.isatty(), 0.0

    def progress(share: float, stage: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if live else 3)
            line = f"{share:4.0%} {stage.lower()}"
            print(f"\r{line:60}" if live else line, end="" if live else "\n", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if live:
            print(f"\r{'':60}\r", end="", file=sys.stderr)
