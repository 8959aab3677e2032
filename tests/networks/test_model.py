import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import swarmlab
from swarmlab.networks.model_file import model_text, parse_model
from swarmlab.studies.training import load_dataset

STORED = Path(__file__).parent / "stored"
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"温度": RNG.uniform(0, 10, 60), "kind": ["a", "b", "1"] * 20, "b": RNG.uniform(-1, 1, 60)})
TABLE["y"] = TABLE["温度"] + 5 * (TABLE["kind"] == "b") + TABLE["b"]
WAVE = pd.DataFrame({"date": pd.date_range("2020-01-01", periods=90), "y": np.sin(np.arange(90) / 3)})


@pytest.fixture(scope="module")
def trained():
    return swarmlab.fit(TABLE)


@pytest.fixture(scope="module")
def forecaster():
    return swarmlab.fit(WAVE, lags=(1, 2), horizon=3).model


@pytest.mark.parametrize(
    ("sample", "network"), [("tecator_meat_nir", "bp"), ("wine_cultivar", "wnn"), ("sunspots_yearly", "bp")]
)
def test_a_saved_model_predicts_identically(tmp_path, sample, network):
    model = swarmlab.fit(sample, network, None).model
    swarmlab.save_model(model, tmp_path / "m.json")
    pd.testing.assert_frame_equal(
        swarmlab.load_model(tmp_path / "m.json").predict(sample), model.predict(sample), check_exact=True
    )


@pytest.mark.parametrize("name", ["table", "series", "classes"])
def test_a_file_of_format_1_still_opens_and_predicts_the_same(name):
    expected = pd.read_csv(STORED / f"{name}_1.csv")
    rows = expected.filter(regex="^(?!predicted_)").astype({"date": "datetime64[ns]"} if name == "series" else {})
    predicted = swarmlab.load_model(STORED / f"{name}_1.json").predict(rows)
    pd.testing.assert_series_equal(predicted.iloc[:, -1], expected.iloc[:, -1], rtol=1e-9)


def test_predicting_the_training_file_gives_the_assessed_predictions(trained):
    np.testing.assert_allclose(trained.model.predict(TABLE)["predicted_y"], trained.predictions()["predicted_y"])


def test_columns_match_by_name_and_missing_ones_are_named(trained):
    shuffled = trained.model.predict(TABLE[["b", "kind", "温度"]].assign(extra=1))
    assert shuffled["predicted_y"].tolist() == trained.model.predict(TABLE)["predicted_y"].tolist()
    with pytest.raises(ValueError, match='missing: "温度", "b"'):
        trained.model.predict(TABLE[["kind"]])
    for name, alike in (("b", "B"), ("b", "ｂ"), ("温度", "温 度")):
        with pytest.raises(ValueError, match=f'signs count, so rename "{alike}"'):
            trained.model.predict(TABLE.rename(columns={name: alike}))


def test_every_row_comes_back_and_doubtful_ones_are_marked(trained):
    rows = pd.DataFrame({"温度": [5, 50, None, 5, "8x"], "kind": ["b", "a", "a", "new", "a"], "b": 0.0})
    result = trained.model.predict(rows)
    assert result["warning"].tolist() == [
        "",
        '"温度" is far outside the training range',
        '"温度" is missing',
        '"kind" has a category that training did not',
        '"温度" is not a number',
    ]
    assert result["predicted_y"].notna().tolist() == [True, True, False, True, False]
    assert result["predicted_y"][0] == pytest.approx(10, abs=0.1)


def test_a_category_that_looks_like_a_number_is_still_that_category(trained):
    result = trained.model.predict(pd.DataFrame({"温度": [5.0], "kind": [1.0], "b": [0.0]}))
    assert result["warning"][0] == ""


@pytest.mark.parametrize(
    "labels",
    [
        ["None", "mild", "severe"],
        ["-", "+", "++"],
        ["NA", "EU", "AS"],
        ["5mg", "placebo", "control"],
        ["control", "5mg", "10mg"],
        ["1.10", "old", "new"],
        ["01", "A", "B"],
        ["2024-01-31", "before", "after"],
        ["true", "false", "unsure"],
    ],
    ids=" ".join,
)
def test_a_label_means_the_same_whichever_rows_share_its_file(tmp_path, labels):
    table, file = TABLE.assign(kind=labels * 20), tmp_path / "rows.csv"
    table.to_csv(tmp_path / "all.csv", index=False)
    model = swarmlab.fit(tmp_path / "all.csv", search=None, categories=["kind"]).model
    whole = model.predict(tmp_path / "all.csv")
    for rows in ([0], [1], [0, 3, 1], [0, 1, 4]):
        table.iloc[rows].to_csv(file, index=False)
        few = model.predict(file)
        assert not few["warning"].any()
        assert few["predicted_y"].tolist() == pytest.approx(whole["predicted_y"][rows].tolist())
        data = load_dataset(tmp_path / "all.csv", test=file, categories=["kind"])
        assert data.inputs["kind", 0][60:].tolist() == data.inputs["kind", 0][rows].tolist()


def test_with_no_header_a_file_without_the_target_is_not_shifted(tmp_path):
    TABLE[["y", "温度", "b"]].to_csv(tmp_path / "all.csv", header=False, index=False)
    TABLE[["温度", "b"]].to_csv(tmp_path / "new.csv", header=False, index=False)
    model = swarmlab.fit(tmp_path / "all.csv", targets="column_1").model
    whole, new = (model.predict(tmp_path / name)["predicted_column_1"] for name in ("all.csv", "new.csv"))
    assert whole.tolist() == new.tolist()


def test_a_series_is_predicted_from_raw_history_in_any_order(forecaster):
    result = forecaster.predict(WAVE[::-1])
    assert result["predicted_y"].isna().tolist() == [False] * 88 + [True] * 2
    np.testing.assert_allclose(result["predicted_y"][:88], result["y"][:88], atol=0.02)


def test_the_forecast_continues_the_series_and_fills_empty_rows(forecaster):
    forecast = forecaster.forecast(WAVE)
    assert forecast["date"].tolist() == list(pd.date_range("2020-03-31", periods=3))
    np.testing.assert_allclose(forecast["predicted_y"], np.sin(np.arange(90, 93) / 3), atol=0.02)
    filled = forecaster.predict(pd.concat([WAVE, forecast[["date"]]]))[-3:]
    assert filled["steps_ahead"].tolist() == [1, 2, 3]
    np.testing.assert_allclose(filled["predicted_y"], forecast["predicted_y"])


def changed(text, **fields):
    return json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "not complete JSON"),
        (lambda text: "[" * 100_000, "not complete JSON"),
        (lambda text: "[1]", "not a swarmlab model"),
        (lambda text: changed(text, version=2), "newer swarmlab"),
        (lambda text: changed(text, targets=["z"]), "damaged"),
        (lambda text: text.replace("0.", "0.1", 1), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_message(trained, damage, message):
    with pytest.raises(ValueError, match=message):
        parse_model(damage(model_text(trained.model)).encode())


def test_a_file_saved_again_by_an_editor_still_opens(trained):
    edited = json.dumps(json.loads(model_text(trained.model)), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert parse_model(edited.encode("utf-8-sig")).inputs == trained.model.inputs
