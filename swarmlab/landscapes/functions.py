"""The standard test functions. Each takes (points, dim) and returns (points,)."""

import numpy as np
from numpy import cos, exp, pi, sin, sqrt

from swarmlab.search.box import Array


def sphere(x: Array) -> Array:
    return (x * x).sum(axis=1)


def rosenbrock(x: Array) -> Array:
    return (100 * (x[:, 1:] - x[:, :-1] ** 2) ** 2 + (1 - x[:, :-1]) ** 2).sum(axis=1)


def rastrigin(x: Array) -> Array:
    return (x * x + 20 * sin(pi * x) ** 2).sum(axis=1)  # 10 − 10·cos(2πx), without the cancellation near 0


def ackley(x: Array) -> Array:
    dim = x.shape[1]
    return -20 * np.expm1(-0.2 * sqrt(sphere(x) / dim)) - np.e * np.expm1(cos(2 * pi * x).sum(axis=1) / dim - 1)


def griewank(x: Array) -> Array:
    return sphere(x) / 4000 + (1 - cos(x / sqrt(np.arange(1, x.shape[1] + 1))).prod(axis=1))


def schwefel(x: Array) -> Array:
    return (418.9828872724338 - x * sin(sqrt(abs(x)))).sum(axis=1)


def michalewicz_terms(x: Array, index: Array | int) -> Array:
    return -sin(x) * sin(index * x * x / pi) ** 20


def michalewicz(x: Array) -> Array:
    return michalewicz_terms(x, np.arange(1.0, x.shape[1] + 1)).sum(axis=1)


def michalewicz_best(dim: int) -> list[tuple[float, ...]]:
    """Each term has a variable of its own, so each is minimised alone: on a grid, then on finer grids."""
    best = []
    for index in range(1, dim + 1):
        grid = np.linspace(0, pi, 400 * index)
        for _ in range(6):
            at, gap = grid[michalewicz_terms(grid, index).argmin()], grid[1] - grid[0]
            grid = np.linspace(at - gap, at + gap, 41)
        best.append(float(at))
    return [tuple(best)]


def levy(x: Array) -> Array:
    w = (x - 1) / 4
    middle = (w[:, :-1] ** 2 * (1 + 10 * sin(pi * (w[:, :-1] + 1) + 1) ** 2)).sum(axis=1)
    return sin(pi * w[:, 0]) ** 2 + middle + w[:, -1] ** 2 * (1 + sin(2 * pi * w[:, -1]) ** 2)


def styblinski_tang(x: Array) -> Array:
    square = x * x
    return (square * square - 16 * square + 5 * x).sum(axis=1) / 2


def himmelblau(points: Array) -> Array:
    x, y = points.T
    return (x * x + y - 11) ** 2 + (x + y * y - 7) ** 2


def goldstein_price(points: Array) -> Array:
    x, y = points.T
    first = 1 + (x + y + 1) ** 2 * (19 - 14 * x + 3 * x * x - 14 * y + 6 * x * y + 3 * y * y)
    return first * (30 + (2 * x - 3 * y) ** 2 * (18 - 32 * x + 12 * x * x + 48 * y - 36 * x * y + 27 * y * y))


def six_hump_camel(points: Array) -> Array:
    x, y = points.T
    xx, yy = x * x, y * y
    return (4 - 2.1 * xx + xx * xx / 3) * xx + x * y + (4 * yy - 4) * yy


def easom(points: Array) -> Array:
    return -cos(points).prod(axis=1) * exp(-sphere(points - pi))


def drop_wave(points: Array) -> Array:
    square = sphere(points)
    return -(1 + cos(12 * sqrt(square))) / (0.5 * square + 2)


def eggholder(points: Array) -> Array:
    x, y = points[:, 0], points[:, 1] + 47
    return -y * sin(sqrt(abs(x / 2 + y))) - x * sin(sqrt(abs(x - y)))


def sine_ramp(points: Array) -> Array:
    x = points[:, 0]
    return x * sin(10 * pi * x) + 2


def sinc(points: Array) -> Array:
    return np.sinc(points / pi).prod(axis=1)
