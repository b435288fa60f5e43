"""Marks, and the notes that keep a doubt from becoming a zero."""

import json
import re
from itertools import count
from types import SimpleNamespace

import pytest

from helpers.classroom import saved
from helpers.classroom.marking.spreadsheets import as_text
from helpers.locations import NOTEBOOKS
from helpers.records import Record
from tests.classroom.playing import (
    CHECK_PREDICT,
    RIGHT_PREDICT,
    SAMPLES,
    WRONG_PREDICT,
    Notebook,
    answer_line,
    homework,
    lesson,
    mark,
    right_answers,
    start_line,
)


def sample(name):
    return (SAMPLES / f"{name}.json").read_bytes()


def test_the_gradebook_has_columns_for_the_work_that_was_handed_in(tmp_path):
    marks = mark(tmp_path, {"Ann/a.ipynb": lesson(), "Bo/b.ipynb": lesson(WRONG_PREDICT)})
    text = (NOTEBOOKS / "00_start_here.ipynb").read_text(encoding="utf-8")
    exercises = re.findall(r'"helpers\.check\(\\"(\w+)', text)
    assert list(marks.rows["Ann"])[-len(exercises) - 1 :] == ["exercises right", *exercises]
    assert [row["predict"] for row in marks.rows.values()] == ["1", "0"]
    assert {row[name] for row in marks.rows.values() for name in exercises[1:]} == {""}
    assert marks.gradebook.read_bytes().startswith(b"\xef\xbb\xbfstudent,student ID,to look at,")
    assert marks.notes("Ann") == marks.notes("Bo") == ""
    columns = list(mark(tmp_path, {"Ann/h.ipynb": homework("a1")}).rows["Ann"])
    assert all(column.startswith("homework 1 ") for column in columns[3:])


def test_right_wrong_and_unfinished_homework(tmp_path):
    files = {
        "Ann/1.ipynb": homework("a1"),
        "Ann/2.ipynb": homework("A1 ", 2),
        "Bo/1.ipynb": homework("b2", rate=1e-9, arrived=None),
    }
    marks = mark(tmp_path, files)
    assert [marks.total(name, n) for name in ("Ann", "Bo") for n in (1, 2)] == ["4", "4", "2", ""]
    own = [marks.rows["Bo"][f"homework 1 {name}"] for name in ("rate", "curves", "arrived")]
    assert own == ["0", "1", ""]
    assert marks.notes("Ann") == marks.notes("Bo") == ""
    assert "too slow to arrive in time.</td><td>04 · The learning rate: " in marks.page
    assert marks.page.index("ten times larger") < marks.page.index("words of b2")


def test_the_report_puts_the_commonest_mistake_first_with_its_section(tmp_path):
    files = {f"{name}/a.ipynb": lesson(WRONG_PREDICT) for name in "ABC"}
    marks = mark(tmp_path, files | {"D/a.ipynb": homework("d", rate=5.0)})
    first = marks.page.split('id="part2"')[1].split("<tr>")[2]
    assert re.match("<td>predict</td><td>3</td><td>.{20,}</td><td>00 · Start here: ", first)


def test_copies_and_shared_ids_are_reported(tmp_path):
    files = {
        "Ann/h.ipynb": homework("a1"),
        "Bo/h.ipynb": homework("b2", **right_answers("a1")),
        "Cy/h.ipynb": homework("A 1", rate=None, why_faster=None, why_flat=None),
        "Di/h.ipynb": homework("d4", code="ML102"),
        "Ed/h.ipynb": homework("e5"),
        "Ed/i.ipynb": homework("e6", 2),
    }
    marks = mark(tmp_path, files)
    assert marks.total("Bo") == "0"
    assert "same answers in homework 1 as Ann" in marks.notes("Bo")
    assert "same words in homework 1 as Ann" in marks.notes("Bo")
    assert marks.notes("Cy").startswith("Has the same ID as Ann.")
    assert "same ID as Cy" in marks.notes("Ann")
    assert "class code ml102, where others have ml101" in marks.notes("Di")
    assert marks.notes("Ed") == "Used two IDs: e5, e6."


