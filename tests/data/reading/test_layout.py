import numpy as np
import pytest

from swarmlab.data.reading import ReadError

BODY = "1.5,20,3\n2.5,45,1\n0.5,30,8\n4.5,10,2\n3.5,25,7\n2.0,15,4\n"
VALUES = [[float(cell) for cell in line.split(",")] for line in BODY.split()]
SURROUNDINGS = {
    "titles": ("Trial 4\nMay 2024,,\n\nx,y,z\n", "", "Trial 4"),
    "settings": ("Operator,Li\nPoints,6\nGain,2.5\nx,y,z\n", "", "Operator"),
    "groups": ("inputs,,output\nx,y,z\n", "", "inputs"),
    "units": ("x,y,z\nkg/m3,°C,MPa\n", "", "kg/m3"),
    "units in brackets": ("x,y,z\n[a.u.],,(count)\n", "", "a.u."),
    "dashes for units": ("x,y,z\n-,-,-\n", "", "Units"),
    "a single unit": ("x,y,z\n,mm,\n", "", "mm"),
    "a total": ("x,y,z\n", "Total,145,25\n", "Total"),
    "a total without a label": ("x,y,z\n", "14.5,145,25\n", "14.5"),
    "statistics and a source": ("x,y,z\n", "mean,24.2,4.2\nSD,12,3\n\nSource: our lab, 2024\n", "mean"),
    "a footnote": ("x,y,z\n", "measured at noon\n", "noon"),
    "the header again": ("x,y,z\n", "x,y,z\n", "Repeats"),
}


@pytest.mark.parametrize(("above", "below", "noted"), SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_surrounds_the_table_is_left_out_and_noted(read, above, below, noted):
    table = read(above + BODY + below)
    assert list(table.frame) == ["x", "y", "z"]
    assert table.frame.values.tolist() == VALUES
    assert noted in " ".join(table.notes)


@pytest.mark.parametrize("first", ["1,2,3", "0,0,0", "?,12,NA", ",,5", "8x.1,22,3", "?,?,?", "2.5,900,4"])
def test_a_first_row_of_data_is_never_lost(read, first):
    table = read(f"{first}\n{BODY}")
    assert not table.has_header
    assert list(table.frame) == ["column_1", "column_2", "column_3"]
    assert table.rows.tolist() == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    "names", ["900,902,904", "450,560,octane", "2019,2020,2021", "x,y,2024", "1h,2h,6h", "2024-01,2024-02,2024-03"]
)
def test_numbers_can_be_column_names(read, names):
    frame = read(f"{names}\n{BODY}").frame
    assert list(frame) == names.split(",")
    assert frame.values.tolist() == VALUES


@pytest.mark.parametrize("row", ["err,5", "<0.1,<0.2", "n.d.,n.d."])
def test_a_spoilt_first_row_does_not_replace_the_header(read, row):
    table = read(f"a,b\n{row}\n1,2\n3,4\n5,6\n")
    assert (list(table.frame), table.rows.tolist()) == (["a", "b"], [2, 3, 4, 5])


def test_years_beside_labels_are_names(read):
    assert read("city,2020\nA,5\nB,7\n").frame.to_dict("list") == {"city": ["A", "B"], "2020": [5, 7]}


def test_subtotals_are_left_out(read):
    assert read("g,v\na,1\nb,2\nSubtotal,3\nc,4\nTotal,7\n").frame["v"].tolist() == [1, 2, 4]


def test_the_header_of_unnamed_pandas_columns(read):
    assert read("0,1,2\n0.5,1.5,0.2\n0.7,0.1,2.5\n").frame.to_dict("list") == {
        "0": [0.5, 0.7],
        "1": [1.5, 0.1],
        "2": [0.2, 2.5],
    }


def test_windows_of_a_rising_series_are_data(read):
    assert read("101,102,103,104\n102,103,104,105\n103,104,105,106\n").frame["column_1"].tolist() == [101, 102, 103]


def test_a_first_row_that_may_be_either_is_put_to_the_user(read):
    text = "700,450,9000\n" + BODY
    with pytest.raises(ReadError, match="Row 1") as caught:
        read(text)
    assert caught.value.option == "header"
    assert list(read(text, header=True).frame) == ["700", "450", "9000"]
    assert read(text, header=False).frame.values.tolist() == [[700, 450, 9000], *VALUES]


def test_the_header_can_be_given_by_its_row(read):
    assert read("x,y\nlength,width\n1,2\n", header=1).frame.columns.tolist() == ["x", "y"]


def test_names_are_made_unique(read):
    assert list(read("t,t,t_2,,温度\n1,2,3,4,5\n").frame) == ["t", "t_3", "t_2", "column_4", "温度"]


@pytest.mark.parametrize(
    "text", [",x,y\n1,5.5,6\n2,7.5,8\n", '"x" "y"\n"1" 5.5 6\n"2" 7.5 8\n', "x,y\n1,5.5,6\n2,7.5,8\n"]
)
def test_unnamed_row_labels_become_an_index_column(read, text):
    assert read(text).frame.to_dict("list") == {"index": [1, 2], "x": [5.5, 7.5], "y": [6, 8]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sun spots\n5\n11\n", {"sun spots": [5, 11]}),
        ("5\n11\n", {"column_1": [5, 11]}),
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("1.5,2", {"column_1": [1.5], "column_2": [2]}),
        ("7", {"column_1": [7]}),
        ("a b c\n1 2 3\n", {"a": [1], "b": [2], "c": [3]}),
        ("colour,size\nred,big\nblue,big\n", {"colour": ["red", "blue"], "size": ["big", "big"]}),
        ("red,big\nred,small\nblue,big\n", {"column_1": ["red", "red", "blue"], "column_2": ["big", "small", "big"]}),
    ],
)
def test_the_smallest_tables(read, text, expected):
    assert read(text).frame.to_dict("list") == expected


def test_partly_empty_rows_and_a_named_empty_column_stay(read):
    table = read("x,,y,z,target\n1,,2,3,\n,,,,\n,,5,,\n6,,7,8,\n9,,,,\n")
    assert table.rows.tolist() == [2, 4, 5, 6]
    assert table.frame.fillna(0).to_dict("list") == {
        "x": [1, 0, 6, 9],
        "y": [2, 5, 7, 0],
        "z": [3, 0, 8, 0],
        "target": [0] * 4,
    }


def test_an_empty_line_in_a_lone_series_is_a_missing_value(read):
    assert np.array_equal(read("y\n1\n2\n\n4\n").frame["y"], [1, 2, np.nan, 4], equal_nan=True)


def test_average_is_a_label_where_other_rows_have_it(read):
    assert read("grade,y\nGood,1\nAverage,2\nPoor,3\nAverage,4\n").frame["y"].tolist() == [1, 2, 3, 4]


def test_a_remark_beside_the_table_is_no_column(read):
    table = read("x,y,,\n1,2,,\n3,4,,check this\n5,6,,\n")
    assert list(table.frame) == ["x", "y"]
    assert "check this" in table.notes[0]
