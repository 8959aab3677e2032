"""What the benchmarks share: timing, and printing a Markdown table."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any


def seconds(work: Callable[[], Any], repeats: int = 3) -> float:
    """The median time of `work`."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def table(header: list[str], rows: Iterable[Iterable[Any]]) -> None:
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print(
            "| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) + " |",
            flush=True,
        )
    print()
