"""A network with its search, and one split of a dataset as the numbers that it trains on."""

from dataclasses import dataclass
from typing import Any

from swarmlab.data.cells import Values
from swarmlab.data.dataset import Dataset
from swarmlab.data.encoding import encode, learn_inputs, one_hot
from swarmlab.data.reading.table import quoted
from swarmlab.data.splits import Split
from swarmlab.networks.fitting import Fit, estimated_seconds, fit_network
from swarmlab.networks.model import decided
from swarmlab.networks.settings import NetworkSettings
from swarmlab.progress import Progress
from swarmlab.search import Method, name_of


@dataclass(frozen=True)
class Recipe:
    network: NetworkSettings
    search: Method | None
    restarts: int = 0  # random starts, in place of a search

    @property
    def label(self) -> str:
        name = type(self.network).__name__
        if self.search:
            return f"{name} with {name_of(self.search).upper()}"
        return f"{name} with {self.restarts} restarts" if self.restarts else f"{name} alone"

    @property
    def code(self) -> str:
        restarts = f", restarts={self.restarts}" if self.restarts else ""
        return f"{self.network.code}, {self.search and self.search.code}{restarts}"

    @property
    def alone(self) -> "Recipe":
        """The same network from one random start."""
        return Recipe(self.network, None)

    def seconds(self, data: Dataset) -> float:
        return estimated_seconds(self.network, self.search, *data.shape) * max(self.restarts, 1)


class Material:
    """Everything here is learnt from the training rows alone."""

    def __init__(self, data: Dataset, split: Split) -> None:
        self.data, self.split = data, split
        self.inputs = learn_inputs(data.inputs, split.train)
        self.X_train, self.X_test = (encode(self.inputs, data.inputs, rows) for rows in split)
        self.classes = tuple(sorted(set(data.outputs[split.train, 0]))) if data.classifies else ()
        if len(self.classes) == 1:
            raise ValueError(
                f"In every training row, the target {quoted(data.targets[0])} is {quoted(self.classes[0])}, "
                "so there is nothing to tell apart. Choose another target."
            )

    def Y(self, rows: Any) -> Values:
        return one_hot(self.data.outputs[rows, 0], self.classes) if self.classes else self.data.outputs[rows]

    def fit(self, recipe: Recipe, seed: int, progress: Progress, record: bool = False) -> Fit:
        return fit_network(
            self.X_train, self.Y(self.split.train), recipe.network, recipe.search, seed,
            progress=progress, record=record, restarts=recipe.restarts,
        )  # fmt: skip

    def predictions(self, predict: Any) -> tuple[Values, Values]:
        """For the training rows and for the test rows."""
        return decided(predict(self.X_train), self.classes), decided(predict(self.X_test), self.classes)
