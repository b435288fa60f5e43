import datetime
import io
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from helpers.tables.column_choice import numbers_in
from helpers.tables.reader import read_content
from tests.tables.reading import answers

ROWS = [["x", "y"], [1.234, 20], [2.345, 40], [4.567, 70]]
XY = {"x": [1.234, 2.345, 4.567], "y": [20, 40, 70]}


def saved(*sheets, stray=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    if stray:
        sheet[stray] = "stray"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_a_stored_number_is_never_ambiguous(decimal):
    reading = read_content(saved(ROWS), decimal=decimal)
    assert (reading.table.to_dict("list"), reading.notes) == (XY, ())


def test_notes_give_the_rows_of_the_sheet():
    rows = [[], ["A title\nof two lines"], [], *ROWS, ["Total", 130]]
    reading = read_content(saved([[None, *row] for row in rows]))
    assert reading.table.to_dict("list") == XY
    assert [note[:14] for note in reading.notes] == ["Left out row 2", "Left out row 8"]


def test_errors_dates_and_numbers_stored_as_text():
    day = datetime.date(2024, 1, 30)
    table = read_content(saved([["day", "x", "y"], [day, "1,5", "#DIV/0!"], [day, 2, 3]])).table
    np.testing.assert_array_equal(table[["x", "y"]], [[1.5, np.nan], [2, 3]])
    with pytest.raises(ValueError, match="holds dates such as '2024-01-30"):
        numbers_in(table, "day")


def test_the_first_sheet_with_numbers_is_read_and_named():
    reading = read_content(saved([["About this survey"]], ROWS, [["z"], [1], [2]]))
    assert reading.table.to_dict("list") == XY
    assert reading.notes == ("Read the sheet 'Page 2', one of 3 in this workbook.",)


def open_document(*rows):
    table = f'<table:table table:name="Page">{"".join(rows)}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
    }
    return zipped(members)


def open_row(cells, down=1, across=1):
    """A row of an .ods file, which may declare that it and its cells are repeated."""
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string">'
    text = "".join(f"{cell.format(across)}<text:p>{c}</text:p></table:table-cell>" for c in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{text}</table:table-row>'


def test_xls_and_ods():
    old = Path(__file__).with_name("three_rows.xls").read_bytes()
    assert read_content(old).table.to_dict("list") == XY
    ods = open_document(*map(open_row, ROWS))
    assert read_content(ods, decimal=".").table.to_dict("list") == XY


def test_lines_of_a_csv_file_in_one_column():
    content = saved([[f"{x},{y}"] for x, y in ROWS])
    assert read_content(content).table.to_dict("list") == XY


@pytest.mark.parametrize(
    "content",
    [
        saved(ROWS, stray="XFD1048576"),
        saved(ROWS, stray="ALL50000"),
        open_document(open_row(["a" * 100_000], down=1000, across=100)),
    ],
    ids=["the last cell", "a far cell", "one long text in many cells"],
)
def test_a_small_workbook_cannot_fill_the_memory(content):
    with pytest.raises(ValueError, match="unpacks to more than"):
        read_content(content)


def test_without_calamine_text_is_read_and_a_workbook_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert read_content(b"x,y\n1,2\n3,5\n").table.shape == (2, 2)
    with pytest.raises(ValueError, match="pip install python-calamine"):
        read_content(saved(ROWS))


def test_a_far_away_cell_with_only_a_format_does_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(saved(ROWS)))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read_content(file.getvalue()).table.to_dict("list") == XY


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved([]), "is empty"),
        (saved(ROWS)[:-200], "must be whole"),
        (zipped({"xl/workbook.xml": "<broken"}), "must be whole"),
        (zipped({"data.csv": "x,y\n1,2\n"}), "not hold a table"),
    ],
    ids=["empty", "cut short", "broken inside", "not a workbook"],
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read_content(content)


LABELS = [["Survey", "Households"], ["From", 1990], ["To", 2020], ["Years", 2019, 2020]]
CONTENTS = [["table", "title", "page"], [1, "Incomes", 4], [2, "Rents", 9], ["Notes"], ["Sources"]]


def test_sheets_of_labels_and_years_are_passed_over():
    reading = read_content(saved(LABELS, LABELS, ROWS))
    assert (reading.table.to_dict("list"), reading.sheet) == (XY, "Page 3")


def test_a_doubt_about_the_sheet_is_a_question():
    contents, data = answers(saved(LABELS, CONTENTS, ROWS), "Which holds the data")
    assert ("title" in contents, data) == (True, XY)


@pytest.mark.parametrize("sheet", [2, "Page 2"])
def test_a_sheet_is_chosen_by_name_or_number(sheet):
    content = saved([["a", "b"], [1, 2], [5, 7]], ROWS)
    assert read_content(content, sheet=sheet).table.to_dict("list") == XY


@pytest.mark.parametrize("sheet", [0, 3, "Page"])
def test_a_wrong_sheet_lists_the_right_ones(sheet):
    with pytest.raises(ValueError, match="no sheet .* 1: 'Page 1', 2: 'Page 2'"):
        read_content(saved(LABELS, ROWS), sheet=sheet)
    with pytest.raises(ValueError, match="not a workbook"):
        read_content(b"x,y\n1,2\n", sheet=sheet)
