"""What the instructor typed is carried forward, and nothing is overwritten."""

import csv
import io
import os
import shutil
from itertools import count

import openpyxl
import pytest

from helpers.classroom.marking.hand_ins import Refused
from tests.classroom.playing import SAMPLES, answer_line, homework, mark, rows_in

WHY, COMMENT = "homework 1 why_flat (to mark)", "homework 1 why_flat (comment)"
RATE, TOTAL = "homework 1 rate", "homework 1 (of 4)"
CLASS = {
    "Zoë.ipynb": bytes(homework("007")),
    "李雷.ipynb": bytes(homework("123456789012345678", rate=5.0)),
    "韩梅.ipynb": bytes(homework("c3").type('answer("rate"', answer_line("rate", 0.5))),
}
LATE = {"Al.ipynb": bytes(homework("a1"))}
SECONDS = count(1_900_000_000)


def type_in(path, typed, encoding="utf-8-sig", delimiter=","):
    """As Excel does: it turns IDs into numbers, and the instructor has sorted the rows."""
    rows = rows_in(path)[::-1]
    for row in rows:
        row |= typed.get(row["student"], {})
        if (digits := row["student ID"].strip()).isdigit():
            row["student ID"] = f"{int(digits):.5E}" if len(digits) > 11 else str(int(digits))
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.DictWriter(text := io.StringIO(), columns, delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding, "replace"))
    os.utime(path, (now := next(SECONDS), now))


def column(marks, name):
    return [row[name] for row in marks.rows.values()]


