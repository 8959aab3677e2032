import datetime
import io

import openpyxl
import pytest
import xlwt

from swarmlab.data.reading import ReadError, read_bytes

ROWS = [["x", "y"], [1.234, 2], [0.1 + 0.7, 4]]
EXPECTED = {"x": [1.234, 0.1 + 0.7], "y": [2, 4]}


def workbook(sheets, top=1, left=1, extra=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.cell(top + i, left + j, cell)
        if extra:
            extra(sheet)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.csv"])
def test_a_table_away_from_a1_keeps_its_row_numbers_under_any_extension(name):
    table = read_bytes(workbook({"S": [["Trial"], [], *ROWS]}, top=3, left=4), name)
    assert table.frame.to_dict("list") == EXPECTED
    assert table.rows.tolist() == [6, 7]


def test_an_old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(stream := io.BytesIO())
    assert read_bytes(stream.getvalue(), "a.xls").frame.to_dict("list") == EXPECTED


def test_empty_sheets_and_prose_are_passed_over():
    table = read_bytes(workbook({"Empty": [], "Hello": [["About this"], ["Made in May"]], "Data": ROWS}), "a.xlsx")
    assert (table.sheet, table.sheets) == ("Data", ("Empty", "Hello", "Data"))
    assert '"Empty", "Hello"' in table.notes[0]


def test_the_first_sheet_of_numbers_is_read_unless_another_is_chosen():
    data = workbook({"2023": ROWS, "2024": [["z"], *([i] for i in range(20))]})
    assert read_bytes(data, "a.xlsx").sheet == "2023"
    assert [read_bytes(data, "a.xlsx", sheet=sheet).sheet for sheet in ("2024", 2024, 1)] == ["2024"] * 3
    with pytest.raises(ReadError, match="no sheet") as caught:
        read_bytes(data, "a.xlsx", sheet="2025")
    assert (caught.value.option, caught.value.choices) == ("sheet", ("2023", "2024"))


def test_dates_booleans_errors_and_typed_numbers():
    noon, day = datetime.datetime(2024, 2, 1, 12, 30), datetime.datetime(2024, 2, 2)
    rows = [["when", "ok", "stored", "typed"], [noon, True, 1.234, "1,5"], [day, False, "#DIV/0!", "2"]]
    frame = read_bytes(workbook({"S": rows}), "a.xlsx").frame
    expected = {"when": [noon, day], "ok": ["True", "False"], "stored": [1.234, -1], "typed": [1.5, 2]}
    assert frame.fillna({"stored": -1}).to_dict("list") == expected


def test_a_name_merged_over_two_header_rows():
    rows = [["id", "inputs", None, "y"], [None, "a", "b", None], [1, 2, 3, 4], [2, 5, 1, 7]]
    assert list(read_bytes(workbook({"S": rows}), "a.xlsx").frame) == ["id", "a", "b", "y"]


def test_one_far_cell_is_refused_but_far_formatting_is_not():
    with pytest.raises(ReadError, match="stray cell"):
        read_bytes(workbook({"S": ROWS}, extra=lambda sheet: sheet.cell(1_048_576, 16_384, 1)), "a.xlsx")
    styled = workbook({"S": ROWS}, extra=lambda sheet: setattr(sheet["XFD90000"], "number_format", "0.0"))
    assert read_bytes(styled, "a.xlsx").frame.to_dict("list") == EXPECTED


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    data = workbook({"S": ROWS})
    monkeypatch.setattr("swarmlab.data.reading.limits.MAX_UNPACKED_BYTES", len(data))
    with pytest.raises(ReadError, match="unpacks"):
        read_bytes(data, "a.xlsx")


def test_a_truncated_workbook_is_called_damaged():
    with pytest.raises(ReadError, match="damaged"):
        read_bytes(workbook({"S": ROWS})[:-200], "a.xlsx")
