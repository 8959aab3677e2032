import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_wine, make_friedman1
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from swarmlab import AFSA, BAS, BPClassifier, BPRegressor, WNNClassifier, WNNRegressor
from swarmlab.networks.settings import BP, WNN

X, y = make_friedman1(90, 5, random_state=0)
SMALL = {"hidden": 4, "epochs": 30}


@parametrize_with_checks(
    [BPRegressor(), BPClassifier(**SMALL), WNNRegressor(**SMALL, search="bas"), WNNClassifier(**SMALL, search="bas")]
)
def test_scikit_learns_checks_pass(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("estimator", "kind"), [(BPRegressor, BP), (WNNRegressor, WNN)])
def test_the_parameters_are_the_settings_with_their_defaults(estimator, kind):
    assert estimator().get_params() == vars(kind()) | {"search": kind.default_search, "random_state": 0}


@pytest.mark.parametrize(("estimator", "search"), [(BPRegressor, BAS()), (WNNRegressor, AFSA())])
def test_a_search_and_its_name_give_the_same_predictions(estimator, search):
    by_name, by_object = estimator(**SMALL), estimator(**SMALL, search=search)
    assert np.array_equal(by_name.fit(X, y).predict(X), by_object.fit(X, y).predict(X))


def test_the_published_estimators_carry_the_published_numbers():
    bp, wnn = (clone(kind.published(random_state=5)).get_params() for kind in (BPRegressor, WNNRegressor))
    assert (bp["search__step"], bp["search__eta"], bp["epochs"], bp["random_state"]) == (30, 0.8, 3000, 5)
    assert (wnn["search__n_fish"], wnn["search__crowding"], wnn["epochs"]) == (40, 0.168, 200)


def test_a_grid_search_reaches_the_settings_of_a_named_search_in_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), BPRegressor())
    grid = GridSearchCV(pipeline, {"bpregressor__search__eta": [0.8], "bpregressor__hidden": [1, 9]}, cv=3).fit(X, y)
    assert (grid.best_estimator_[-1].search, grid.best_estimator_[-1].hidden) == (BAS(eta=0.8), 9)


def test_a_search_and_its_settings_can_be_set_together():
    assert BPRegressor().set_params(search__n_fish=7, search="afsa").search == AFSA(n_fish=7)


@pytest.mark.parametrize(("search", "cause"), [(None, "search is None"), ("afsa", "AFSA has no setting eta")])
def test_a_setting_that_the_search_lacks_is_named(search, cause):
    with pytest.raises(ValueError, match=cause):
        BPRegressor(search=search).set_params(search__eta=0.9)


def test_a_bad_setting_is_named_at_the_fit():
    with pytest.raises(ValueError, match="wavelet must be one of"):
        WNNRegressor(wavelet="haar").fit(X, y)


@pytest.mark.parametrize("shape", [(90,), (90, 1)])
def test_predictions_take_the_shape_of_the_target(shape):
    frame = pd.DataFrame(X, columns=list("abcde"))
    assert BPRegressor(**SMALL).fit(frame, y.reshape(shape)).predict(frame).shape == shape


@pytest.mark.parametrize("estimator", [BPClassifier(), WNNClassifier(hidden=8, epochs=60)])
def test_the_classifiers_tell_the_wines_apart(estimator):
    wines, cultivars = load_wine(return_X_y=True)
    assert cross_val_score(estimator, wines, np.array(list("abc"))[cultivars], cv=2).mean() > 0.9
