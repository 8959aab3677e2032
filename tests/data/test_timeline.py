import numpy as np
import pandas as pd
import pytest

from swarmlab.studies.training import load_dataset

N = 40
CLOCKS = {
    "years": np.arange(1980, 1980 + N),
    "decimal years": (2000 + np.arange(N) / 12).round(3),
    "days": pd.date_range("2024-02-10", periods=N),
    "quarter hours": pd.date_range("2024-02-10", periods=N, freq="15min"),
    "working days": pd.bdate_range("2024-02-12", periods=N),
    "month starts": pd.date_range("2021-01-01", periods=N, freq="MS"),
    "month ends": pd.date_range("2021-01-31", periods=N, freq="ME"),
    "year starts": pd.date_range("1981-01-01", periods=N, freq="YS"),
    "days as digits": pd.date_range("2024-01-20", periods=N).strftime("%Y%m%d").astype(int),
    "months as digits": pd.date_range("2021-01-01", periods=N, freq="MS").strftime("%Y%m").astype(int),
}


def series(times=CLOCKS["days"]):
    """The value is the step's number, so a lag shows where it came from."""
    return pd.DataFrame({"date": times, "y": np.arange(N, dtype=float)})


@pytest.mark.parametrize("times", CLOCKS.values(), ids=CLOCKS)
def test_lags_follow_the_clock_in_any_row_order_and_never_cross_a_gap(times):
    frame = series(times).drop(index=20).sample(frac=1, random_state=0)
    data = load_dataset(frame, lags=(1, 3))
    expected = [t for t in range(3, N) if t not in (20, 21, 23)]
    assert data.outputs[:, 0].tolist() == expected
    assert data.inputs["y", -3].tolist() == [t - 3 for t in expected]
    assert any("Steps missing in time: 1," in note for note in data.notes)


@pytest.mark.parametrize("name", ["years", "days", "quarter hours", "working days", "month starts", "month ends"])
def test_the_clock_goes_on_past_the_end(name):
    timeline = load_dataset(series(CLOCKS[name])[:-5], lags=1).history.timeline
    assert list(timeline.after(N - 6, 5)) == list(np.asarray(CLOCKS[name][-5:]))


def test_lags_are_built_before_a_row_with_a_missing_value_is_dropped():
    frame = series()
    frame.loc[10, "y"] = np.nan
    data = load_dataset(frame, lags=2)
    assert (data.outputs[:, 0] - data.inputs["y", -2] == 2).all()
    assert len(data) == N - 4


def test_other_columns_enter_as_past_values_unless_known_ahead():
    frame = series().assign(rain=np.arange(N) + 0.5, price=np.arange(N) + 0.25)
    data = load_dataset(frame, targets="y", lags=1, horizon=2, known_ahead="price")
    first = {key: values[0] for key, values in data.inputs.items()}
    assert first == {("y", -1): 0, ("rain", -1): 0.5, ("price", 0): 1.25, ("price", 1): 2.25}
    assert data.outputs[0].tolist() == [1, 2]


def test_a_repeated_time_is_averaged_and_reported():
    frame = series()
    data = load_dataset(pd.concat([frame, frame[5:6].assign(y=8.0)]), lags=1)
    assert data.outputs[4, 0] == 6.5
    assert "Repeated times are averaged: 2024-02-15." in data.notes


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.concat([series(), series()]), "several series"),
        (series(pd.Timestamp("2024") + pd.to_timedelta(np.arange(N) ** 1.5, "h")), "not evenly spaced"),
        (series([f"week {i}" for i in range(N)]), "neither a number nor a clear date"),
    ],
)
def test_times_that_cannot_be_ordered_are_refused_but_the_files_order_can_be_chosen(frame, message):
    with pytest.raises(ValueError, match=message):
        load_dataset(frame, lags=1)
    assert len(load_dataset(frame, lags=1, time="(file order)")) == len(frame) - 1
