"""Small files with the quirks of real ones, against values typed out here."""

import gzip
import json
import random
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from helpers.tables.cells import MAX_COLUMNS
from helpers.tables.reader import MAX_BYTES, read_content, read_table
from tests.tables.reading import answers, read

CLEAN = "x,y\n1.5,20\n2.5,40\n4,70\n"
XY = {"x": [1.5, 2.5, 4], "y": [20, 40, 70]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN + "\x1a",
        "x,y\r\n1.5,20\n2.5,40\r4,70",
        "x;y\n1,5;20\n2,5;40\n4;70\n",
        "x\ty\n1,5\t20\n2,5\t40\n4\t70\n",
        "x\t\ty\n1.5\t20\n2.5\t40\n4\t\t70\n",
        "x|y\n1.5|20\n2.5|40\n4|70\n",
        "  x    y\n1.5   20 \n2.5   40\n  4   70\n",
        "x y\n1,5 20\n2,5 40\n4 70\n",
        "# x y\n1.5e+00 2e+01\n2.5e+00 4e+01\n4e+00 7e+01\n",
        "sep=;\nx;y\n1,5;20\n2,5;40\n4;70\n",
        'x,y\n"1,5",20\n"2,5",40\n4,70\n',
        '"x", "y"\n"1.5", "20"\n"2.5", "40"\n"4", "70"\n',
        " x , y \n 1.5 , 20 \n2.5\u00a0,40\n4 ,\t70\n",
        "\n\nx,y\n\n1.5,20\n  \n,\n2.5,40\n4,70\n,\n\n",
        ",x,,y,\n,1.5,,20,\n,2.5,,40,\n,4,,70,\n",
        "x,y\n1.5,20,\n2.5,40,,\n4,70\n",
        "x,y,\n1.5,20\n2.5,40\n4,70\n",
        "x,y\n１.５,+20\n2.5,40\n4.,70\n",
    ],
)
def test_other_ways_to_save_a_table_give_the_same_and_no_note(text):
    assert read(text) == (XY, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Größe", "prix (€)", "é", "°C", "m²", "año", "“size”", "µg", "pää", "£"]
)
def test_encodings(encoding, name):
    columns, notes = read(f"{name};y\n1,5;2\n3;4\n".encode(encoding))
    assert columns == {name: [1.5, 3], "y": [2, 4]}
    assert "Windows-1252" in notes if encoding == "cp1252" else not notes


