import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from helpers.tables import workbook
from helpers.tables.columns import numbers_in
from helpers.tables.reader import read_content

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


@pytest.mark.parametrize("cell", ["XFD1048576", "ALL1048576", "XFD1", "B1000000"])
def test_a_far_away_cell_is_named(cell):
    with pytest.raises(ValueError, match=cell):
        read_content(saved(ROWS, stray=cell))


def test_a_far_away_cell_with_only_a_format_does_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(saved(ROWS)))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read_content(file.getvalue()).table.to_dict("list") == XY


@pytest.mark.parametrize(
    "members",
    [
        {"xl/worksheets/sheet1.xml": " " * 200_000},
        {
            "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 2000}</t></si></sst>",
            "xl/worksheets/sheet1.xml": '<c r="A1" t="s"><v>0</v></c>' * 100,
        },
    ],
    ids=["large sheet", "one long text in many cells"],
)
def test_the_limit_on_unpacked_size(members, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(ValueError, match="unpacks to more than the limit"):
        read_content(zipped({"xl/workbook.xml": "", **members}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved([]), "is empty"),
        (saved(ROWS)[:-200], "damaged"),
        (zipped({"xl/workbook.xml": "<broken"}), "damaged"),
        (zipped({"data.csv": "x,y\n1,2\n"}), "zip archive"),
    ],
    ids=["empty", "cut short", "broken inside", "not a workbook"],
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read_content(content)
