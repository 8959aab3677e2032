import os

import pandas as pd
import pytest

from swarmlab.data.writing import as_csv, write_whole


def test_text_is_never_a_formula_and_numbers_stay_numbers():
    frame = pd.DataFrame({"=1+1": ["@x", "-5", "+cmd", None], "id": [1.0, 2, -3, None], "v": [0.1, -2.5, 1, 2]})
    assert as_csv(frame) == "'=1+1,id,v\n'@x,1,0.1\n-5,2,-2.5\n'+cmd,-3,1.0\n,,2.0\n"


def test_a_crash_while_writing_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "m.json", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match="No space left"):
        write_whole(tmp_path / "m.json", "new")
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == ["old"]
