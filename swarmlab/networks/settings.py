"""The settings of the two networks, with their defaults and their published recipes."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from swarmlab.networks.activations import SIGMOIDS, WAVELETS
from swarmlab.search import AFSA, BAS, Method
from swarmlab.settings import Settings, setting

TRAINER_TITLES = {
    "lm": "Levenberg–Marquardt",
    "sgd": "Gradient descent, record by record",
    "gd": "Gradient descent, full batch",
    "rprop": "Rprop",
    "cg": "Conjugate gradient",
    "lbfgs": "Quasi-Newton (L-BFGS)",
}


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(Settings):
    """What both networks share. `hidden` and `init` are declared by each."""

    title: ClassVar[str]
    default_search: ClassVar[str]

    hidden: Any = None
    init: str = ""
    trainer: str = setting(
        "lm", str, "Trainer", "How the weights are trained once the search has picked their start.",
        choices=tuple(TRAINER_TITLES), main=True,
    )  # fmt: skip
    learning_rate: float = setting(
        0.05, float, "Learning rate", "The size of a gradient step. Too large is unstable; too small is slow.",
        positive=True, high=1e6, slider=(0.001, 2), log=True,
    )  # fmt: skip
    momentum: float = setting(
        0.0, float, "Momentum", "The share of the last change that is added to the next one.",
        high=0.999, slider=(0, 0.99),
    )  # fmt: skip
    adaptive: bool = setting(
        False, bool, "Adaptive rate", "The rate grows while the error falls, and backs off when it rises."
    )
    epochs: int = setting(
        500, int, "Epochs", "The most passes through the training rows. Training ends sooner once it has converged.",
        high=10**7, slider=(1, 3000), log=True, main=True,
    )  # fmt: skip
    goal: float = setting(
        0.0, float, "Goal", "Training stops when the mean squared error of the scaled target falls to this.",
        slider=(0, 0.01),
    )  # fmt: skip
    weight_decay: float | None = setting(
        None, float, "Weight decay", "The penalty on squared weights. Left out, it is chosen from the training rows.",
        high=1e9, slider=(1e-8, 10), log=True,
    )  # fmt: skip
    fitness: str = setting(
        "solved", str, "Fitness",
        "A candidate's error: as it stands (plain), with its output layer solved by least squares, or once trained.",
        choices=("plain", "solved", "trained"),
    )  # fmt: skip
    fitness_epochs: int = setting(
        5, int, "Epochs a candidate", "The most epochs for which a candidate is trained to find its fitness.",
        low=1, high=10**5, slider=(1, 1000), log=True,
    )  # fmt: skip
    fitness_goal: float = setting(
        0.0, float, "Goal of a candidate", "A candidate's training stops at this mean squared error.", slider=(0, 0.01)
    )
    init_scale: float = setting(
        1.0, float, "Starting scale", "Multiplies the hidden nodes' starting weights. Large weights saturate them.",
        positive=True, high=1e4, slider=(0.01, 100), log=True,
    )  # fmt: skip
    search_range: float = setting(
        1.0, float, "Search range", "How far the search may go, as a multiple of the range of the starting weights.",
        low=1, high=1e4, slider=(1, 200), log=True,
    )  # fmt: skip
    scaling: str = setting(
        "balanced", str, "Scaling",
        "Inputs' variances sum to 1 (balanced), are each 1 (standard), or inputs span [−1, 1] or [0, 1] (unit).",
        choices=("balanced", "standard", "symmetric", "unit"),
    )  # fmt: skip
    output_bias: bool = setting(True, bool, "Output bias", "Each output adds a constant of its own.")

    @classmethod
    def published(cls) -> tuple[Self, Method]:
        """The network and the search of the published recipe."""
        raise NotImplementedError

    @property
    def layer_sizes(self) -> tuple[int, ...]:
        """The nodes in each hidden layer, at most."""
        return self.hidden if isinstance(self.hidden, tuple) else (self.hidden,)

    @property
    def function(self) -> str:
        """The name of the hidden nodes' activation or wavelet."""
        raise NotImplementedError

    @property
    def searches_nodes(self) -> bool:
        return False

    @property
    def trains_dilations(self) -> bool:
        return False

    def ignored(self, searched: bool) -> set[str]:
        """The settings that have no effect, given the others and whether there is a search."""
        names = set()
        if self.trainer not in ("sgd", "gd"):
            names |= {"learning_rate", "momentum", "adaptive"}
        if not searched:
            names |= {"fitness", "search_range", "choose_nodes"}
        if not searched or self.fitness != "trained":
            names |= {"fitness_epochs", "fitness_goal"}
        return names & self.specs().keys()