@pytest.mark.parametrize("saved", [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_a_late_student(tmp_path, saved):
    first = mark(tmp_path, CLASS)
    comment = "- Très bien; but\nsay why."
    typed = {
        "Zoë": {WHY: "0,5", COMMENT: comment},
        "李雷": {WHY: "2"},
        "韩梅": {RATE: "1", "own": "x"},
    }
    type_in(first.gradebook, typed, *saved)
    before = first.gradebook.read_bytes()
    for _ in range(2):
        marks = mark(tmp_path, CLASS | LATE)
        assert list(marks.rows) == ["Zoë", "李雷", "韩梅", "Al"]
        assert column(marks, WHY) == ["0.5", "2", "", ""]
        assert column(marks, TOTAL) == ["4", "3", "4", "4"]
        assert column(marks, "own") == ["", "", "x", ""]
        assert column(marks, "student ID") == ["\t007", "\t123456789012345678", "c3", "a1"]
        assert not any(column(marks, "to look at"))
        assert comment in marks.feedback("Zoë")
    assert first.gradebook.read_bytes() == before


def test_a_changed_answer_keeps_its_typed_mark_and_is_noted(tmp_path):
    type_in(mark(tmp_path, CLASS).gradebook, {"Zoë": {WHY: "1"}, "李雷": {WHY: "1"}})
    changes = {
        "Zoë.ipynb": homework("007", why_flat="New words."),
        "李雷.ipynb": homework("123456789012345678"),
    }
    marks = mark(tmp_path, CLASS | changes)
    assert column(marks, WHY)[:2] == ["1", "1"]
    assert marks.notes("Zoë").startswith(f"The answer has changed since you typed {WHY}.")
    assert (marks.total("李雷"), marks.notes("李雷")) == ("4", "")


def test_the_latest_typing_counts_in_whichever_gradebook_it_was_done(tmp_path):
    first = mark(tmp_path, CLASS)
    type_in(first.gradebook, {"Zoë": {WHY: "1"}, "韩梅": {WHY: "1"}})
    second = mark(tmp_path, CLASS)
    type_in(second.gradebook, {"Zoë": {WHY: "2"}, "韩梅": {WHY: ""}})
    type_in(first.gradebook, {"李雷": {WHY: "3"}})
    assert column(mark(tmp_path, CLASS), WHY) == ["2", "3", ""]
    shutil.rmtree(first.folder)
    shutil.rmtree(second.folder)
    assert column(mark(tmp_path, CLASS), WHY) == ["2", "3", ""]


def test_a_gradebook_saved_as_a_workbook(tmp_path):
    first, workbook = mark(tmp_path, CLASS), openpyxl.Workbook()
    for row in ["student", "student ID", WHY], ["Zoë", 7, 1.5]:
        workbook.active.append(row)
    workbook.save(first.gradebook.with_suffix(".xlsx"))
    assert column(mark(tmp_path, CLASS), WHY) == ["1.5", "", ""]


@pytest.mark.parametrize("other", [{"Zoë.ipynb": "z9"}, {"Bo.ipynb": "007"}])
def test_a_namesake_or_a_borrowed_id_does_not_inherit_a_mark(tmp_path, other):
    type_in(mark(tmp_path, CLASS).gradebook, {"Zoë": {WHY: "1"}})
    for _ in range(2):
        marks = mark(tmp_path, {name: homework(own) for name, own in other.items()})
        assert column(marks, WHY) == ["", "1"]
        assert column(marks, "to look at")[1].startswith("Is not in these hand-ins.")


def test_another_homework_starts_clean(tmp_path):
    type_in(mark(tmp_path, CLASS).gradebook, {"Zoë": {WHY: "1", "own": "x"}, "李雷": {WHY: "1"}})
    marks = mark(tmp_path, {"Zoë.ipynb": homework("007", 2)})
    assert list(marks.rows) == ["Zoë"]
    assert not [name for name in marks.rows["Zoë"] if "homework 1" in name or name == "own"]


def test_one_stray_homework_1_brings_only_its_own_marks_into_homework_2(tmp_path):
    typed = {name[:-6]: {WHY: "1", "own": "x"} for name in CLASS}
    type_in(mark(tmp_path, CLASS).gradebook, typed)
    second = {"Zoë.ipynb": homework("007", 2), "Al.ipynb": homework("a1", 2)}
    marks = mark(tmp_path, second | {"李雷.ipynb": CLASS["李雷.ipynb"]})
    assert {name: row[WHY] for name, row in marks.rows.items()} == {
        "Al": "",
        "Zoë": "",
        "李雷": "1",
    }
    assert "own" not in marks.rows["Zoë"]


def test_the_grades_to_import_have_no_empty_cell_and_no_doubtful_id(tmp_path):
    files = CLASS | LATE | {"Bo.ipynb": homework("a1")}
    first = mark(tmp_path, files)
    assert [row["student"] for row in first.to_import()] == ["Zoë", "李雷"]
    both = {WHY: "1", "homework 1 why_faster (to mark)": "0,5"}
    type_in(first.gradebook, {"Zoë": {WHY: "1"}, "Al": both, "Bo": both | {"student ID": "b2"}})
    rows = [list(row.values()) for row in mark(tmp_path, files).to_import()]
    assert rows == [["Al", "a1", "4", "5.5"], ["Bo", "b2", "4", "5.5"]]


@pytest.mark.parametrize("has_report", [True, False])
@pytest.mark.parametrize("saved", [("utf-8-sig", ","), ("cp1252", ";")])
def test_a_gradebook_of_version_1(tmp_path, has_report, saved):
    (folder := tmp_path / "marks").mkdir()
    for name in ["gradebook.csv", *["report.html"] * has_report]:
        shutil.copy(SAMPLES / f"version_1_{name}", folder / name)
    settled = {"homework 1 curves": "1", TOTAL: "3", "remarks": "see me"}
    typed = {"Zoë": {WHY: "1,5", "homework 1 one_step": "0", TOTAL: "3"}, "李雷": settled}
    type_in(folder / "gradebook.csv", typed, *saved)
    samples = {"Zoë": "homework_1", "李雷": "unfinished"}
    files = {
        f"{who}/h.ipynb": (SAMPLES / f"version_1_{n}.json").read_bytes()
        for who, n in samples.items()
    }
    marks = mark(tmp_path, files | LATE)
    assert list(marks.rows) == ["Zoë", "李雷", "Al"] or not has_report
    assert [marks.rows["Zoë"][name] for name in (WHY, "homework 1 one_step", TOTAL)] == [
        "1.5",
        "0",
        "3",
    ]
    assert {name: marks.rows["李雷"][name] for name in settled} == settled
    assert marks.notes("Zoë") == ""

    marks = mark(tmp_path, files | {"Zoë/h.ipynb": homework("0012345", rate=5.0)})
    assert [marks.rows["Zoë"][name] for name in (WHY, RATE, TOTAL)] == ["1.5", "0", "2"]
    assert ("has changed since" in marks.notes("Zoë")) == has_report


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError(28, "No space left on device")])
def test_an_interruption_leaves_no_half_result(tmp_path, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr("helpers.classroom.marking.run_folder.report", fail)
    with pytest.raises(Refused, match=r"^[^.]*nothing was written\.$"):
        mark(tmp_path, LATE)
    assert not list((tmp_path / "marks").iterdir())


def test_a_gradebook_that_cannot_be_read_stops_the_marking(tmp_path):
    mark(tmp_path, LATE).gradebook.write_text("who,mark\nAl,1\n")
    with pytest.raises(Refused, match="has no column called student"):
        mark(tmp_path, LATE)
