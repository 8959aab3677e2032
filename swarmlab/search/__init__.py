"""Derivative-free searches over a box."""

from swarmlab.search.afsa import AFSA
from swarmlab.search.bas import BAS
from swarmlab.search.bsas import BSAS
from swarmlab.search.bso import BSO
from swarmlab.search.catalogue import METHODS, method_named, name_of
from swarmlab.search.evolution import DifferentialEvolution
from swarmlab.search.method import Method
from swarmlab.search.momentum import MomentumBAS
from swarmlab.search.pso import PSO
from swarmlab.search.random_search import RandomSearch
from swarmlab.search.run import maximize, minimize
from swarmlab.search.trace import Result

__all__ = [
    "AFSA",
    "BAS",
    "BSAS",
    "BSO",
    "METHODS",
    "PSO",
    "DifferentialEvolution",
    "Method",
    "MomentumBAS",
    "RandomSearch",
    "Result",
    "maximize",
    "method_named",
    "minimize",
    "name_of",
]
