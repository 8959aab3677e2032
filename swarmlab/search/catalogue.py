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
from swarmlab.settings import as_text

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


def parse_method(text: str) -> Method:
    """A method as typed: "afsa", or "afsa:n_fish=40,visual=2"."""
    name, _, changes = text.partition(":")
    pairs = (change.partition("=") for change in changes.split(",") if change.strip())
    return method_named(name.strip()).with_text({key.strip().replace("-", "_"): value for key, _, value in pairs})


def method_text(method: Method) -> str:
    """What `parse_method` reads."""
    changes = ",".join(f"{name}={as_text(value)}" for name, value in method.changed().items())
    return f"{name_of(method)}:{changes}".rstrip(":")


def name_of(method: Method) -> str:
    return next(name for name, kind in METHODS.items() if kind is type(method))
