"""What the instructor types settles a doubt, and a slip in it reaches nobody."""

import re
from dataclasses import replace

import pytest

from helpers import define_question
from helpers.classroom.homework.catalogue import ASSIGNMENTS
from helpers.classroom.outline import outline
from tests.classroom.playing import answer_line, homework, lesson, mark
from tests.classroom.test_feedback_pages import project
from tests.classroom.test_marking_again import RATE, TOTAL, WHY, type_in

FASTER = "homework 1 why_faster (to mark)"
ANN, BO = bytes(homework("a1")), bytes(homework("b2"))
EDITED = bytes(homework("a1").type('answer("rate"', answer_line("rate", 0.5)))


@pytest.fixture
def class_list(tmp_path):
    (path := tmp_path / "class.csv").write_text("name,ID\nAnn Lee,a1\nAnn Lee,a2\nBo Li,b2\n")
    return path


def marked_again(tmp_path, files, typed, **options):
    type_in(mark(tmp_path, files, **options).gradebook, typed)
    return mark(tmp_path, files, **options)


def imported(marks):
    return [list(row.values())[1:] for row in marks.to_import()]


@pytest.mark.parametrize(
    ("column", "slip", "limits"),
    [(RATE, "55", "from 0 to 1"), (TOTAL, "44", "from 0 to 4"), (WHY, "-77", "0 or more")],
)
def test_a_mark_out_of_range_is_held_back_until_it_is_corrected(tmp_path, column, slip, limits):
    files, written = {"Ann.ipynb": ANN, "Bo.ipynb": BO}, {WHY: "50", FASTER: "1"}
    marks = marked_again(tmp_path, files, {"Ann": written | {column: slip}, "Bo": written})
    assert f"You typed {slip} for {column}, but the mark must be {limits}." in marks.notes("Ann")
    assert imported(marks) == [["b2", "4", "55"]]
    assert not re.search(rf"(<b>|mark: </b>){slip}|</b> in all", marks.feedback("Ann"))
    assert "<b>55</b> in all" in marks.feedback("Bo")
    type_in(marks.gradebook, {"Ann": {column: "1"}})
    marks = mark(tmp_path, files)
    assert (marks.notes("Ann"), len(imported(marks))) == ("", 2)


@pytest.mark.parametrize(("out_of", "is_noted"), [(1, True), (2, True), (3, False), (None, False)])
def test_an_own_question_has_a_maximum_if_it_states_one(tmp_path, monkeypatch, out_of, is_noted):
    outline()  # so that what is cached is the course without this question
    monkeypatch.setitem(ASSIGNMENTS, 1, dict(ASSIGNMENTS[1]))
    define_question(1, "why_square", "Why?", out_of=out_of)
    typed = {"Ann": {"homework 1 why_square (to mark)": "3"}}
    marks = marked_again(tmp_path, {"Ann.ipynb": ANN}, typed)
    assert ("You typed 3" in marks.notes("Ann")) == is_noted


def test_the_projects_total_counts_a_blank_part_as_0_and_waits_for_a_slip(tmp_path):
    first, *others = [q.name for q in ASSIGNMENTS["project"].values() if q.kind == "written"]
    blank = project("a1", "").enter(f"answer({first!r}", f"project.answer({first!r}, ...)")
    threes = {f"project {name} (to mark)": "3" for name in others}
    typed = {"Ann": threes, "Bo": threes | {f"project {first} (to mark)": "33"}}
    marks = marked_again(tmp_path, {"Ann.ipynb": blank, "Bo.ipynb": project("b2", "")}, typed)
    assert f"<b>{3 * len(others)} out of {4 * len(others) + 4}</b> in all" in marks.feedback("Ann")
    assert "must be from 0 to 4" in marks.notes("Bo")
    assert imported(marks) == [["a1", str(3 * len(others))]]


@pytest.mark.parametrize("name", ["Ann Lee_{}_assignsubmission_file/h", "hw 1 - Ann Lee({})"])
def test_a_namesakes_corrected_id_joins_her_row_on_the_list(tmp_path, class_list, name):
    files = {f"{name.format(1)}.ipynb": ANN, f"{name.format(2)}.ipynb": bytes(homework("b22"))}
    marks = mark(tmp_path, files, class_list=class_list)
    (hers,) = [who for who, row in marks.rows.items() if row["student ID"] == "b22"]
    assert "It could be Ann Lee (a1) or Ann Lee (a2). Type the right" in marks.notes(hers)
    type_in(marks.gradebook, {hers: {"student ID": "a2", "homework 1 comment": "Good."}})
    for _ in range(2):
        marks = mark(tmp_path, files, class_list=class_list)
        assert sorted(imported(marks)) == [["a1", "4"], ["a2", "4"]]
        assert (marks.notes(hers), marks.rows[hers]["homework 1 comment"]) == ("", "Good.")
        assert len(marks.rows) == len(list(marks.folder.glob("feedback/*"))) == 3