def test_a_verdict_in_a_homework_record_is_not_trusted(tmp_path):
    forged = bytes(homework("a1", rate=5.0)).replace(
        b"answered&quot;, &quot;answer", b"right&quot;, &quot;answer"
    )
    marks = mark(tmp_path, {"Ann/h.ipynb": forged})
    assert marks.rows["Ann"]["homework 1 rate"] == marks.total("Ann") == ""
    assert "damaged" in marks.notes("Ann")


def rate_from_another_cell(notebook):
    return notebook.add("best = 0.5").enter('answer("rate"', 'homework.answer("rate", best)')


def without_rate(notebook):
    notebook.json["cells"].remove(notebook.cell('answer("rate"'))
    return notebook


RATE, START = 'answer("rate"', "helpers.homework("
DOUBTS = {
    "edited": (lambda n: n.type(RATE, answer_line("rate", 0.5)), "edited, and not run again"),
    "working": (lambda n: rate_from_another_cell(n).type("best =", "best = 2"), "edited, and"),
    "form": (lambda n: n.enter(RATE, answer_line("rate", "0.5")), "refused"),
    "error": (lambda n: n.enter(RATE, 'homework.answer("rate", rte)'), "stopped with an error"),
    "cleared": (Notebook.without_outputs, "saved without outputs"),
    "deleted": (without_rate, "cell is missing"),
    "id typed": (lambda n: n.type(START, start_line("b2")), "the ID was edited"),
    "id run": (lambda n: n.enter(START, start_line("b2")), "answered as a1 in class ML101"),
    "no id": (lambda n: n.enter(START, start_line("")).run(RATE), "or has no ID"),
    "newer": (lambda n: bytes(n).replace(b"version&quot;: 2", b"version&quot;: 3"), "newer"),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_doubtful_answer_has_no_mark_and_no_total_and_is_named(tmp_path, doubt):
    spoil, words = DOUBTS[doubt]
    marks = mark(tmp_path, {"Ann/h.ipynb": spoil(homework("a1")), "Cy/h.ipynb": homework("c3")})
    assert marks.rows["Ann"]["homework 1 rate"] == marks.total("Ann") == ""
    assert "No mark for rate" in marks.notes("Ann")
    assert words in marks.notes("Ann")
    assert words in marks.page
    assert marks.total("Cy") == "4"


def test_harmless_edits_raise_no_doubt(tmp_path):
    notebook = homework("a1")
    notebook.type(RATE, f"# mine\n{''.join(notebook.cell(RATE)['source'])}  \r\n\n")
    notebook.enter(START, f"import math\n{start_line('A1')}").add("scratch = 1")
    marks = mark(tmp_path, {"Ann/h.ipynb": notebook})
    assert (marks.total("Ann"), marks.notes("Ann")) == ("4", "")


def test_the_later_answer_counts_even_if_it_is_worse(tmp_path, monkeypatch):
    clock = SimpleNamespace(time=count(0.5).__next__)
    monkeypatch.setattr("helpers.classroom.homework.assignment.time", clock)
    first, second = homework("a1"), homework("a1").add(answer_line("rate", 5.0))
    marks = mark(tmp_path, {"Ann/z.ipynb": first, "Ann/a.ipynb": second})
    assert marks.total("Ann") == "3"
    assert re.search("Handed in 2 times.*run last counts: a.ipynb", marks.notes("Ann"))


def test_the_better_of_two_lessons_counts(tmp_path):
    marks = mark(tmp_path, {"Ann/a.ipynb": lesson(), "Ann/b.ipynb": lesson(WRONG_PREDICT)})
    assert marks.rows["Ann"]["predict"] == "1"
    assert "Handed in 2 times: 00 · Start here (a.ipynb, b.ipynb)" in marks.notes("Ann")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda n: n.type(CHECK_PREDICT, RIGHT_PREDICT + CHECK_PREDICT),
        lambda n: (
            n.add(WRONG_PREDICT + "#mine")
            .enter(CHECK_PREDICT, CHECK_PREDICT)
            .type("#mine", RIGHT_PREDICT)
        ),
        lambda n: n.enter(CHECK_PREDICT, f"{RIGHT_PREDICT}result = {CHECK_PREDICT}"),
        Notebook.without_outputs,
    ],
)
def test_a_doubtful_exercise_has_no_mark(tmp_path, spoil):
    marks = mark(tmp_path, {"Ann/a.ipynb": spoil(lesson(WRONG_PREDICT))})
    assert marks.rows["Ann"]["predict"] == marks.rows["Ann"]["exercises right"] == ""
    assert marks.notes("Ann").startswith("No mark for predict: ")


