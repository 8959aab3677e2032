import io
import os

import pandas as pd
import pytest

from swarmlab.data.writing import as_csv, write_whole


def test_text_is_never_a_formula_and_numbers_stay_numbers():
    frame = pd.DataFrame({"=1+1": ["@x", "-5", "+cmd", None], "id": [1.0, 2, -3, None], "v": [0.1, -2.5, 1, 2]})
    assert as_csv(frame) == "'=1+1,id,v\n'@x,1,0.1\n-5,2,-2.5\n'+cmd,-3,1\n,,2\n"


def test_awkward_text_dates_and_every_digit_read_back():
    frame = pd.DataFrame(
        {
            "a,b": ['say "hi"', "two\nlines", "温度, °C"],
            "when": pd.to_datetime(["2024-01-31", None, "2024-03-01"]),
            "id": [12345678901234.0, None, 1],
            "v": [0.1 + 0.2, 1e-300, float("inf")],
        }
    )
    text = as_csv(frame)
    assert "2024-01-31" in text and ",12345678901234," in text
    read = pd.read_csv(io.StringIO(text), parse_dates=["when"])
    pd.testing.assert_frame_equal(read, frame, check_exact=True)


def test_a_crash_while_writing_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "m.json", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match="No space left"):
        write_whole(tmp_path / "m.json", "new")
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == ["old"]
