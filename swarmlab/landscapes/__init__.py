"""Functions to search: a catalogue of test functions, and typed formulas."""

from swarmlab.landscapes.catalogue import LANDSCAPES
from swarmlab.landscapes.terrain import Landscape, landscape

__all__ = ["LANDSCAPES", "Landscape", "landscape"]
