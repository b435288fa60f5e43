"""Write random tables in every accepted form, and expect back what was written."""

import csv
import io
import math
import random

import numpy as np
import openpyxl
import pytest

from helpers.tables.column_choice import number_columns, numbers_in
from helpers.tables.messages import Question
from helpers.tables.reader import read_content

NAMES = ["area", "salary($)", "Größe", "année", "score_2", "<b>", "pH", "t"]
WORDS = ["Ann", "José", "red", "O'Neil", "B12"]
PHRASES = ["New York", "Lee, Ann", "a;b", 'the "big" one']
GAPS = ["NA", "n/a", "?", "#DIV/0!", "#N/A"]
TITLES = [[], [], [["Results"], []], [["Spring survey, all sites"]], [["Author", "Ann"], []]]


def random_table(rng, words):
    """Cells are as Python writes them, so float() gives the expected value. None is a gap."""
    length = rng.choice([3, 5, 20, 250])
    forms = [
        lambda: str(rng.randint(-50, 900)),
        lambda: f"{rng.uniform(-100, 100):.1f}",
        lambda: f"{rng.uniform(0, 5e6):.2f}",
        lambda: repr(rng.gauss(0, 1) * 10.0 ** rng.randint(-30, 30)),
    ]
    names = rng.sample(NAMES, rng.randint(2, 5))
    table = {}
    for name in names:
        form = rng.choice(forms)
        table[name] = [form() for _ in range(length)]
    table[names[-1]][rng.randrange(length)] = rng.choice([None, "7"])
    text_name = rng.choice([None, *names[:-1]]) if len(names) > 2 else None
    if text_name:
        table[text_name] = rng.choices(words, k=length)
    return table, [name for name in names if name != text_name]


def spelled(number, decimal, thousands):
    whole, point, fraction = number.partition(".")
    if point and "e" not in number and abs(int(whole)) >= 1000:
        whole = f"{int(whole):,}".replace(",", thousands)
    return whole + (decimal if point else "") + fraction


def untidy(rng, rows, has_header):
    """Add what stands around a table: a title, an empty row, a total."""
    rows = list(rows)
    if rng.random() < 0.3:
        rows.insert(rng.randint(1, len(rows)), [])
    if rng.random() < 0.2:
        rows.append(["Total", *["99"] * (max(map(len, rows)) - 1)])
    return (rng.choice(TITLES) if has_header else []) + rows


def as_text(rng, rows, separator):
    if separator == " ":
        return "".join((" " * rng.randint(1, 4)).join(row) + "\n" for row in rows)
    if rng.random() < 0.3:  # as a spreadsheet saves it, here with an empty column on each side
        width = max(map(len, rows))
        rows = [["", *row, *[""] * (width + 1 - len(row))] for row in rows]
    if rng.random() < 0.2:
        rows = [[f" {cell} " for cell in row] for row in rows]
    text = io.StringIO()
    if rng.random() < 0.1:
        text.write(f"sep={separator}\n")
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()


def table_in(content):
    """The total's numbers are made up, so it may be asked about. The first answer drops it."""
    try:
        return read_content(content).table
    except Question as question:
        is_about_total = "Total" in question.doubt
        return read_content(content, rows=question.answers[0 if is_about_total else -1].value).table


def assert_holds(found, table, numeric, has_header=True):
    names = list(table) if has_header else [f"column_{n + 1}" for n in range(len(table))]
    assert list(found.columns) == names
    assert len(number_columns(found)) == len(numeric)
    for found_name, (name, cells) in zip(names, table.items(), strict=True):
        if name in numeric:
            expected = [math.nan if cell is None else float(cell) for cell in cells]
            np.testing.assert_array_equal(numbers_in(found, found_name), expected)
        else:
            assert found[found_name].tolist() == cells


@pytest.mark.parametrize("seed", range(300))
def test_text_files(seed):
    rng = random.Random(seed)
    separator, decimal = rng.choice(",;\t "), rng.choice(".,")
    spaced = separator == " "
    table, numeric = random_table(rng, WORDS if spaced else WORDS + PHRASES)
    thousands = rng.choice(["", "", "," if decimal == "." else ".", "'" if spaced else " "])
    gap = rng.choice(GAPS if spaced else ["", *GAPS])
    columns = [
        [gap if cell is None else spelled(cell, decimal, thousands) for cell in cells]
        if name in numeric
        else cells
        for name, cells in table.items()
    ]
    has_header = rng.random() < 0.8
    rows = [list(table)] * has_header + [list(row) for row in zip(*columns, strict=True)]
    text = as_text(rng, untidy(rng, rows, has_header), separator)
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert_holds(table_in(content), table, numeric, has_header)


@pytest.mark.parametrize("seed", range(15))
def test_workbooks(seed):
    rng = random.Random(seed)
    table, numeric = random_table(rng, WORDS + PHRASES)
    for name in numeric:  # a workbook keeps 15 digits
        table[name] = [cell and float(f"{float(cell):.15g}") for cell in table[name]]
    book = openpyxl.Workbook()
    for row in untidy(rng, [list(table), *zip(*table.values(), strict=True)], has_header=True):
        book.active.append(row)
    book.save(file := io.BytesIO())
    assert_holds(table_in(file.getvalue()), table, numeric)


@pytest.mark.parametrize("seed", range(10))
def test_any_jumble_is_read_or_refused_in_our_own_words(seed):
    rng = random.Random(seed)
    pieces = [*',,;\t  "\n\n\n.-', "1", "23", "4.5", "6,789", "x", "NA", "Total", "kg", "é", "\xa0"]
    for _ in range(100):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 30)))
        try:
            table = read_content(text.encode()).table
        except ValueError as error:
            is_ours = str(error).startswith(("This file", "Row ", "The table"))
            assert is_ours or isinstance(error, Question), text
        else:
            assert table.columns.is_unique and not table.empty, text