@pytest.mark.parametrize("name", ["€", "−1", "Пале", "痉百", "✅", "é²°"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert read(f"x,y\n1,{name}a\n")[0]["y"] == [f"{name}a"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My results\n" + CLEAN, "row 1 ('My results')"),
        ("My results,\n,\n" + CLEAN, "row 1 ('My results')"),
        ("Results, spring, 2024\n\n" + CLEAN, "row 1 "),
        ("Author,Ann\nRows,3\nSaved,2024-05-01\n\n" + CLEAN, "row 3 "),
        ("Author,Ann\nRows,3\n" + CLEAN, "row 2 "),
        ("".join(f"# setting {n}: on\n" for n in "abcdefghij") + CLEAN, "and 7 more"),
        ("Results of a long day\n" + CLEAN.replace(",", " "), "row 1 "),
        ("sep=,\nTitle\n" + CLEAN, "row 2 "),
        ("x,y\ncm,kg\n1.5,20\n2.5,40\n4,70\n", "row 2 ('cm, kg'): text"),
        ("x,y\n,-\n1.5,20\n2.5,40\n4,70\n", "row 2 ('-'): text"),
        ("x,y\n,(furlongs)\n1.5,20\n2.5,40\n4,70\n", "row 2 ('(furlongs)'): text"),
        ("| x | y |\n|---|---|\n| 1.5 | 20 |\n| 2.5 | 40 |\n| 4 | 70 |\n", "row 2 "),
        (CLEAN + "Total,130\n", "row 5 ('Total, 130')"),
        (CLEAN + "\nSource: the town hall, 2024, page 3\n", "row 6 "),
        ("```csv\n" + CLEAN + "```\n", "row 6 "),
        ("x,y\n1.5,20\n2.5,40\nSubtotal,60\n4,70\n", "row 4 ('Subtotal, 60')"),
        ("x,y,z\n1.5,20,\n2.5,40,NA\n4,70,\n", "column 'z': it has no values"),
        ("x,y\n1.5,$20\n2.5,$40\n4,$70\n", "column 'y' as numbers, without the '$'"),
        ("x;y\n1,5 %;20\n2,5 %;40\n4 %;70\n", "without the '%'"),
    ],
)
def test_what_is_left_out_is_reported(text, note):
    columns, notes = read(text)
    assert columns == XY
    assert note in notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.5,2\n3,4\n", [[1.5, 3], [2, 4]]),
        ("1,5;2,5\n3,5;4,5\n", [[1.5, 3.5], [2.5, 4.5]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5, 3.5], [2.5, 4.5]]),
        ("100 200\n300 400\n", [[100, 300], [200, 400]]),
        ("100,200\n300,400\n", [[100, 300], [200, 400]]),
        ("Ann,1\nBo,2\n", [["Ann", "Bo"], [1, 2]]),
        ("1,NA\n2,5\n3,6\n", [[1, 2, 3], [None, 5, 6]]),
        ("Ann,?,?\nBo,2,3\nCy,4,5\n", [["Ann", "Bo", "Cy"], [None, 2, 4], [None, 3, 5]]),
        ("2024-01-31,1\n2024-02-01,2\n", [["2024-01-31", "2024-02-01"], [1, 2]]),
        ("1,Ann,5\n2,Bo,6\n4,Cy,7\nTotal,3,18\n", [[1, 2, 4], ["Ann", "Bo", "Cy"], [5, 6, 7]]),
        ("Exported:,2021-08-23\n\n1.5,2\n3,4\n", [[1.5, 3], [2, 4]]),
        ("My title\n1,2,8\n4,5,6\n", [[1, 4], [2, 5], [8, 6]]),
    ],
)
def test_no_header(text, expected):
    columns, notes = read(text)
    assert columns == {f"column_{n}": column for n, column in enumerate(expected, start=1)}
    assert "looks like data" in notes


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",x\n1,2\n3,4\n", ["column_1", "x"]),
        ("x,x,x_2\n1,2,3\n", ["x", "x_3", "x_2"]),
        ("land,2019,2020\nPeru,1.5,2.5\nChad,3,4\n", ["land", "2019", "2020"]),
        ("x,2020\n1,2\n3,4\n", ["x", "2020"]),
        ("m,s\n1,2\n3,4\n", ["m", "s"]),
        ("Title,\nm,s\n1,2\n3,4\n", ["m", "s"]),
        ('"body\nmass",<b>$a$\n1,2\n', ["body mass", "<b>$a$"]),
        ("home town   body mass\nNew York    12\nLa Paz      15\n", ["home town", "body mass"]),
        ("name;price, in euros\nAnn;1,5\nBo;2,5\n", ["name", "price, in euros"]),
        ("id,tags,x\n1,a;b,3\n2,c;d,4\n", ["id", "tags", "x"]),
        ("body mass\n1\n2\n", ["body mass"]),
        ("name,town\nAnn Lee,Rome\nBo Wu,Oslo\n", ["name", "town"]),
    ],
)
def test_names(text, names):
    assert list(read(text)[0]) == names


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "N/a", "?", " ? ", "#DIV/0!", "#N/A", "nan"])
def test_gaps(gap):
    assert read(f"x,y\n1,{gap}\n2,3.5\n") == ({"x": [1, 2], "y": [None, 3.5]}, "")


def test_a_row_of_gaps_is_still_a_row():
    assert read("x,y\n1,2\nNA,NA\n3,4\n")[0] == {"x": [1, None, 3], "y": [2, None, 4]}


def test_a_dash_is_a_gap_with_a_note():
    columns, notes = read("x,y\n1,-\n2,3\n")
    assert columns["y"] == [None, 3]
    assert "'-' in row 2 of column 'y', and any like it, as a gap" in notes


