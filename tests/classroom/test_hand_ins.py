"""Reading folders and zips in each layout, and the limits on them."""

import io
import struct
import sys
import tracemalloc
import zipfile

import pytest

from helpers.classroom.marking import hand_ins
from helpers.classroom.marking.hand_ins import Refused
from helpers.command.launch import main
from tests.classroom.playing import WRONG_PREDICT, lesson, mark, marks_of, zipped

RIGHT, WRONG = bytes(lesson()), bytes(lesson(WRONG_PREDICT))
LAYOUTS = {
    "Moodle": "{name}_{number}_assignsubmission_file/my work (2).ipynb",
    "older Moodle": "{name}_{number}_assignsubmission_file_/a/b.ipynb",
    "Moodle with no folders": "{name}_{number}_assignsubmission_file_hw_1_2_.ipynb",
    "Canvas": "{name}_{number}_456_00_start_here-1.ipynb",
    "Canvas, late": "{name}_LATE_{number}_456_lesson.ipynb",
    "folders": "{name}/lesson_00_2_final.ipynb",
    "whole copies": "{name}/my-course/notebooks/00_start_here.ipynb",
    "loose": "{name}.ipynb",
}


def predicted(marks):
    return {name: row["predict"] for name, row in marks.rows.items()}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("wrapper", ["", "hand-ins/", "week_1_2_in/all/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout(tmp_path, layout, wrapper, as_zip):
    if layout == "loose" and "week" in wrapper:
        wrapper = ""  # that is the layout of one student's folder
    files = {f"__MACOSX/{wrapper}._x.ipynb": b"\0", f"{wrapper}.DS_Store": b"", "index.html": b""}
    for number, (name, content) in enumerate({"Zoe\u0308": RIGHT, "李雷": WRONG}.items(), 123):
        path = wrapper + LAYOUTS[layout].format(name=name, number=number)
        folder = path[: path.rfind("/") + 1]
        files |= {path: content, f"{folder}.ipynb_checkpoints/x-checkpoint.ipynb": RIGHT}
    marks = mark(tmp_path, files, as_zip)
    assert predicted(marks) == {"Zoë": "1", "李雷": "0"}
    assert marks.notes("Zoë") == marks.notes("李雷") == ""


@pytest.mark.parametrize(
    "name", ["{}.zip", "{}/work.ZIP", "{}_1_assignsubmission_file/work.zip", "{0}_{1}_90_work.zip"]
)
def test_students_own_zips(tmp_path, name):
    ann = zipped({"course/": b"", "course/a.ipynb": RIGHT, "__MACOSX/course/._a.ipynb": b""})
    bo = zipped({"again.zip": zipped({"b.ipynb": WRONG})})
    marks = mark(tmp_path, {name.format("ann", 1): ann, name.format("bo", 2): bo})
    assert predicted(marks) == {"ann": "1", "bo": "0"}


@pytest.mark.parametrize("layout", ["Moodle", "Canvas", "folders"])
def test_an_export_that_was_left_zipped_in_a_folder(tmp_path, layout):
    ann, bo = (LAYOUTS[layout].format(name=name, number=len(name)) for name in ("ann", "bo"))
    marks = mark(tmp_path, {"export.zip": zipped({ann: RIGHT, bo: WRONG})}, as_zip=False)
    assert predicted(marks) == {"ann": "1", "bo": "0"}


@pytest.mark.parametrize("path", ["Ann/a.ipynb", "hand-ins/Ann/a.ipynb", "Ann_1_2_a.ipynb"])
def test_a_class_of_one(tmp_path, path):
    assert predicted(mark(tmp_path, {path: RIGHT})) == {"Ann": "1"}


def test_namesakes_are_kept_apart_and_canvas_gets_its_columns(tmp_path):
    marks = mark(tmp_path, {"lee_1_8_a.ipynb": RIGHT, "lee_2_9_a.ipynb": WRONG})
    assert predicted(marks) == {"lee (1)": "1", "lee (2)": "0"}
    assert list(marks.rows["lee (2)"].items())[1:3] == [("ID", "2"), ("Section", "")]


def test_anonymous_marking_in_canvas(tmp_path):
    marks = mark(tmp_path, {"anon_aB3x9_8_a.ipynb": RIGHT, "LATE_anon_Qr7Zk_9_a.ipynb": WRONG})
    assert sorted(predicted(marks).values()) == ["0", "1"]


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_student_with_no_notebook_has_a_row(tmp_path, as_zip):
    files = {"Ann/a.ipynb": RIGHT, "Bo/report.html": b"<p>", "Cy/.ipynb_checkpoints/a.ipynb": RIGHT}
    marks = mark(tmp_path, files | {"Di/d.zip": b"no", "Ed/e.zip": zipped({})}, as_zip)
    assert [marks.notes(name) for name in marks.rows] == [
        "",
        "Handed in no notebook, only report.html.",
        "Handed in no notebook.",
        "Not marked: d.zip is damaged or locked.",
        "Not marked: e.zip is empty.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_encoded(tmp_path, encoding):
    name = "José".encode(encoding)
    stand_in = "#" * len(name)
    content = zipped({f"{stand_in}\\a.ipynb": RIGHT}).replace(stand_in.encode(), name)
    (tmp_path / "all.zip").write_bytes(content)
    assert predicted(marks_of(tmp_path / "all.zip", tmp_path / "marks")) == {"José": "1"}


def test_nothing_in_a_zip_reaches_the_disk(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    marks = mark(inner, {"../a.ipynb": RIGHT, f"{tmp_path}/b.ipynb": RIGHT})
    assert len(marks.rows) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]
    assert not list(tmp_path.rglob("*.ipynb"))


def with_field(content, offset, value):
    """The zip, with a field changed in its list's last entry."""
    at = content.rindex(b"PK\1\2") + offset
    return content[:at] + value + content[at + len(value) :]


def packed_by_bzip2():
    with zipfile.ZipFile(whole := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.ipynb", RIGHT)
    return whole.getvalue()


BAD_ZIPS = {
    "is damaged or locked": lambda: with_field(zipped({"a.ipynb": RIGHT}), 8, b"\1"),
    "is packed by an unusual method": packed_by_bzip2,
    "holds more than 2,000 files": lambda: zipped({f"{n}.png": b"" for n in range(2001)}),
    "is inside too many": lambda: zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": b""})})}),
    "is larger than 100 MB": lambda: with_field(
        zipped({"b.zip": b""}), 24, struct.pack("<I", 2**30)
    ),
}


@pytest.mark.parametrize("words", BAD_ZIPS)
def test_one_students_bad_zip_stops_nobody_else(tmp_path, words):
    marks = mark(tmp_path, {"Ann/a.zip": BAD_ZIPS[words](), "Bo/b.ipynb": RIGHT})
    assert words in marks.notes("Ann")
    assert predicted(marks) == {"Ann": "", "Bo": "1"}


def test_memory_is_bounded_when_a_zip_understates_a_size(tmp_path):
    content = zipped({"Bo/b.ipynb": RIGHT, "Ann/a.ipynb": bytes(60_000_000)})
    (tmp_path / "all.zip").write_bytes(with_field(content, 24, struct.pack("<I", 1000)))
    hand_ins.outline()
    tracemalloc.start()
    marks = marks_of(tmp_path / "all.zip", tmp_path / "marks")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000
    assert "damaged" in marks.notes("Ann")


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("limits", [(1, 10**9), (10, len(RIGHT))])
def test_too_much_is_refused_before_any_is_read(tmp_path, monkeypatch, limits, as_zip):
    monkeypatch.setattr(hand_ins, "LIMITS_IN_ALL", limits)
    monkeypatch.delattr(hand_ins.File, "content")
    with pytest.raises(Refused, match="holds more than .* Mark it in parts"):
        mark(tmp_path, {"Ann/a.ipynb": RIGHT, "Bo/b.ipynb": RIGHT}, as_zip)
    assert not (tmp_path / "marks").exists()


@pytest.fixture
def command(tmp_path, monkeypatch):
    def command(source):
        monkeypatch.setattr(sys, "argv", ["gradient-descent-course", "--mark", source])
        main()

    monkeypatch.chdir(tmp_path)
    return command


def test_the_command_twice_in_the_folder_that_it_marks(tmp_path, command, capsys):
    for name in "Ann", "Bo":
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.ipynb").write_bytes(RIGHT)
    command(".")
    command(".")
    said = capsys.readouterr()
    assert said.out.count("Students: 2. With something to look at: 0.") == 2
    assert f"[{'#' * 30}] 2 of 2" in said.err


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "no folder or zip"), (b"text", "Could not read"), (zipped({}), "no notebooks")],
)
def test_the_command_refuses_what_it_cannot_mark(tmp_path, command, content, words):
    if content is not None:
        (tmp_path / "all.zip").write_bytes(content)
    with pytest.raises(SystemExit, match=words):
        command("all.zip")
    assert not (tmp_path / "marks").exists()