@dataclass(frozen=True, kw_only=True)
class BP(NetworkSettings):
    """A back-propagation network: sigmoid hidden layers and a linear output layer."""

    title: ClassVar[str] = "BP network"
    default_search: ClassVar[str] = "bas"

    hidden: tuple[int, ...] = setting(
        (9,), tuple, "Hidden nodes", "The nodes in each hidden layer. Too few underfit; too many can overfit.",
        low=1, high=2000, slider=(1, 50), main=True,
    )  # fmt: skip
    init: str = setting(
        "scaled", str, "Starting weights",
        "Scaled by 1/√inputs; uniform (biases in [0, 1]); symmetric (all in [−1, 1]); or by Nguyen and Widrow's rule.",
        choices=("scaled", "uniform", "symmetric", "nguyen-widrow"),
    )  # fmt: skip
    activation: str = setting(
        "tanh", str, "Activation", "Tanh runs from −1 to 1, logistic from 0 to 1, and shifted from −½ to ½.",
        choices=tuple(SIGMOIDS), main=True,
    )  # fmt: skip

    @classmethod
    def published(cls) -> tuple[Self, Method]:
        network = cls(
            init="symmetric", scaling="unit", epochs=3000, goal=1e-6, weight_decay=0,
            fitness="trained", fitness_epochs=1000, fitness_goal=1e-3, search_range=151,
        )  # fmt: skip
        return network, BAS(step=30, eta=0.8, c=5, iterations=100)

    @property
    def function(self) -> str:
        return self.activation


@dataclass(frozen=True, kw_only=True)
class WNN(NetworkSettings):
    """A wavelet network: one hidden layer of shifted and dilated wavelets, and a linear output layer."""

    title: ClassVar[str] = "Wavelet network"
    default_search: ClassVar[str] = "afsa"

    hidden: int = setting(
        20, int, "Most nodes", "The search chooses a node count up to this. Without a search, all are used.",
        low=1, high=2000, slider=(1, 50), main=True,
    )  # fmt: skip
    init: str = setting(
        "spread", str, "Starting weights",
        "Wavelets of many widths spread over the data; or, as published, w, v, a and b all in [−1, 1] (symmetric).",
        choices=("spread", "symmetric"),
    )  # fmt: skip
    wavelet: str = setting(
        "morlet", str, "Wavelet", "The shape of each hidden node.", choices=tuple(WAVELETS), main=True
    )
    choose_nodes: bool = setting(True, bool, "Search the node count", "The search also chooses how many nodes to use.")
    train_dilation: bool = setting(
        False, bool, "Train the dilation", "Train w, b and a apart, as published, instead of the ratios w/a and b/a."
    )

    @classmethod
    def published(cls) -> tuple[Self, Method]:
        network = cls(
            init="symmetric", scaling="symmetric", output_bias=False, train_dilation=True, fitness="plain",
            trainer="sgd", learning_rate=0.01, epochs=200, goal=1e-4, weight_decay=0,
        )  # fmt: skip
        return network, AFSA(n_fish=40, visual=1, step=0.05, crowding=0.168, try_number=30, decay=1, iterations=100)

    @property
    def function(self) -> str:
        return self.wavelet

    @property
    def searches_nodes(self) -> bool:
        return self.choose_nodes

    @property
    def trains_dilations(self) -> bool:
        return self.train_dilation


NETWORKS: dict[str, type[NetworkSettings]] = {"bp": BP, "wnn": WNN}