def test_a_short_row_is_reported():
    columns, notes = read("x,y,z\n1,2,3\n\n4,5\n6,7,8\n")
    assert columns["z"] == [3, None, 8]
    assert "missing at the end of row 4" in notes


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1.234.567", "2.000"], [1234567, 2000]),
        (["1 234,5", "2\u202f000"], [1234.5, 2000]),
        (["1'234.5", "12"], [1234.5, 12]),
        (["12,34,567", "12"], [1234567, 12]),
        (["1,234", "0,500"], [1.234, 0.5]),
        (["2.600E+03", "3.000E+03"], [2600, 3000]),
        (["1.234", "2.5"], [1.234, 2.5]),
        (["−1,5", "1,5E+3"], [-1.5, 1500]),
        (["123456789012345678901234567890", "1"], [1.2345678901234568e29, 1]),
    ],
)
def test_a_column_settles_its_own_marks(cells, numbers):
    assert read(f"x;y\n1;{cells[0]}\n2;{cells[1]}\n") == ({"x": [1, 2], "y": numbers}, "")


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("x;y\n1;5\n2;1,234\n", 1234, 1.234),
        ('x,y\n1,5\n2,"1,234"\n', 1234, 1.234),
        ("x\ty\n1\t5\n2\t1,234\n", 1234, 1.234),
        ("x;y\n1;5\n2;1.234\n", 1.234, 1234),
        ("x;y\n1;5\n2;1.000\n", 1, 1000),
        ("x\ty\n1\t5\n2\t1.234\n", 1.234, 1234),
        ("x;y\n01.03;5\n02.03;1.250\n", 1.25, 1250),
        ("x;y\n15.03;5\n16.03;1.250\n", 1.25, 1250),
        ("x,y\n80,€5\n95,€250.000\n", 250, 250000),
    ],
)
def test_an_ambiguous_number_needs_the_option(text, with_point, with_comma):
    tables = answers(text, "row 3 of column 'y' could mean")
    assert [table["y"] for table in tables] == [[5, with_point], [5, with_comma]]


def test_three_decimals_after_a_point_in_a_comma_separated_file():
    assert read("t,v\n1,1.125\n2,1.250\n3,2\n") == ({"t": [1, 2, 3], "v": [1.125, 1.25, 2]}, "")


def test_other_columns_settle_a_number():
    columns, notes = read("x;y\n1,5;1.234\n2,5;2.000\n")
    assert columns["y"] == [1234, 2000]
    assert "Read '1.234' in row 2 of column 'y' as 1234" in notes


def test_the_deciding_number_may_come_late():
    text = "x;y\n" + "1;1.234\n" * 500
    assert read(text + "2;1.234,5\n")[0]["y"] == [1234] * 500 + [1234.5]
    assert read(text + "2;1.5\n")[0]["y"] == [1.234] * 500 + [1.5]
    assert read("x;y\n" + "1,5;1\n" * 500 + "2;1.234\n")[0]["y"] == [1] * 500 + [1234]


def test_one_column_of_decimal_commas():
    assert read("x\n1,5\n2\n")[0] == {"x": [1.5, 2]}
    assert read("x\n1,5\n2,5\n", decimal=",")[0] == {"x": [1.5, 2.5]}
    assert read('x\n"1,5"\n"2,5"\n')[0] == {"x": [1.5, 2.5]}


@pytest.mark.parametrize(
    "word", ["ten", "about 3", "3,5", "<5", "inf", "1_000", "5%", "10²", "(3)"]
)
@pytest.mark.parametrize("position", [0, 1, 3])
def test_a_word_among_numbers_keeps_its_column_as_text(word, position):
    cells = ["1.5", "2.5", "4.5"]
    cells.insert(position, word)
    columns, notes = read("Title\n\nx;y\n" + "".join(f"7;{cell}\n" for cell in cells))
    assert columns == {"x": [7] * 4, "y": cells}
    assert f"{word!r} in row {position + 4} of column 'y' is not a number" in notes


def test_a_word_in_the_first_row_does_not_become_the_header():
    columns, notes = read("name,score\nAnn,absent\nBo,3\nCy,4\n")
    assert columns["name"] == ["Ann", "Bo", "Cy"]
    assert "'absent' in row 2" in notes


def test_row_numbers_count_blank_lines_and_line_breaks_in_cells():
    columns, notes = read('name,x\n"two\nlines",1\n\nBo,2\nCy,oops\nDi,4\n')
    assert columns["name"] == ["two\nlines", "Bo", "Cy", "Di"]
    assert "row 2 of column 'name' runs over several lines" in notes
    assert "'oops' in row 6" in notes


