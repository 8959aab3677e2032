"""AFSA beside scikit-opt 0.6.6 on Rastrigin, and how a search grows with its length."""

import tracemalloc
from functools import partial
from typing import Any

import numpy as np
from report import seconds, table
from sko.AFSA import AFSA as PeerAFSA

from swarmlab import AFSA, BAS, landscape, minimize


def rastrigin(x: np.ndarray) -> Any:
    return (x * x - 10 * np.cos(2 * np.pi * x) + 10).sum(axis=-1)


def beside_the_peer(dim: int, fish: int, iterations: int, vectorized: bool) -> list[Any]:
    np.random.seed(0)
    peer = seconds(lambda: PeerAFSA(rastrigin, dim, size_pop=fish, max_iter=iterations, max_try_num=30).run(), 1)
    method = AFSA(n_fish=fish, try_number=30, iterations=iterations)
    ours = seconds(lambda: minimize(rastrigin, [(-5.12, 5.12)] * dim, method, vectorized=vectorized), 5)
    return [f"{dim}-D, {fish} fish, {'batches' if vectorized else 'one point at a time'}", ours, f"{peer / ours:.1f}×"]


def peak_megabytes(work: Any) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth(kind: Any, dim: int, iterations: int) -> list[Any]:
    short, long = (partial(landscape("sphere", dim).search, kind(iterations=n)) for n in (iterations // 10, iterations))
    memory = peak_megabytes(long)
    label = f"{kind.__name__}, {dim:,} variables, {iterations:,} iterations"
    return [label, seconds(long, 1) / seconds(short), memory / peak_megabytes(short), memory]


if __name__ == "__main__":
    cases = [(2, 40, 100, True), (2, 200, 100, True), (30, 40, 100, True), (2, 40, 100, False)]
    table(["30 tries, 100 iterations", "seconds", "speed over scikit-opt"], (beside_the_peer(*case) for case in cases))
    runs = [(BAS, 2, 10_000), (AFSA, 2, 5000), (BAS, 1000, 10_000), (AFSA, 1000, 10_000)]
    table(["against a tenth of the iterations", "time ×", "memory ×", "peak MB"], (growth(*run) for run in runs))