def test_running_an_exercise_as_it_was_handed_out_is_not_a_try(tmp_path):
    """Some hand out code to mend, which is wrong."""
    files = {}
    for path in NOTEBOOKS.glob("0*.ipynb"):
        notebook = files[f"Ann/{path.name}"] = Notebook(path.name)
        notebook.add("import math")
        for cell in notebook.json["cells"]:
            if cell["cell_type"] == "code" and "helpers.check(" in "".join(cell["source"]):
                notebook.run("".join(cell["source"]))
    marks = mark(tmp_path, files)
    assert "0" not in marks.rows["Ann"].values()
    assert marks.notes("Ann").startswith("Nothing was attempted in 00_start_here.ipynb")


def test_code_that_an_earlier_release_handed_out_is_not_a_try(tmp_path):
    code = (
        "def my_rmsprop_step(w, squares, gradient, learning_rate, beta):\n"
        "    squares = beta * squares + (1 - beta) * np.mean(gradient**2)\n"
        "    w = w - learning_rate * gradient / (np.sqrt(squares) + 1e-8)\n"
        "    return w, squares\n"
        "\n"
        "\n"
        "w, squares = my_rmsprop_step(np.zeros(2), np.zeros(2), gradient(np.zeros(2)), 0.1, 0.9)\n"
        'print("m and b after one step:", np.round(w, 3))\n'
        'helpers.check("rmsprop_step", my_rmsprop_step)'
    )
    notebook = lesson()
    notebook.json["cells"].append({"cell_type": "code", "source": code, "outputs": []})
    marks = mark(tmp_path, {"Ann/a.ipynb": notebook})
    assert (marks.rows["Ann"]["rmsprop_step"], marks.notes("Ann")) == ("", "")


def test_untouched_notebooks_are_named_only_if_they_were_set(tmp_path):
    whole = {path.name: Notebook(path.name) for path in NOTEBOOKS.glob("*.ipynb")}
    whole["00_start_here.ipynb"] = lesson()
    files = {f"{name}/my-course/notebooks/{file}": whole[file] for name in "AB" for file in whole}
    marks = mark(tmp_path, files | {"A/my-course/notebooks/homework_1.ipynb": homework("a1")})
    assert marks.notes("A") == ""
    assert marks.notes("B") == "Nothing was attempted in homework_1.ipynb, saved without outputs."
    assert marks.total("B") == ""


