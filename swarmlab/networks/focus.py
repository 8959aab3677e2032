"""Training part of a network: some of its last hidden nodes, with a decay of its own for each input."""

import numpy as np
from numpy.typing import NDArray

from swarmlab.networks.layers import Layers
from swarmlab.networks.loss import Table
from swarmlab.search.box import Array


class Focus:
    """A smaller network that computes the same as a whole one whose other nodes are silent, with weights of zero.

    Each input is multiplied by its relevance, and its weights are divided by it. No output changes, but one decay λ on
    the smaller network is a decay of λ / relevance² on that input's weights, so the trainers need know nothing of this.
    """

    def __init__(self, whole: Layers, awake: NDArray[np.int64], relevance: Array) -> None:
        """`awake` indexes the last hidden layer. `relevance` has a number for each input, and one for the bias."""
        self.whole, self.awake, self.relevance = whole, awake, relevance
        self.layers = Layers((*whole.sizes[:-2], len(awake), whole.sizes[-1]), whole.function, whole.output_bias)
        *earlier, hidden, output = whole.matrices(np.arange(whole.n_weights, dtype=float))
        output = np.hstack((output[:, awake], output[:, len(hidden) :]))  # any bias stays
        self._places = np.concatenate([matrix.ravel() for matrix in (*earlier, hidden[awake], output)]).astype(int)
        self._factors = np.ones(self.layers.n_weights)
        self.layers.matrices(self._factors)[0][:] = relevance

    def table(self, table: Table) -> Table:
        return Table(table.x * self.relevance[:, None], table.y)

    def narrow(self, weights: Array) -> Array:
        """The smaller network's weights, from the whole one's."""
        return weights[self._places] / self._factors

    def widen(self, weights: Array) -> Array:
        """The whole network's weights, from the smaller one's."""
        whole = np.zeros(self.whole.n_weights)
        whole[self._places] = weights * self._factors
        return whole
