"""What goes back to a student, how a platform takes it, and the project's pictures."""

import base64
import io
import re
import zipfile
from unittest.mock import patch

import pytest
from PIL import Image

from helpers.classroom.homework.catalogue import ASSIGNMENTS
from tests.classroom import solving
from tests.classroom.playing import (
    CLASS,
    WRONG_PREDICT,
    Notebook,
    homework,
    lesson,
    mark,
    right_answers,
)

SHOW = "helpers.classroom.homework.assignment.show"


def packed(marks):
    (path,) = marks.folder.glob("feedback_for_*.zip")
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_page_has_the_students_own_numbers_and_parts(tmp_path):
    arrived = right_answers("a1")["arrived"]
    arrived["C"] = {"arrived": "stalled", "stalled": "arrived"}[arrived["C"]]
    files = {"Ann/h.ipynb": homework("a1", one_step=7.25, arrived=arrived)}
    page = mark(tmp_path, files | {"Ann/l.ipynb": lesson(WRONG_PREDICT)}).feedback("Ann")
    parabola = ASSIGNMENTS[1]["one_step"].problem("a1", CLASS)
    shown = re.findall(r"right answer for your problem: </b>([^<]+)", page)[1]
    assert float(shown) == pytest.approx(solving.one_step_rate(parabola), rel=0.01)
    assert re.findall(r"<tr><td>(.)</td>(?:<td>\w+</td>){2}<td><b>✗", page) == ["C"]
    assert all(
        words in page for words in ("2 out of 4", "7.25", "Reread: </b>04", "✗ Not right yet")
    )


def test_a_page_says_nothing_of_other_students_or_of_copying(tmp_path):
    files = {
        "Annabel.ipynb": homework("id-a"),
        "Boris.ipynb": homework("id-b", **right_answers("id-a")),
    }
    marks = mark(tmp_path, files | {"Cyrus.ipynb": homework("id-a")})
    assert "same answers" in marks.notes("Annabel")
    for name in marks.rows:
        others = [other for other in marks.rows if other != name]
        assert not re.search(
            "|".join([*others, "same (ID|answers|words)", "cop[yi]"]), marks.feedback(name)
        )


def test_moodle_can_tell_whose_each_page_is(tmp_path):
    """It splits a name at underscores into five, and reads the participant from the second."""
    names = {"12": "Ann Lee", "13": "Ann Lee", "14": ". Sukarno"}
    files = {f"{n}_{i}_assignsubmission_file/h.ipynb": homework(f"s{i}") for i, n in names.items()}
    pages = packed(mark(tmp_path, files))
    assert len(pages) == 3
    for name, page in pages.items():
        _, participant, *plugin, rest = name.split("_", 4)
        assert (plugin, rest) == (["assignsubmission", "file"], "feedback.html")
        assert name[0] not in ".~" and f"of s{participant}," in page


def test_canvas_can_tell_whose_each_page_is(tmp_path):
    """It takes the first two whole numbers for the user and for the file that they handed in."""
    names = {("103", "9004"): "team_1", ("104", "9005"): "007", ("105", "9006"): "leeann_LATE"}
    files = {
        f"{n}_{user}_{file}_h.ipynb": homework(f"s{user}") for (user, file), n in names.items()
    }
    marks = mark(tmp_path, files)
    found = {
        tuple(filter(str.isdigit, name.split("_")))[:2]: p for name, p in packed(marks).items()
    }
    assert found.keys() == names.keys()
    assert all(f"of s{user}," in page for (user, _), page in found.items())
    assert list(marks.to_import()[0]) == ["Student", "ID", "Section", "homework 1 (of 4)"]


def project(student_id, picture):
    notebook = Notebook("homework_1.ipynb")
    notebook.json["cells"] = []
    notebook.add(f"project = helpers.project({student_id!r}, {CLASS!r})")
    for name, answer in solving.right_answers("project", student_id, CLASS).items():
        with patch("helpers.classroom.homework.assignment.plt"), patch(SHOW):
            notebook.add(f"project.answer({name!r}, {answer!r})")
        hostile = {"text/html": "<script>1</script>", "image/svg+xml": "<svg onload='1'/>"}
        shown = {"output_type": "display_data", "data": hostile | {"image/png": picture}}
        notebook.json["cells"][-1]["outputs"].insert(0, shown)
    return notebook


def test_the_project_is_gathered_and_nothing_in_it_can_act(tmp_path):
    Image.new("RGB", (4, 3)).save(png := io.BytesIO(), "PNG")
    good = base64.b64encode(png.getvalue()).decode()
    false = [f'{good[:20]}" onerror="1', base64.b64encode(b"<svg onload='1'/>").decode()]
    files = {f"S{n}.ipynb": project(f"s{n}", picture) for n, picture in enumerate([good, *false])}
    marks = mark(tmp_path, files)
    kinds = [question.kind for question in ASSIGNMENTS["project"].values()]
    assert marks.page.count("<img") == marks.page.count(good) == kinds.count("picture") > 0
    assert marks.page.count("not a PNG") == 2 * kinds.count("picture")
    assert not re.search("<script|<svg|onerror", marks.page + marks.feedback("S1"))
    assert "training = 0.5" in marks.page
    to_mark = [column for column in marks.rows["S0"] if column.endswith("(to mark)")]
    assert len(to_mark) == kinds.count("written")
    assert not any(marks.notes(name) for name in marks.rows)
