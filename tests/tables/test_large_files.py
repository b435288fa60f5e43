"""A large file is read in batches, most by a quicker route. Neither may change the result."""

import random

import numpy as np
import pytest

from helpers.tables import cells, messages
from helpers.tables.cell_forms import form_of, read_cells
from helpers.tables.messages import Question
from helpers.tables.reader import read_content, read_table
from tests.tables.reading import read

POINTS = np.random.RandomState(0).uniform(10, 90, (12_000, 2)).round(2)
LINES = [f"{x},{y}" for x, y in POINTS]
FAR = 9000  # which is row 9002 of the file


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(cells, "BATCH", 30_000)


def with_line(line, at=FAR):
    return "\n".join(["x,y", *LINES[:at], line, *LINES[at:]])


@pytest.mark.parametrize(
    ("line", "y", "note"),
    [
        ("5,NA", None, ""),
        ("5,", None, ""),
        ("5,-", None, "'-' in row 9002"),
        ("5", None, "missing at the end of row 9002"),
        ('"5","1,234.5"', 1234.5, ""),
        ("5,−7.5", -7.5, ""),
        ("5,7.5*", 7.5, "without the '*'"),
        ("5,1e-3", 0.001, ""),
        *[
            (f"5,{word}", word, "row 9002 of column 'y'")
            for word in ("inf", "1-2", "1e999", "1.2.3")
        ],
    ],
)
def test_an_odd_cell_far_down(line, y, note):
    columns, notes = read(with_line(line))
    assert columns["x"] == [*POINTS[:FAR, 0], 5, *POINTS[FAR:, 0]]
    assert columns["y"][FAR] == y
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    "line", ["x,y", "# a pause", "_____,_____", "Source: us", f"Total,{POINTS[:FAR, 1].sum():.2f}"]
)
def test_a_row_far_down_that_is_not_data_is_left_out(line):
    reading = read_content(with_line(line).encode())
    np.testing.assert_array_equal(reading.table, POINTS)
    assert reading.notes[0].startswith("Left out row 9002")


@pytest.mark.parametrize(
    ("line", "at"),
    [
        ("5,-999", FAR),
        ("9999,5", FAR),
        ("5,6,7", FAR),
        ("5;6", FAR),
        ("a,b", FAR),
        ("{:.2f},{:.2f}".format(*POINTS[:FAR].sum(axis=0)), FAR),
        ("{:.2f},{:.2f}".format(*POINTS.sum(axis=0)), len(POINTS)),
        ("{:.2f},{:.2f}".format(*POINTS.sum(axis=0)), 0),
        ("{:.4f},{:.4f}".format(*POINTS.mean(axis=0)), len(POINTS)),
    ],
)
def test_a_doubtful_row_anywhere_is_asked_about(line, at):
    with pytest.raises(Question, match=rf"row {at + 2} \("):
        read(with_line(line, at))


def test_a_column_that_starts_far_down_is_checked_too():
    text = "x,y,z\n" + ",\n".join(LINES) + ",3\n20,30,5\n40,50,-999\n60,70,4\n"
    with pytest.raises(Question, match="-999 in column 'z'"):
        read(text)


def test_plain_cells_are_judged_alike_by_both_routes():
    rng, forms = random.Random(0), [form_of("")]

    def index(form):
        forms.append(form)
        return forms.index(form)

    words = {"".join(rng.choices("0011599..-+e", k=rng.randint(1, 8))) for _ in range(5000)}
    plain = sorted(word for word in words if "." in form_of(word).marks)
    text = np.frombuffer("\n".join([*plain, "", ""]).encode(), np.uint8)
    found, numbers = read_cells(text, np.flatnonzero(text == ord("\n")), index)
    assert [forms[n] for n in found] == list(map(form_of, [*plain, ""]))
    np.testing.assert_array_equal(numbers, [*map(float, plain), np.nan])


def test_a_slow_reading_shows_how_far_it_has_got(tmp_path, monkeypatch, capsys):
    (tmp_path / "long.csv").write_text(with_line("5,6"))
    monkeypatch.setattr(messages, "monotonic", iter(range(1000)).__next__)
    read_table(tmp_path / "long.csv")
    assert "Still reading: row " in capsys.readouterr().out
