from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import swarmlab
from swarmlab.data.splits import holdout
from swarmlab.studies.baselines import PENALTIES, naive_forecasts, ridge
from swarmlab.studies.metrics import measure
from swarmlab.studies.recipe import Recipe
from swarmlab.studies.training import assessment_seconds, load_dataset

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"a": RNG.uniform(-2, 2, 80), "b": RNG.uniform(-2, 2, 80), "kind": ["p", "q"] * 40})
TABLE["y"] = TABLE["a"] * TABLE["b"] + RNG.normal(0, 0.05, 80)


def weights(result):
    return result.model.network.to_dict()


@pytest.mark.parametrize("network", ["bp", "wnn"])
@pytest.mark.parametrize("split", ["random", "last"])
def test_changing_the_test_rows_changes_no_weight(network, split, rng):
    frame = TABLE.assign(flat=1.0)
    first = swarmlab.fit(frame, network, split=split, targets="y")
    test = first.folds[0].split.test
    frame.loc[test, ["a", "flat", "y"]] = rng.normal(50, 9, (len(test), 3))
    frame.loc[test, "kind"] = "only in the test"
    assert weights(swarmlab.fit(frame, network, split=split, targets="y")) == weights(first)


def test_changing_the_future_of_a_series_changes_no_weight(rng):
    frame = pd.DataFrame({"year": range(1900, 2000), "y": rng.normal(size=100).cumsum()})
    first = swarmlab.fit(frame, lags=(1, 2), horizon=3)
    frame.loc[frame["year"] >= first.places[first.folds[0].split.test[0]], "y"] += 100
    assert weights(swarmlab.fit(frame, lags=(1, 2), horizon=3)) == weights(first)


def test_a_constant_column_and_row_numbers_change_nothing():
    cluttered = swarmlab.fit(TABLE.assign(flat=7.0, n=range(80)), targets="y")
    assert weights(cluttered) == weights(swarmlab.fit(TABLE))
    assert 'Not used as inputs, being constant in the training rows: "flat".' in cluttered.notes


def test_newest_first_gives_the_same_result(rng):
    frame = pd.DataFrame({"date": pd.date_range("2020", periods=60), "y": rng.normal(size=60).cumsum()})
    forward, backward = (swarmlab.fit(rows, lags=(1, 2), season=7) for rows in (frame, frame[::-1]))
    pd.testing.assert_frame_equal(forward.metrics, backward.metrics)
    pd.testing.assert_frame_equal(forward.forecast, backward.forecast)


@pytest.mark.parametrize("shape", [(40, 5), (15, 60)])
def test_ridge_equals_scikit_learns(shape, rng):
    X, new = rng.normal(size=shape) * rng.uniform(1, 50, shape[1]), rng.normal(size=(4, shape[1]))
    Y = X[:, :2] + rng.normal(size=(len(X), 2)) * [3, 30]
    oracle = make_pipeline(StandardScaler(), RidgeCV(PENALTIES, alpha_per_target=True)).fit(X, Y)
    np.testing.assert_allclose(ridge(X, Y)(new), oracle.predict(new), rtol=1e-5)


def test_metrics_equal_their_definitions():
    actual, predicted = np.array([[2.0], [4], [9]]), np.array([[3.0], [4], [6]])
    rmse = sk.root_mean_squared_error(actual, predicted)
    assert measure(actual, predicted) == pytest.approx(
        {
            "RMSE": rmse,
            "MAE": 4 / 3,
            "R²": sk.r2_score(actual, predicted),
            "MAPE %": 250 / 9,
            "bias": -2 / 3,
            "RPD": 13**0.5 / rmse,
        }
    )
    assert np.isnan(measure(actual - 2, predicted)["MAPE %"])


