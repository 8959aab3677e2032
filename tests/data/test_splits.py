import numpy as np
import pandas as pd
import pytest

from swarmlab.data.splits import holdout, splits
from swarmlab.studies.network_studies import repeated_splits
from swarmlab.studies.training import load_dataset


@pytest.mark.parametrize("sample", ["tecator_meat_nir", "concrete_strength"])
@pytest.mark.parametrize("kind", ["random", "kfold"])
def test_repeated_rows_never_land_on_both_sides(sample, kind):
    data = load_dataset(sample, split=kind)
    rows = [tuple(row) for row in np.column_stack([*data.inputs.values(), data.outputs])]
    assert len(set(rows)) < len(rows)
    for seed in range(5):
        for train, test in splits(data, seed):
            assert not {rows[i] for i in train} & {rows[i] for i in test}
            assert len(train) + len(test) == len(rows)
            assert len(test) == pytest.approx(len(rows) / 5, rel=0.12)


def test_each_row_is_tested_once_in_cross_validation():
    tested = np.concatenate([test for _, test in splits(load_dataset("wine_cultivar", split="kfold", folds=7), 1)])
    assert sorted(tested) == list(range(178))


def test_gasoline_splits_fifty_to_ten_and_the_seed_matters():
    first, second = (holdout(load_dataset("gasoline_nir"), seed) for seed in (0, 1))
    assert (len(first.train), len(first.test)) == (50, 10)
    assert set(first.test) != set(second.test)


def test_a_test_file_is_matched_by_name_and_its_own_row_numbers_are_no_input():
    train = pd.DataFrame({"n": range(10), "x": np.linspace(0, 1, 10), "y": np.arange(10.0) ** 2})
    data = load_dataset(train, test=pd.DataFrame({"y": [-1.0, -2], "x": [0.25, 0.75], "n": [0, 1]}))
    assert list(data.inputs) == [("x", 0)]
    assert data.outputs[holdout(data, 0).test, 0].tolist() == [-1, -2]
    with pytest.raises(ValueError, match='lacks the columns "x"'):
        load_dataset(train, test=train.drop(columns="x"))


@pytest.mark.parametrize("kind", ["auto", "random", "last", "kfold"])
def test_a_time_series_trains_only_on_what_came_before_its_test(kind):
    data = load_dataset("sunspots_yearly", split=kind, horizon=4)
    for train, test in [*splits(data, 0), *repeated_splits(data, 6)]:
        assert data.places[train].max() + 3 < data.places[test].min()


def test_a_series_is_not_tested_on_an_earlier_file():
    frame = pd.DataFrame({"year": range(1950, 2000), "y": np.sin(np.arange(50))})
    with pytest.raises(ValueError, match="must all be later"):
        holdout(load_dataset(frame[20:], test=frame[:20], lags=1), 0)
