"""The built-in landscapes: where each is defined, where its best points are, and what makes it hard."""

from collections.abc import Callable
from dataclasses import dataclass
from math import pi

from swarmlab.landscapes import functions as fn
from swarmlab.search.box import Array

Points = list[tuple[float, ...]]


@dataclass(frozen=True)
class Entry:
    title: str
    hint: str
    f: Callable[[Array], Array]
    bounds: tuple[float, float]  # of every variable
    best_points: Callable[[int], Points]  # given the number of variables
    tolerance: float  # a run this close to the best value has found it; in 2-D, no other local optimum is this close
    dims: range = range(1, 100_001)
    central: bool = False  # the best point is at or near the centre, and stays the best if the function is shifted
    maximize: bool = False


def _diagonal(value: float) -> Callable[[int], Points]:
    return lambda dim: [(value,) * dim]


def _at(*points: tuple[float, ...]) -> Callable[[int], Points]:
    return lambda dim: list(points)


_PLANE = range(2, 3)

# fmt: off
LANDSCAPES = {
    "sphere": Entry(
        "Sphere", "One smooth bowl: the only test is how fast and how exactly a search settles.",
        fn.sphere, (-5.12, 5.12), _diagonal(0), 0.01, central=True),
    "himmelblau": Entry(
        "Himmelblau", "Four equally deep minima: the start decides which one a search finds.",
        fn.himmelblau, (-5, 5),
        _at((3, 2), (-2.805118086952745, 3.131312518250573), (-3.779310253377747, -3.283185991286170),
            (3.584428340330492, -1.848126526964404)), 0.1, _PLANE),
    "six_hump_camel": Entry(
        "Six-hump camel", "Six dips on a flat floor between steep walls; two of them are the deepest.",
        fn.six_hump_camel, (-2, 2),
        _at((0.0898420131003, -0.7126564030207), (-0.0898420131003, 0.7126564030207)), 0.01, _PLANE, central=True),
    "rosenbrock": Entry(
        "Rosenbrock", "The curved valley is easy to find; its nearly level floor is hard to follow.",
        fn.rosenbrock, (-2.048, 2.048), _diagonal(1), 0.01, range(2, 100_001)),
    "goldstein_price": Entry(
        "Goldstein–Price", "Values run from 3 to a million, with three false minima near the true one.",
        fn.goldstein_price, (-2, 2), _at((0, -1)), 0.5, _PLANE),
    "styblinski_tang": Entry(
        "Styblinski–Tang", "A broad basin in every corner; only one is the deepest.",
        fn.styblinski_tang, (-5, 5), _diagonal(-2.903534027771177), 0.1),
    "rastrigin": Entry(
        "Rastrigin", "A bowl covered in a grid of pits, each one a trap for a short step.",
        fn.rastrigin, (-5.12, 5.12), _diagonal(0), 0.5, central=True),
    "ackley": Entry(
        "Ackley", "A nearly flat, rippled plain gives little hint of the funnel in its middle.",
        fn.ackley, (-32.768, 32.768), _diagonal(0), 1, central=True),
    "griewank": Entry(
        "Griewank", "A plain bowl from afar; zoom in, and thousands of shallow pits appear.",
        fn.griewank, (-600, 600), _diagonal(0), 0.005, central=True),
    "levy": Entry(
        "Levy", "Parallel troughs of unequal depth, with ridges to cross between them.",
        fn.levy, (-10, 10), _diagonal(1), 0.05, central=True),
    "drop_wave": Entry(
        "Drop-wave", "Rings within rings: the innermost is almost as deep as the tiny centre.",
        fn.drop_wave, (-5.12, 5.12), _diagonal(0), 0.05, _PLANE, central=True),
    "schwefel": Entry(
        "Schwefel", "Deceptive: the deepest pit is in a corner, far from the next deepest.",
        fn.schwefel, (-500, 500), _diagonal(420.9687463599821), 10),
    "michalewicz": Entry(
        "Michalewicz", "Flat almost everywhere, with narrow canyons; the minimum is where they cross.",
        fn.michalewicz, (0, pi), fn.michalewicz_best, 0.05, range(1, 101)),
    "eggholder": Entry(
        "Eggholder", "Deep, irregular pits all over; the deepest lies on the very edge.",
        fn.eggholder, (-512, 512), _at((512, 404.2318050)), 2, _PLANE),
    "easom": Entry(
        "Easom", "A needle in a haystack: one small hole in a plain that is level to the last digit.",
        fn.easom, (-100, 100), _at((pi, pi)), 0.1, _PLANE, central=True),
    "sine_ramp": Entry(
        "x·sin(10πx) + 2", "A textbook curve to maximise: each peak is a little higher than the last.",
        fn.sine_ramp, (-1, 2), _at((1.8505474660,)), 0.05, range(1, 2), maximize=True),
    "sinc": Entry(
        "sin(x)/x · sin(y)/y", "A textbook surface to maximise: one tall peak among low ripples.",
        fn.sinc, (-10, 10), _diagonal(0), 0.01, _PLANE, central=True, maximize=True),
}
# fmt: on