def test_stray_files_from_google_forms_join_the_namesake_whose_id_is_typed(tmp_path, class_list):
    files = {
        "homework_1 - Ann Lee.ipynb": ANN,
        "homework_1 - Ann Lee(1).ipynb": bytes(homework("a2")),
        "homework_1 - Li Bo.ipynb": BO,
        "notes - Ann Lee.pdf": b"",
        "00_start_here - Ann Lee.ipynb": bytes(lesson()),
    }
    marks = mark(tmp_path, files, class_list=class_list)
    strays = {"notes - Ann Lee": "a1", "00_start_here - Ann Lee": "a2"}
    assert all("could be Ann Lee (a1) or Ann Lee (a2)" in marks.notes(name) for name in strays)
    assert "<h1>Feedback for Bo Li<" in marks.feedback("Li_Bo")
    type_in(marks.gradebook, {name: {"student ID": own} for name, own in strays.items()})
    for _ in range(2):
        marks = mark(tmp_path, files, class_list=class_list)
        found = {name: (row["predict"], marks.notes(name)) for name, row in marks.rows.items()}
        assert found == {"Ann Lee (a1)": ("", ""), "Ann Lee (a2)": ("1", ""), "Li Bo": ("", "")}
        assert all(name in marks.page for name in files)


def test_marks_follow_a_row_that_was_named_after_the_whole_file(tmp_path, monkeypatch):
    files = {"homework_1 - Ann.ipynb": ANN, "notes - Bo.pdf": b""}
    with monkeypatch.context() as earlier:
        earlier.setattr("helpers.classroom.marking.owners.personal_part", str)
        typed = {"homework_1 - Ann": {WHY: "1"}, "notes - Bo": {WHY: "2"}}
        type_in(mark(tmp_path, files).gradebook, typed)
    rows = mark(tmp_path, files).rows
    assert {name: row[WHY] for name, row in rows.items()} == {"Ann": "1", "Bo": "2"}


def test_a_zero_for_handing_in_nothing_is_noted_when_the_work_arrives(tmp_path, class_list):
    files = {"Ann Lee.ipynb": ANN}
    type_in(mark(tmp_path, files, class_list=class_list).gradebook, {"Bo Li": {WHY: "0"}})
    marks = mark(tmp_path, files | {"Bo Li.ipynb": BO}, class_list=class_list)
    assert f"changed since you typed {WHY}" in marks.notes("Bo Li")


def test_nobody_is_sent_to_a_lesson_that_was_dropped(tmp_path, monkeypatch):
    kept = {name: one for name, one in outline().notebooks.items() if not name.startswith("05")}
    course = replace(outline(), notebooks=kept)
    monkeypatch.setattr("helpers.classroom.outline.outline", lambda: course)
    marks = mark(tmp_path, {"Ann.ipynb": ANN})
    for page in marks.page, marks.feedback("Ann"):
        assert "04 · " in page and "05 · " not in page


def test_a_settled_doubt_keeps_its_reason_and_is_no_longer_counted(tmp_path):
    marks = mark(tmp_path, {"Ann.ipynb": EDITED})
    assert f"a mark is needed in {RATE}<" in marks.page
    type_in(marks.gradebook, {"Ann": {RATE: "0"}})
    marks = mark(tmp_path, {"Ann.ipynb": EDITED})
    assert re.search("mark: </b>0[^<]+edited and not run again", marks.feedback("Ann"))
    counts = re.search(rf"<td>{RATE}</td>.*?</div></td>(.*?)<td>04", marks.page)[1]
    assert re.findall(r"\d", counts) == ["0", "1", "0", "0"]
    assert "In doubt" not in marks.page.split("Each student</h2>")[1]


def test_the_class_list_says_who_used_whose_id_and_who_sent_nothing(tmp_path, class_list):
    files = {"Ann Lee.ipynb": ANN, "Bo Li.ipynb": ANN}
    marks = mark(tmp_path, files, class_list=class_list)
    assert marks.notes("Ann Lee").startswith("Bo Li ran the homework with this student's ID.")
    assert marks.notes("Bo Li").startswith("Ran the homework with the ID of Ann Lee.")
    assert imported(marks) == [["a1", "4"]]
    assert "<td>Ann Lee (a2)</td><td>the student handed in nothing<" in marks.page
    assert "your hand-in" not in marks.feedback("Ann_Lee_a2")
