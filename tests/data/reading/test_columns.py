import pandas as pd
import pytest

from swarmlab.data.reading import ReadError


@pytest.fixture
def column(read):
    """Reads the cells as the first column of a file with semicolons."""

    def first(*cells, **options):
        return read("v;n\n" + "".join(f"{cell};{i % 2}\n" for i, cell in enumerate(cells)), **options).frame["v"]

    return first


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234.567", "2.000"], [1234567, 2000]),
        (["0,125", "2,000"], [0.125, 2]),
        (["1 234,5", "2\u00a0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567.5"], [1234.5, 1234567.5]),
        (["−1.5", "(2.5)", "3.5-", "+4"], [-1.5, -2.5, -3.5, 4]),
        (["１２．５", "1.5D+02", "\u00a03\u00a0"], [12.5, 150, 3]),
        (["12.3%", "7 %"], [0.123, 0.07]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["1,5 €", "2 €"], [1.5, 2]),
        (["12 kg", "13.5kg"], [12, 13.5]),
        (["01", "12"], [1, 12]),
    ],
)
def test_numbers_as_people_spell_them(column, cells, expected):
    assert column(*cells).tolist() == expected


@pytest.mark.parametrize("mark", ["", "?", "NA", "N/A", "NaN", "null", "-", "#N/A", "#DIV/0!"])
def test_marks_of_a_missing_number(column, mark):
    assert column("1,5", mark, "2").fillna(-1).tolist() == [1.5, -1, 2]


@pytest.mark.parametrize(("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_a_number_that_reads_both_ways_is_put_to_the_user(column, cell, point, comma):
    with pytest.raises(ReadError, match=f'"v" has "{cell}" in row 3') as caught:
        column("5", cell)
    assert (caught.value.option, caught.value.choices) == ("decimal", (".", ","))
    assert column("5", cell, decimal=".")[1] == point
    assert column("5", cell, decimal=",")[1] == comma


def test_other_columns_show_the_decimal_mark(read):
    assert read("a;b\n1.234;0,5\n").frame["a"][0] == 1234
    assert read("a;b\n1.234;0.5\n").frame["a"][0] == 1.234
    assert read("a,b\n1.234,5\n").frame["a"][0] == 1.234


def test_a_stray_word_stays_among_numbers_that_pandas_can_read(column):
    assert column("1,5", "8x.1", "1.234,5", "?", "3").fillna("").tolist() == ["1.5", "8x.1", "1234.5", "", "3"]


def test_a_number_in_another_unit_is_a_stray(column):
    assert column("1 kg", "500 g", "2 kg").tolist() == ["1", "500 g", "2"]


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "120"],
        ["12345678901234567891", "12345678901234567892"],
        ["EU", "NA", "AS"],
        ["None", "Mild"],
        ["1a", "2a"],
        ["1-2", "3-5"],
    ],
)
def test_codes_and_labels_stay_as_written(column, cells):
    assert column(*cells).tolist() == cells


def test_na_among_words_is_missing(column):
    assert column("red", "NA", "?", "blue").isna().tolist() == [False, True, True, False]


def test_labels_that_differ_only_in_case_are_noted(read):
    assert '"North" and "north" count as different' in read("site,y\nNorth,1\nnorth,2\n").notes[0]


def test_monthly_dates_show_their_order(column):
    months = pd.date_range("2020-01-01", periods=14, freq="MS")
    assert column(*months.strftime("%d/%m/%Y")).tolist() == months.tolist()


def test_booleans_have_one_spelling(column):
    assert column("TRUE", "false", "True").tolist() == ["True", "False", "True"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-02-13"],
        ["2024/2/1", "2024/2/13"],
        ["2024.2.1", "2024.2.13"],
        ["2024年2月1日", "2024年2月13日"],
        ["01/02/2024", "13/02/2024"],
        ["2/1/2024 12:00 AM", "2/13/2024 12:00 AM"],
        ["1.2.2024 0:00", "13.2.2024 0:00"],
        ["1-Feb-24", "13-Feb-24"],
        ["Feb 1, 2024", "February 13, 2024"],
        ["2024-02-01T01:00:00+01:00", "2024-02-13T00:00:00Z"],
    ],
)
def test_dates_as_people_spell_them(column, cells):
    dates = column(cells[0], "", cells[1])
    assert dates.tolist() == [pd.Timestamp(2024, 2, 1), pd.NaT, pd.Timestamp(2024, 2, 13)]


def test_dates_without_a_clear_order_stay_text_with_a_note(read):
    table = read("day,y\n01/02/2024,1\n03/02/2024,2\n")
    assert table.frame["day"].tolist() == ["01/02/2024", "03/02/2024"]
    assert "order of day and month" in table.notes[0]


@pytest.mark.parametrize("style", ["%d/%m/%y", "%m/%d/%y", "%y/%m/%d"])
def test_a_long_run_of_dates_shows_where_the_short_year_is(column, style):
    days = pd.date_range("2021-03-01", periods=70)
    assert column(*days.strftime(style)).tolist() == days.tolist()
