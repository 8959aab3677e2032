"""The two networks as scikit-learn estimators."""

from dataclasses import replace
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from swarmlab.networks.fitting import fit_network
from swarmlab.networks.settings import BP, WNN, NetworkSettings
from swarmlab.search import Method, method_named
from swarmlab.search.box import Array


class _Estimator(BaseEstimator):
    """After `fit`, `network_` is the network and `result_` is the whole `Fit`."""

    _settings: ClassVar[type[NetworkSettings]]
    search: Method | str | None
    random_state: Any

    @classmethod
    def published(cls, random_state: Any = 0) -> Self:
        """The estimator with the published recipe's network and search."""
        settings, search = cls._settings.published()
        return cls(**vars(settings), search=search, random_state=random_state)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params(deep)
        if deep and isinstance(self.search, Method):
            params |= {f"search__{name}": value for name, value in vars(self.search).items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """`search__eta` and the like change the search, whether that is a settings object or a name."""
        nested = {key.removeprefix("search__"): params.pop(key) for key in list(params) if key.startswith("search__")}
        super().set_params(**params)
        if nested:
            if self.search is None:
                raise ValueError(f"search is None, so it has no setting {next(iter(nested))}.")
            search = method_named(self.search)
            if unknown := sorted(nested.keys() - search.specs().keys()):
                raise ValueError(
                    f"{type(search).__name__} has no setting {unknown[0]}; it has {', '.join(search.specs())}."
                )
            self.search = replace(search, **nested)
        return self

    def _keep(self, arguments: dict[str, Any]) -> None:
        for name in self._get_param_names():
            setattr(self, name, arguments[name])

    def _fit(self, X: Array, Y: Array) -> Self:
        settings = self._settings(**{name: getattr(self, name) for name in self._settings.specs()})
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        self.result_ = fit_network(X, Y, settings, self.search, int(seed))
        self.network_ = self.result_.network
        return self

    def _outputs(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self.network_.predict(validate_data(self, X, reset=False))


class _Regressor(MultiOutputMixin, RegressorMixin, _Estimator):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, targets = validate_data(self, X, y, multi_output=True, y_numeric=True)
        self._flat = targets.ndim == 1
        return self._fit(inputs, targets)

    def predict(self, X: ArrayLike) -> Array:
        outputs = self._outputs(X)
        return outputs[:, 0] if self._flat else outputs


class _Classifier(ClassifierMixin, _Estimator):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        return self._fit(inputs, 1.0 * (labels[:, None] == self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self._outputs(X).argmax(axis=1)
        return self.classes_[winners]

    def decision_function(self, X: ArrayLike) -> Array:
        """Each class's output, trained toward 1 for that class and 0 otherwise. For two classes, their difference."""
        outputs = self._outputs(X)
        return outputs[:, 1] - outputs[:, 0] if len(self.classes_) == 2 else outputs


# scikit-learn reads an estimator's parameters from its signature, so the settings are spelled out.
class _BP(_Estimator):
    _settings = BP

    def __init__(
        self,
        *,
        search: Method | str | None = BP.default_search,
        hidden: tuple[int, ...] | int = BP.hidden,
        activation: str = BP.activation,
        init: str = BP.init,
        trainer: str = BP.trainer,
        learning_rate: float = BP.learning_rate,
        momentum: float = BP.momentum,
        adaptive: bool = BP.adaptive,
        epochs: int = BP.epochs,
        goal: float = BP.goal,
        weight_decay: float | None = BP.weight_decay,
        fitness: str = BP.fitness,
        fitness_epochs: int = BP.fitness_epochs,
        fitness_goal: float = BP.fitness_goal,
        init_scale: float = BP.init_scale,
        search_range: float = BP.search_range,
        scaling: str = BP.scaling,
        output_bias: bool = BP.output_bias,
        random_state: Any = 0,
    ) -> None:
        self._keep(locals())


class _WNN(_Estimator):
    _settings = WNN

    def __init__(
        self,
        *,
        search: Method | str | None = WNN.default_search,
        hidden: int = WNN.hidden,
        wavelet: str = WNN.wavelet,
        init: str = WNN.init,
        choose_nodes: bool = WNN.choose_nodes,
        train_dilation: bool = WNN.train_dilation,
        trainer: str = WNN.trainer,
        learning_rate: float = WNN.learning_rate,
        momentum: float = WNN.momentum,
        adaptive: bool = WNN.adaptive,
        epochs: int = WNN.epochs,
        goal: float = WNN.goal,
        weight_decay: float | None = WNN.weight_decay,
        fitness: str = WNN.fitness,
        fitness_epochs: int = WNN.fitness_epochs,
        fitness_goal: float = WNN.fitness_goal,
        init_scale: float = WNN.init_scale,
        search_range: float = WNN.search_range,
        scaling: str = WNN.scaling,
        output_bias: bool = WNN.output_bias,
        random_state: Any = 0,
    ) -> None:
        self._keep(locals())


class BPRegressor(_Regressor, _BP):
    """A BP network whose starting weights a search picks. It takes `search`, and the settings of `BP`."""


class WNNRegressor(_Regressor, _WNN):
    """A wavelet network whose start and size a search picks. It takes `search`, and the settings of `WNN`."""


class BPClassifier(_Classifier, _BP):
    """A BP network with one output for each class. The largest output wins."""


class WNNClassifier(_Classifier, _WNN):
    """A wavelet network with one output for each class. The largest output wins."""
