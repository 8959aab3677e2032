import numpy as np
import pytest

from swarmlab.data.reading import ReadError, read_bytes

TWINS = {
    "commas": "x,y,z\n1.5,20,-3\n2.25,40,6\n",
    "semicolons and decimal commas": "x;y;z\n1,5;20;-3\n2,25;40;6\n",
    "tabs and decimal commas": "x\ty\tz\n1,5\t20\t-3\n2,25\t40\t6",
    "spaces": "  x    y  z\n 1.5  20. -3\n2.25\t40   6  \n",
    "spaces and decimal commas": "x y z\n1,5 20 -3\n2,25 40 6\n",
    "bars": "| x | y | z |\n|---|---|---|\n| 1.5 | 20 | -3 |\n| 2.25 | 40 | 6 |\n",
    "full-width commas": "x，y，z\n1.5，20，-3\n2.25，40，6\n",
    "space after commas": 'x, "y", z\n1.5, 20, -3\n2.25, 40, 6\n',
    "quoted decimal commas": '"x","y","z"\n"1,5","20","-3"\n"2,25","40","6"\n',
    "byte-order mark and CRLF": "\ufeffx,y,z\r\n1.5,20,-3\r\n2.25,40,6\r\n\x1a",
    "CR": "x,y,z\r1.5,20,-3\r2.25,40,6\r",
    "doubled CR": "x,y,z\r\r\n1.5,20,-3\r\r\n2.25,40,6\r\r\n",
    "whole lines in quotes": '"x,y,z"\n"1.5,20,-3"\n"2.25,40,6"\n',
    "sep line": "sep=;\nx;y;z\n1.5;20;-3\n2.25;40;6\n",
    "trailing separators": "x,y,z,\n1.5,20,-3,\n2.25,40,6,\n",
    "trailing separators below the header": "x,y,z\n1.5,20,-3,\n2.25,40,6,\n",
    "comments": "# made by hand, twice\nx,y,z\n1.5,20,-3\n# 9,9,9\n2.25,40,6\n% end\n",
    "numpy's header": "# x y z\n1.5e+00 2.0e+01 -3.0e+00\n2.25e+00 4.0e+01 6.0e+00\n",
    "numpy's header with commas": "# x,y,z\n1.5,20,-3\n2.25,40,6\n",
    "a title with commas above semicolons": "Trial 4, May, 2024\nx;y;z\n1,5;20;-3\n2,25;40;6\n",
}


@pytest.mark.parametrize("text", TWINS.values(), ids=TWINS)
def test_each_way_of_saving_gives_the_same_table(read, text):
    frame = read(text).frame
    assert frame.to_dict("list") == {"x": [1.5, 2.25], "y": [20, 40], "z": [-3, 6]}
    assert set(frame.dtypes) == {np.dtype(float)}


def test_numbers_are_read_to_the_last_bit(read):
    values = np.random.default_rng(0).standard_normal((50, 3)) * [1e-9, 1, 1e12]
    text = "\n".join(";".join(map(repr, row)) for row in values.tolist())
    assert np.array_equal(read(text).frame, values)
    assert np.array_equal(read(text.replace(".", ",")).frame, values)


def test_spaces_then_a_tab_and_a_quoted_name(read):
    frame = read('18.0   8   3504.\t"ford torino"\n25.0   ?   2046.\t"vw 1131 sedan"\n').frame
    assert frame.fillna(-1).values.tolist() == [[18, 8, 3504, "ford torino"], [25, -1, 2046, "vw 1131 sedan"]]


def test_spaces_inside_cells_do_not_part_them(read):
    assert read("Plant 1\t5\nPlant 2\t6\n").frame.values.tolist() == [["Plant 1", 5], ["Plant 2", 6]]


def test_rows_keep_their_line_numbers_past_quoted_line_breaks(read):
    table = read('Title\n\nx,remark,y\n1,"two\nlines",2\n\n3,ok,4\n')
    assert table.rows.tolist() == [4, 7]
    assert table.frame["remark"].tolist() == ["two\nlines", "ok"]


def test_cells_that_start_like_comments_are_data(read):
    frame = read("#,% fat\n#1,2\n#2,3\n").frame
    assert frame.to_dict("list") == {"#": ["#1", "#2"], "% fat": [2, 3]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a,b\n1,"open\n2,x\n3,y\n', "quotation mark in line 2"),
        ('a,b\n1,"\n2,x\n3,"\n4,y\n', "quotation mark in line 2"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", "Line 3 has 2 cells"),
        ("a,b\n1,5,2,25\n3,5,4,75\n", "decimal commas"),
        ("a,b\n1,5,2\n3,5,4,75\n1,2\n7,1,8,2\n", "decimal commas"),
    ],
)
def test_lines_whose_cells_cannot_be_placed_are_refused(read, text, cause):
    with pytest.raises(ReadError, match=cause):
        read(text)


def test_one_column_with_decimal_commas(read):
    assert read("level\n1,5\n2\n3,25\n4,5\n").frame.to_dict("list") == {"level": [1.5, 2, 3.25, 4.5]}
    text = "level\n1,5\n3,25\n"
    with pytest.raises(ReadError) as caught:
        read(text)
    assert caught.value.option == "decimal"
    assert read(text, decimal=",").frame.to_dict("list") == {"level": [1.5, 3.25]}
    assert read(text, decimal=".").frame.values.tolist() == [[1, 5], [3, 25]]


@pytest.mark.parametrize(("encoding", "name"), [("GBK", "温度"), ("Windows-1252", "température"), ("UTF-16", "t")])
def test_another_encoding_is_named_as_the_cause_and_can_be_chosen(encoding, name):
    data = f"{name},y\n1,2\n".encode(encoding)
    with pytest.raises(ReadError, match="--encoding or encoding=") as caught:
        read_bytes(data, "a.csv")
    assert caught.value.option == "encoding"
    assert encoding in caught.value.choices
    assert read_bytes(data, "a.csv", encoding=encoding).frame.to_dict("list") == {name: [1], "y": [2]}
