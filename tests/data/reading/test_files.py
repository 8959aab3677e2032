import pickle
import random

import pytest

import swarmlab
from swarmlab.data.reading import MAX_COLUMNS, MAX_ROWS, ReadError, read_bytes, read_file


def test_read_table_gives_a_frame_with_its_notes(tmp_path):
    (path := tmp_path / "数据 1.csv").write_bytes(b"Trial\nx,y,z\n1,2,3\n")
    frame = swarmlab.read_table(str(path))
    assert frame.to_dict("list") == {"x": [1], "y": [2], "z": [3]}
    assert "Trial" in frame.attrs["notes"][0]


@pytest.mark.parametrize(("name", "cause"), [("absent.csv", "Cannot open"), ("", "folder")])
def test_a_path_that_is_no_file(tmp_path, name, cause):
    with pytest.raises(ReadError, match=cause):
        read_file(tmp_path / name)


BAD_FILES = {
    "empty": b" \n\n",
    "no rows of data": b"x,y\n",
    "an image": b"\x89PNG\r\n\x1a\n",
    "HTML": b"<html><table></table></html>",
    "encoding": "x,y\n1,2\n".encode("utf-16-le"),
    "rows, and the limit": b"1\n" * (MAX_ROWS + 1),
    "columns, and the limit": b"1," * MAX_COLUMNS + b"1\n",
    "cells, and the limit": b"1," * 10_000 + b"1\n" + b"1,2\n" * 5_000,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_one_line_that_names_the_cause(cause):
    with pytest.raises(ReadError, match=cause) as caught:
        read_bytes(BAD_FILES[cause], "a.csv")
    assert "\n" not in str(caught.value)


def test_tables_and_errors_survive_pickling(read):
    assert pickle.loads(pickle.dumps(read("x\n1\n"))).frame.to_dict("list") == {"x": [1]}
    error = pickle.loads(pickle.dumps(ReadError("Choose.", "sheet", ["A", "B"])))
    assert (str(error), error.option, error.choices) == ("Choose.", "sheet", ("A", "B"))


def test_any_text_gives_a_sound_table_or_a_read_error(read):
    rng = random.Random(0)
    pieces = [*',,,;\t "#\n\n\n', "1", "2.5", "1,234", "x", "NA", "Total", "2024-01-31", "1/2/2024", "%"]
    tables = []
    for _ in range(400):
        try:
            tables.append(read("".join(rng.choices(pieces, k=rng.randrange(30)))))
        except ReadError as error:
            assert error.__cause__ is None  # a refusal by a rule, not a failure that was caught
    assert len(tables) > 50
    assert all(len(table.rows) == len(table.frame) > 0 and table.frame.columns.is_unique for table in tables)
