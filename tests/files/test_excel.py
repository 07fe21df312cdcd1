import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter

from dq.errors import InputError
from dq.files.read import read_grid, sheet_names

TABLE = [["id", "text"], ["007", "BOLT"], ["8", "NUT"]]


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, change(content) if name == member else content)


def test_numbers_and_dates_read_as_they_were_typed(workbook, rows_of):
    typed = [7, 0.1 + 0.2, 4006381333931, 0.00001, date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), True]
    texts = ["7", "0.3", "4006381333931", "0.00001", "2024-03-01", "2024-03-01 09:30:00", "TRUE"]
    assert rows_of(workbook(Items=[list("abcdefg"), typed]))[1] == texts


def test_a_zero_padded_number_keeps_its_zeros(tmp_path, rows_of):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column("B3", ["zip", 742, "9"], book.add_format({"num_format": "00000"}))
    assert rows_of(tmp_path / "a.xlsx") == [["zip"], ["00742"], ["9"]]


def test_a_formula_gives_its_value_and_an_error_its_name(tmp_path, rows_of):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["sum", "ratio"])
        sheet.write_formula(1, 0, "=1+1", None, 2)
        sheet.write_formula(1, 1, "=1/0", None, "#DIV/0!")
    assert rows_of(tmp_path / "a.xlsx")[1] == ["2", "#DIV/0!"]


def test_a_formula_that_was_never_computed_is_not_read_as_blank(workbook, rows_of):
    path = workbook(Items=[["id", "sum"], ["1", "=1+1"]])
    rewrite(path, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"</f><v>0</v>", b"</f><v/>"))
    with pytest.raises(InputError, match="formula in B2"):
        rows_of(path)


def test_titles_margins_and_empty_rows_are_passed_over(workbook, rows_of):
    rows = [[], [None, "Price list"], [], [None, *TABLE[0]], [None, *TABLE[1]], [], [None, *TABLE[2]]]
    assert rows_of(workbook(Items=rows)) == TABLE


def test_a_grid_keeps_row_and_column_numbers(workbook):
    assert read_grid(workbook(Items=[[], [None, "a", 2]])) == [["", "", ""], ["", "a", "2"]]


def test_a_sheet_of_notes_is_not_the_table(workbook, rows_of):
    assert rows_of(workbook(Notes=[["About"], ["Prices exclude tax"]], Items=TABLE, Spare=[])) == TABLE


def test_two_tables_need_a_choice(workbook, rows_of):
    with pytest.raises(InputError, match='--sheet: "March", "April"'):
        rows_of(workbook(March=TABLE, April=TABLE))


@pytest.mark.parametrize("sheet", ["April", "april", "2"])
def test_a_sheet_is_chosen_by_name_or_number(workbook, rows_of, sheet):
    path = workbook(March=TABLE[:2], April=TABLE)
    assert sheet_names(path) == ["March", "April"]
    assert rows_of(path, sheet=sheet) == TABLE


def test_a_misspelt_sheet_gets_a_suggestion(workbook, rows_of):
    with pytest.raises(InputError, match='Did you mean "April"'):
        rows_of(workbook(April=TABLE), sheet="Aprl")


def test_an_empty_sheet_is_refused(workbook, rows_of):
    with pytest.raises(InputError, match="is empty"):
        rows_of(workbook(Items=[]))


def test_text_named_as_a_workbook_is_refused(read):
    with pytest.raises(InputError, match="--input-format"):
        read("id,text\n1,a\n", "items.xlsx")


def test_a_stray_far_cell_is_refused_before_loading(tmp_path, rows_of):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "id")
        sheet.write("XFD1048576", "x")
    with pytest.raises(InputError, match="30,000,000 cells"):
        rows_of(tmp_path / "a.xlsx")


def test_a_workbook_that_unpacks_too_large_is_refused(workbook, rows_of, monkeypatch):
    monkeypatch.setattr("dq.files.xlsx_survey.WORKBOOK_BYTES", 1 << 20)
    path = workbook(Items=TABLE)
    rewrite(path, "xl/sharedStrings.xml", lambda xml: xml + b" " * (2 << 20))
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        rows_of(path)


def test_one_long_text_in_many_cells_counts_each_time(workbook, rows_of, monkeypatch):
    monkeypatch.setattr("dq.files.xlsx_survey.WORKBOOK_BYTES", 1 << 20)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        rows_of(workbook(Items=[["x" * 30_000]] * 100))