@pytest.mark.parametrize("date", ["2024-01-31", "31.01.2024", "1/31/24", "20240131", "10:30"])
def test_dates_stay_text(date):
    assert read(f"day;y\n{date};1,5\n{date};2\n") == ({"day": [date] * 2, "y": [1.5, 2]}, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n\n\t\n", "is empty"),
        (b"x,y\n", "not hold a table"),
        (b"x,y\nNA,NA\n", "not hold a table"),
        (b"x,y\n1,2\n\n3,5,4\n5,6\n", "2 columns, which does not fit row 4"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "2 columns, which does not fit row 2"),
        (b"x y z\n1 2 3\n4   6\n7 8 9\n", "3 columns, which does not fit row 3"),
        (b'x,y\n1,2\n3,"4\n5,6\n', "Row 3 opens a quotation mark"),
        (b'x,y\n1,2\n3,"4\n' + b"5,6\n" * 50_000, "Row 3 .* quotation mark"),
        (b"x" * 200_000, "Row 1 has a cell of over"),
        (random.Random(0).randbytes(5000), "not hold a table"),
        (gzip.compress(CLEAN.encode(), mtime=0), "not hold a table"),
        (np.arange(100).tobytes(), "not hold a table"),
        (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "not hold a table"),
        (b"<!DOCTYPE html>\n<html>\n<p>Not found</p>", "not hold a table"),
        (json.dumps([XY, XY], indent=2).encode(), "not hold a table"),
        (b'{"x": 1, "y": 2}\n' * 30, "not hold a table"),
        (json.dumps([{"x": n, "y": 2} for n in range(30)], indent=2).encode(), "not hold a table"),
        (
            b"Dear Ann,\nit rained for 3 days, so we stayed in.\nSee you soon,\nBo\n",
            "not hold a table",
        ),
        (b'[{"x": 1, "y": 2}]', "not hold a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "not hold a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read_content(content)


def test_the_limit_on_columns():
    def wide(width):
        return ",".join(f"c{n}" for n in range(width)) + "\n" + ",".join(["1"] * width)

    assert len(read(wide(MAX_COLUMNS))[0]) == MAX_COLUMNS
    with pytest.raises(ValueError, match="Row 1 .* 1,000 columns"):
        read(wide(MAX_COLUMNS + 1))


def test_short_rows_cannot_multiply_the_size_of_a_file():
    header = ",".join(f"c{n}" for n in range(1000)) + "\n"
    with pytest.raises(ValueError, match="Row 1 has far more cells"):
        read(header + "1,2\n" * 20_000)


def test_the_limit_on_size(tmp_path):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_table(tmp_path / "big.csv")


def test_wrong_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError) as error:
        read_table("mine.csv")
    assert f"'mine.csv' in the folder {tmp_path}" in str(error.value)
    with pytest.raises(ValueError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(ValueError, match="decimal must be"):
        read(CLEAN, decimal="comma")


def test_read_table_prints_only_its_notes(tmp_path, capsys):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "messy.csv").write_text("Title\n" + CLEAN + "Total,130\n")
    assert read_table(tmp_path / "clean.csv").to_dict("list") == XY
    assert capsys.readouterr() == ("", "")
    read_table(str(tmp_path / "messy.csv"))
    assert capsys.readouterr().out.splitlines() == [
        "Left out row 1 ('Title'): above the table.",
        "Left out row 6 ('Total, 130'): a total of other rows.",
    ]


def test_reading_on_another_thread_leaves_the_warning_filters_alone():
    filters = list(warnings.filters)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read_content, CLEAN.encode()).result()
    assert reading.table.to_dict("list") == XY
    assert warnings.filters == filters


def test_dollar_prices_in_a_comma_separated_file_are_thousands():
    reading = read_content(b'rooms,rent\n1,"$1,200"\n2,"$1,500"\n3,$950\n')
    assert reading.table["rent"].tolist() == [1200, 1500, 950]
    assert "as 1200" in " ".join(reading.notes)


@pytest.mark.parametrize(
    "cells",
    [
        [" 1.250,50 € ", " -   € ", "-   30,00 € "],
        [" $1,250.50 ", " $-   ", " $(30.00)"],
        [" £   1,250.50 ", " £ -   ", "-£   30.00 "],
        ["€ 1.250,50", "€ -", "(€ 30,00)"],
    ],
)
def test_excels_accounting_format(cells):
    text = "x;y\n" + "".join(f"{x};{cell}\n" for x, cell in zip([1, 5, 7], cells, strict=True))
    assert read(text)[0]["y"] == [1250.5, 0, -30]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["wzrost", "ciężar"]),
        ("cp1251", ["Температура", "Давление"]),
        ("gbk", ["学习时间", "考试成绩"]),
        ("gbk", ["面积", "价格"]),
        ("cp1250", ["čas", "teplota"]),
        ("cp1254", ["boy", "ağırlık"]),
        ("cp932", ["身長", "体重"]),
    ],
)
def test_a_guessed_encoding_is_named_and_spoils_no_number(encoding, names):
    columns, notes = read(f"{';'.join(names)}\n1,5;2\n3;4\n".encode(encoding))
    assert list(columns.values()) == [[1.5, 3], [2, 4]]
    assert "CSV UTF-8" in notes
    is_named = {"cp1250": "1250", "cp1251": "1251", "gbk": "GBK"}.get(encoding, "?") in notes
    assert (list(columns) == names) == is_named