BAD_FILES = {
    "empty": (b"", "is damaged"),
    "cut short": (sample("version_1_lesson_00")[:900], "is damaged"),
    "a web page": (b"<!doctype html>", "is damaged"),
    "binary": (bytes(range(256)), "is damaged"),
    "a list": (b"[]", "is damaged"),
    "deep": (b"[" * 100_000, "is damaged"),
    "odd cells": (
        b'{"cells": [{"cell_type": "code", "source": "", "outputs": [3]}]}',
        "is damaged",
    ),
    "another course": (
        b'{"cells": [{"cell_type": "code", "source": "grader.check(\'q1\')"}]}',
        "is not a lesson",
    ),
    "long": (
        json.dumps({"cells": [{"cell_type": "raw", "source": ""}] * 2001}).encode(),
        "has more than 2,000 cells",
    ),
    "large": (None, "is larger than 20 MB"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named_and_stops_nobody_else(tmp_path, kind):
    content, words = BAD_FILES[kind]
    content = bytes(saved.MOST_BYTES + 1) if content is None else content
    marks = mark(tmp_path, {"Ann/work.ipynb": content, "Bo/b.ipynb": lesson()})
    assert f"Not marked: work.ipynb {words}" in marks.notes("Ann")
    assert "0" not in marks.rows["Ann"].values()
    assert marks.rows["Bo"]["predict"] == "1"


@pytest.mark.parametrize("value", ["null", "7", "[[]]", "{&quot;a&quot;: 1}", "true"])
def test_no_value_in_a_record_stops_the_marking(tmp_path, value):
    files, fields = {}, vars(Record())
    for field in fields:  # of two keys that are the same, JSON keeps the later
        ending = f', &quot;{field}&quot;: {value}}}\\"></span>'.encode()
        for name in "version_1_homework_1", "version_1_lesson_00":
            files[f"{field}/{name}.ipynb"] = sample(name).replace(b'}\\"></span>', ending)
    marks = mark(tmp_path, files)
    assert all("record is damaged" in marks.notes(field) for field in fields)


def test_no_code_is_run(tmp_path):
    notebook = lesson().type("import helpers", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert mark(tmp_path, {"Ann/a.ipynb": notebook}).rows["Ann"]["predict"] == "1"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hand-ins.zip", "marks"]


def test_records_of_version_1_as_jupyterlab_saved_them(tmp_path):
    """These also fail if a question's draws change, which would re-mark work already done."""
    names = {"Ann": ["homework_1", "homework_2"], "Bo": ["lesson_00", "unfinished"]}
    files = {f"{who}/{n}.ipynb": sample(f"version_1_{n}") for who in names for n in names[who]}
    marks = mark(tmp_path, files)
    assert (marks.total("Ann"), marks.total("Ann", 2), marks.notes("Ann")) == ("4", "4", "")
    columns = ["predict", "mean_square", "homework 1 rate", "homework 1 one_step"]
    assert [marks.rows["Bo"][column] for column in columns] == ["1", "0", "1", ""]


def test_a_lesson_from_the_release_before_records(tmp_path):
    marks = mark(tmp_path, {"Ann/a.ipynb": sample("no_records_lesson_03")})
    assert [marks.rows["Ann"][name] for name in ("gradient", "step", "descent")] == ["1", "0", ""]
    assert marks.notes("Ann").startswith("Took the verdict shown for gradient, step: ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_that_an_editor_has_saved_again(tmp_path, encoding):
    text = sample("version_1_homework_1").decode().replace("\n", "\r\n")
    assert mark(tmp_path, {"Ann/x.ipynb.txt": text.encode(encoding)}).total("Ann") == "4"


def test_an_instructors_own_exercise_gets_a_column(tmp_path, monkeypatch):
    monkeypatch.setattr("helpers.exercises.catalogue._defined", {})
    notebook = lesson().add(
        "def my_twice(x):\n    return 2 * x\nhelpers.define_exercise(my_twice, [(3,)])"
    )
    notebook.add("def mine(x):\n    return x + x\nhelpers.check('twice', mine)")
    assert mark(tmp_path, {"Ann/a.ipynb": notebook}).rows["Ann"]["twice"] == "1"


def test_names_and_answers_stay_text(tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    files = {
        "=1+1/h.ipynb": homework("@SUM(A1)", why_flat=f"</td><script>{markup}"),
        f'{markup}, "Jr"/\x1b[2J.ipynb': b"",
    }
    marks = mark(tmp_path, files)
    assert list(marks.rows) == [f'{markup}, "Jr"', "'=1+1"]
    assert marks.rows["'=1+1"]["student ID"] == "'@SUM(A1)"
    assert not re.search("<img|<script", marks.page)
    assert "&lt;/td&gt;&lt;script&gt;" in marks.page
    assert "\x1b" not in marks.said


def test_a_spreadsheet_is_kept_from_converting_text():
    for text in "Zoë O'Neil", "ab123", "1234567", "21bcs044", "Mary-Jo", "Mark 2b":
        assert as_text(text) == text
    for text in "0012345", "12e3", "123456789012345678", "3-4", "mar12", "TRUE":
        assert as_text(text) == f"\t{text}"
    assert [as_text(text) for text in ("\t=A1", "-2", "a;=A1")] == ["'=A1", "'-2", "a;'=A1"]