def test_naive_forecasts_use_only_the_past():
    data = load_dataset(pd.DataFrame({"y": np.arange(20.0) ** 2}), lags=1, horizon=5, season=4, split="last")
    split = holdout(data, 0)
    row = split.test[0]
    assert data.outputs[row, 0] == 13**2
    forecasts = {name: values[row].tolist() for name, values in naive_forecasts(data, split).items()}
    assert forecasts["the last value"] == [144] * 5
    assert forecasts["last season"] == [81, 100, 121, 144, 81]
    assert forecasts["the seasonal mean"][0] == pytest.approx((1 + 25 + 81) / 3)


def test_the_best_naive_forecast_is_the_baseline(rng):
    frame = pd.DataFrame({"y": np.tile([0.0, 9, 3, 7], 25) + rng.normal(0, 0.5, 100)})
    assert swarmlab.fit(frame, search=None, lags=1, season=4).baselines == ("ridge regression", "the seasonal mean")


def test_the_verdict_says_when_the_network_wins_loses_or_overfits(rng):
    assert "beats ridge" in swarmlab.fit(TABLE).verdict[0]
    noise = swarmlab.fit(TABLE.assign(y=rng.normal(size=80)), swarmlab.BP(hidden=30, weight_decay=0), None)
    assert "no better than ridge" in noise.verdict[0]
    assert "overfits" in noise.verdict[1]


def test_cross_validation_reports_a_spread_and_saves_a_model_of_all_rows():
    result = swarmlab.fit(TABLE, split="kfold", folds=4)
    assert "±" in result.summary()["RMSE"][0]
    assert result.model.settings["training_rows"] == 80
    assert set(result.predictions()["used_for"]) == {"test"}


def test_wine_is_classified_and_its_confusion_matrix_matches_its_accuracy():
    result = swarmlab.fit("wine_cultivar")
    counts = result.confusion().to_numpy()
    assert result.metrics["accuracy"][0] == np.trace(counts) / counts.sum() > 0.9


def test_a_diverging_trainer_is_reported_in_words():
    result = swarmlab.fit(TABLE, replace(swarmlab.BP(), trainer="gd", learning_rate=50, weight_decay=0))
    assert any("diverged" in note for note in result.notes)
    assert np.isfinite(result.metrics["RMSE"]).all()


def test_the_heading_names_the_target_that_was_taken_by_default():
    table = pd.DataFrame({"x": np.linspace(0, 1, 20), "last": np.linspace(0, 1, 20) ** 2})
    assert swarmlab.fit(table, search=None).heading.startswith('BP alone for "last", trained on 16 rows')


def test_a_classifiers_picture_puts_exactly_its_mistakes_below_zero():
    result = swarmlab.fit("wine_cultivar", swarmlab.BP(trainer="gd", epochs=3, weight_decay=0), None)
    counts, test = result.confusion().to_numpy(), result.playback.groups[1]
    assert (test.predicted[-1] < 0).sum() == counts.sum() - counts.trace() > 0
    assert np.bincount(test.actual.round().astype(int))[1:].tolist() == counts.sum(axis=1).tolist()


def test_the_network_alone_is_the_same_beside_a_searched_one_as_by_itself():
    beside, alone = (swarmlab.fit("gasoline_nir", search=search, split="kfold", folds=2) for search in ("bas", None))
    assert beside.contenders == ["BP with BAS", "BP alone", "ridge regression"]
    np.testing.assert_array_equal(beside.tested("BP alone")[1], alone.tested("BP alone")[1])


@pytest.mark.parametrize(("options", "fits"), [({}, 1), ({"split": "kfold", "folds": 3}, 4)])
def test_an_estimate_counts_the_trainings_that_will_run(options, fits):
    data, recipe = load_dataset(TABLE, **options), Recipe(swarmlab.BP(), swarmlab.BAS())
    searched, alone = fits * recipe.seconds(data), fits * recipe.alone.seconds(data)
    assert assessment_seconds(data, recipe, whole=False) == pytest.approx(searched)
    assert assessment_seconds(data, recipe) == pytest.approx(searched + alone)
    assert assessment_seconds(data, recipe.alone) == pytest.approx(alone)
