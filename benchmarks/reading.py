"""Time `read_table` beside pandas' own readers on clean files, and see how it grows at ten times the size.

Run it with `python benchmarks/reading.py`. The workbook needs openpyxl.
"""

import multiprocessing
import tempfile
import threading
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from swarmlab import read_table

FILES = [  # name, rows, columns, how pandas writes and reads it
    ("small.csv", 200, 10, {}),
    ("long.csv", 100_000, 20, {}),
    ("wide.csv", 500, 4_000, {}),
    ("decimal_commas.csv", 100_000, 20, {"sep": ";", "decimal": ","}),
    ("workbook.xlsx", 5_000, 20, {}),
]


def write(path: Path, rows: int, columns: int, style: dict[str, str]) -> None:
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns)).round(5)).add_prefix("x")
    if path.suffix == ".xlsx":
        frame.to_excel(path, index=False)
    else:
        frame.to_csv(path, index=False, **style)


def seconds(read: Callable[[], object]) -> float:
    return min(timeit.repeat(read, number=1, repeat=2))


def cost(path: Path) -> tuple[float, int]:
    """Seconds and the peak growth in bytes for one reading. Call it in a fresh process."""
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    elapsed = timeit.timeit(partial(read_table, path), number=1)
    done.set()
    return elapsed, max(sizes) - sizes[0]


def main(folder: Path) -> None:
    print("| file | rows × columns | time ÷ pandas |\n|---|---|---|")
    for name, rows, columns, style in FILES:
        write(path := folder / name, rows, columns, style)
        ours = seconds(partial(read_table, path))
        if path.suffix == ".xlsx":
            plain = seconds(partial(pd.read_excel, path, engine="calamine"))
        else:
            plain = seconds(partial(pd.read_csv, path, **style))
        print(f"| {name} | {rows:,} × {columns:,} | {ours / plain:.1f} |")

    print("\n| file, with ten times the rows | time ratio | memory ratio | memory ÷ file size |\n|---|---|---|---|")
    for name in ("long.csv", "wide.csv"):
        names, body = (folder / name).read_bytes().split(b"\n", 1)
        (large := folder / "large.csv").write_bytes(names + b"\n" + body * 10)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            (time, memory), (more_time, more_memory) = pool.map(cost, [folder / name, large], chunksize=1)
        ratios = more_time / time, more_memory / memory, more_memory / large.stat().st_size
        print(f"| {name} |", *(f"{ratio:.1f} |" for ratio in ratios))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
