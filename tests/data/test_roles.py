import numpy as np
import pandas as pd
import pytest

from swarmlab.data.piecewise import piecewise
from swarmlab.data.samples import SAMPLES, sample_table
from swarmlab.studies.training import load_dataset

RNG = np.random.default_rng(0)
N = 30
PLAIN = pd.DataFrame({"a": RNG.normal(size=N), "b": RNG.normal(size=N), "y": RNG.normal(size=N)})


def names(data):
    return [name for name, _ in data.inputs]


@pytest.mark.parametrize(
    ("name", "column", "reason"),
    [
        ("n", np.arange(1, N + 1), "row numbers"),
        ("n", RNG.permutation(N), "row numbers"),
        ("n", np.delete(np.arange(N + 2), [4, 9]), "row numbers"),
        ("patient_id", RNG.choice(10**6, N, replace=False), "names or ids"),
        ("序号", np.arange(N) * 7, "names or ids"),
        ("who", [f"sample {i}" for i in range(N)], "names or ids"),
        ("when", pd.date_range("2020-01-01", periods=N), "dates"),
        ("remark", [None] * (N - 2) + ["odd", "odd"], "mostly empty"),
    ],
)
def test_a_column_that_only_labels_its_row_is_left_out_and_reported(name, column, reason):
    data = load_dataset(pd.concat([pd.DataFrame({name: column}), PLAIN], axis=1))
    assert names(data) == ["a", "b"]
    assert data.notes == [f'Not used as inputs, being {reason}: "{name}".']


def test_whole_numbers_that_measure_something_stay(rng):
    frame = PLAIN.assign(age=rng.integers(18, 80, N), acid=np.arange(N) * 10, level=np.repeat([1, 2, 3], 10))
    assert names(load_dataset(frame, targets="y")) == ["a", "b", "age", "acid", "level"]


def test_a_counter_is_an_input_when_it_is_the_only_one_or_is_asked_for():
    frame = PLAIN.assign(a=np.arange(N))
    assert names(load_dataset(frame[["a", "y"]])) == ["a"]
    assert names(load_dataset(frame, inputs=["a", "b"])) == ["a", "b"]


def test_text_becomes_categories_and_numbers_do_on_request():
    data = load_dataset(PLAIN.assign(a=["red", "green", "blue"] * 10, y=[1, 2] * 15), categories="y")
    assert data.classifies
    assert data.shape == (N, 4, 2)


@pytest.mark.parametrize("word", ["8x.1", "inf"])
def test_a_stray_word_is_named_by_its_line_in_the_file(tmp_path, word):
    frame = PLAIN.astype(object)
    frame.loc[12, "b"] = word
    frame.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(ValueError, match=f'Column "b" holds numbers, but has "{word}" in row 14'):
        load_dataset(tmp_path / "t.csv")
    assert names(load_dataset(tmp_path / "t.csv", inputs="a")) == ["a"]


def test_rows_with_missing_values_are_counted():
    frame = PLAIN.copy()
    frame.loc[[2, 5], "a"] = frame.loc[5, "y"] = np.nan
    data = load_dataset(frame)
    assert len(data) == N - 2
    assert data.notes == ['Left out 2 of 30 rows with missing values (1 in "y", 2 in "a"): rows 3, 6.']


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (PLAIN, {"targets": "yy"}, 'Did you mean "y"'),
        (PLAIN, {"inputs": ["a", "y"]}, "cannot be an input"),
        (PLAIN, {"horizon": 3}, "needs lags"),
        (PLAIN, {"colour": 3}, "no option colour"),
        (PLAIN[:3], {}, "at least 4"),
        (PLAIN[["y"]], {}, "No column is left"),
        (PLAIN.assign(y=[f"car {i}" for i in range(N)]), {}, "look like names"),
    ],
)
def test_an_impossible_task_is_explained(frame, options, message):
    with pytest.raises(ValueError, match=message):
        load_dataset(frame, **options)


@pytest.mark.parametrize("target", ["fat", "water", "protein"])
def test_a_samples_other_targets_are_never_inputs(target):
    assert all(name.startswith("absorbance") for name in names(load_dataset("tecator_meat_nir", targets=target)))
    with pytest.raises(ValueError, match="cannot be an input"):
        load_dataset("tecator_meat_nir", targets=target, inputs=["water", "fat"])


def test_the_samples_have_their_published_sizes():
    shapes = {name: load_dataset(name).shape for name in SAMPLES}
    assert shapes == {
        "gasoline_nir": (60, 401, 1),
        "piecewise": (200, 1, 1),
        "concrete_strength": (1030, 8, 1),
        "tecator_meat_nir": (215, 100, 1),
        "sunspots_yearly": (300, 9, 1),
        "wine_cultivar": (178, 13, 3),
    }


def test_the_piecewise_sample_is_the_papers_function():
    assert piecewise(np.array([-10, -2, 5.0])) == pytest.approx([8.996, -8.492, 10 * np.exp(-0.75) * np.sin(4.25)])
    frame = sample_table("piecewise").frame
    np.testing.assert_allclose(frame["y"], piecewise(frame["x"].to_numpy()))
