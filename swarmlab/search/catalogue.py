"""Every method by name. A line here puts a method on the Compare page and the command line, and into the tests."""

from swarmlab.search.afsa import AFSA
from swarmlab.search.bas import BAS
from swarmlab.search.bsas import BSAS
from swarmlab.search.bso import BSO
from swarmlab.search.evolution import DifferentialEvolution
from swarmlab.search.method import Method
from swarmlab.search.momentum import MomentumBAS
from swarmlab.search.pso import PSO
from swarmlab.search.random_search import RandomSearch

METHODS: dict[str, type[Method]] = {
    "bas": BAS,
    "bsas": BSAS,
    "momentum": MomentumBAS,
    "bso": BSO,
    "afsa": AFSA,
    "pso": PSO,
    "de": DifferentialEvolution,
    "random": RandomSearch,
}


def method_named(method: Method | str) -> Method:
    """A method's default settings, given its name. Settings pass through."""
    if isinstance(method, Method):
        return method
    if isinstance(method, str) and method.lower() in METHODS:
        return METHODS[method.lower()]()
    raise ValueError(
        f"A method is a settings object, such as BAS(), or one of {', '.join(METHODS)}; not {method!r:.60}."
    )


def name_of(method: Method) -> str:
    return next(name for name, kind in METHODS.items() if kind is type(method))
