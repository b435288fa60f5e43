"""No mark goes on the wrong row, and no file is unaccounted for."""

import os
import random

import pytest

from helpers.classroom.marking import judging
from helpers.locations import NOTEBOOKS
from tests.classroom import exports
from tests.classroom.playing import SAMPLES, homework, lesson, mark, start_line, zipped

SEEDS = range(int(os.environ.get("CLASSES", 6)))  # for each layout
ANN, BO, CY = (bytes(homework(student_id)) for student_id in ("a1", "b2", "c3"))


def ids(marks):
    return {name: row["student ID"].strip() for name, row in marks.rows.items()}


@pytest.mark.parametrize("layout", exports.LAYOUTS, ids=lambda layout: layout.__name__)
def test_generated_classes(tmp_path, layout):
    for seed in SEEDS:
        people, files = exports.export(random.Random(f"{layout.__name__} {seed}"), layout)
        (tmp_path / "export.zip").write_bytes(zipped(files))
        marking = judging.mark(tmp_path / "export.zip")
        paths = {one: [str(file.path) for file in one.owner.files] for one in marking.students}
        assert len(paths) == len(people), (seed, list(paths.values()))
        for person in people:
            (student,) = [s for s in paths if any(p.startswith(person.paths[0]) for p in paths[s])]
            assert all(path.startswith(tuple(person.paths)) for path in paths[student]), seed
            assert all(any(p.startswith(sent) for p in paths[student]) for sent in person.paths)
            states = [task.state for p in student.papers.values() for task in p.answers.values()]
            assert (states.count("right") if states else None) == person.total, (seed, person)
            assert student.id == ("" if person.habit == "pdf" else person.id)
            assert not any("same ID" in note for note in student.notes)
            if layout in (exports.moodle, exports.canvas):
                assert student.label.number == str(person.number), (seed, person)
        assert len(marking.set_aside) == 2, seed


@pytest.mark.parametrize(
    "names",
    [
        ["Homework 1/Ann.ipynb", "Homework 1/Bo.ipynb", "Homework 1/Cy.ipynb"],
        ["Ann/h.ipynb", "late/Bo.ipynb", "late/Cy.ipynb"],
        ["Dr Kay/Ann/h.ipynb", "Dr Kay/Bo/h.ipynb", "Dr Ray/Cy/h.ipynb"],
        ["Dr Kay/Ann.ipynb", "Dr Kay/Bo.ipynb", "Cy.ipynb"],
        ["Ann/h.ipynb", "Off sick/Bo.ipynb", "Off sick/Cy.ipynb"],
        ["Ann_7_assignsubmission_file/h.ipynb", "Bo_8_assignsubmission_file/h.ipynb", "Cy.ipynb"],
        ["Ann_7_80_h.ipynb", "Bo_8_81_h.ipynb", "Cy.ipynb"],
    ],
)
def test_folders_that_are_not_students(tmp_path, names):
    marks = mark(tmp_path, dict(zip(names, (ANN, BO, CY), strict=True)))
    assert ids(marks) == {"Ann": "a1", "Bo": "b2", "Cy": "c3"}


@pytest.mark.parametrize(
    "pattern", ["Drive/homework_1 ({}).ipynb", "ml_1_100{}_x.ipynb", "s{}_2027_11_12_x.ipynb"]
)
def test_names_that_say_nothing_or_only_look_like_canvas(tmp_path, pattern):
    marks = mark(tmp_path, {pattern.format(n): own for n, own in enumerate((ANN, BO, CY), 1)})
    assert sorted(ids(marks).values()) == ["a1", "b2", "c3"]
    assert not any("ID" in row for row in marks.rows.values())


@pytest.mark.parametrize("pattern", ["ML101/{1}.ipynb", "ml_1_{0}_{1}.ipynb"])
def test_lessons_have_no_ids_and_still_get_a_row_each(tmp_path, pattern):
    marks = mark(tmp_path, {pattern.format(*who): lesson() for who in [(10, "Ann"), (11, "Bob")]})
    assert [name[-3:] for name in marks.rows] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("file", "name", "number"),
    [
        ("team_1_103_9004_x.ipynb", "team_1", "103"),
        ("lee_7_9004_10_tensorflow.ipynb", "lee", "7"),
        ("lee_103_9004_20270001_hw.ipynb", "lee", "103"),
        ("3lee_LATE_103_9004_1_2_x.ipynb", "3lee", "103"),
    ],
)
def test_a_canvas_name_with_other_numbers_in_it(tmp_path, file, name, number):
    assert mark(tmp_path, {file: ANN}).rows[name]["ID"] == number


def test_a_friends_notebook_in_a_students_folder_is_not_theirs(tmp_path):
    files = {"Ann/mine.ipynb": ANN, "Bo/mine.ipynb": BO, "Bo/from_ann.ipynb": homework("a1")}
    marks = mark(tmp_path, files)
    assert ids(marks) == {"Ann": "a1", "Bo": "b2"}
    assert marks.notes("Ann") == ""


def test_an_example_and_pictures_in_every_students_folder_change_nothing(tmp_path):
    files, example = {}, homework("teacher")
    for name, own in {"Ann": ANN, "Bo": BO, "Cy": CY}.items():
        files |= {f"{name}/shared/h.ipynb": example, f"{name}/stuff/h.ipynb": own}
        files |= {f"{name}/plots/{plot}.png": b"" for plot in ("run_1_10_a", "fit_2_20_b")}
    assert ids(mark(tmp_path, files)) == {"Ann": "a1", "Bo": "b2", "Cy": "c3"}


def test_two_ids_that_nothing_chooses_between_are_in_doubt(tmp_path):
    marks = mark(tmp_path, {"Ann/h.ipynb": ANN, "Bo/mine.ipynb": BO, "Bo/other.ipynb": CY})
    assert marks.total("Bo") == ""
    assert "different IDs (b2, c3)" in marks.notes("Bo")


def test_namesakes_in_two_sections_are_kept_apart(tmp_path):
    marks = mark(tmp_path, {"Section A/Ann/h.ipynb": ANN, "Section B/Ann/h.ipynb": BO})
    assert ids(marks) == {"Ann (a1)": "a1", "Ann (b2)": "b2"}


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_whole_clone_with_no_work_gets_no_marks(tmp_path, as_zip):
    clone = {f"notebooks/{path.name}": path.read_bytes() for path in NOTEBOOKS.glob("[0h]*.ipynb")}
    clone |= {f"tests/classroom/samples/{p.name}": p.read_bytes() for p in SAMPLES.glob("*.json")}
    clone |= {"helpers/__init__.py": b"", "venv/lib/site-packages/x/h.ipynb": CY}
    files = {f"Bo/ml-course/{path}": content for path, content in clone.items()}
    marks = mark(tmp_path, files | {"Ann/h.ipynb": ANN}, as_zip)
    assert not any(list(marks.rows["Bo"].values())[3:])
    assert ids(marks) == {"Ann": "a1", "Bo": ""}
    assert marks.notes("Bo").startswith("Nothing was attempted in homework_1.ipynb")
    assert "Bo/ml-course/tests" in marks.page.split("Files set aside</h2>")[1]


def test_loose_files_that_are_not_notebooks(tmp_path):
    files = {"Ann.ipynb": ANN, "Ann report.pdf": b"", "Bob.pdf": b"", "instructions.pdf": b""}
    marks = mark(tmp_path, files)
    assert [marks.notes(name) for name in marks.rows] == [
        "",
        "Handed in no notebook, only Bob.pdf.",
    ]
    assert all(name in marks.page for name in files)


def test_the_wrong_homework_is_noted(tmp_path):
    marks = mark(tmp_path, {"Ann.ipynb": ANN, "Bo.ipynb": BO, "Cy.ipynb": homework("c3", 2)})
    assert marks.notes("Cy") == "Handed in homework 2, but not homework 1, as the class did."
    assert marks.gradebook.name == "gradebook_homework_1_run_1.csv"
    assert [row["student"] for row in marks.to_import()] == ["Ann", "Bo"]


def test_another_class_code_is_in_doubt_until_it_is_accepted(tmp_path):
    files = {"Ann.ipynb": ANN, "Bo.ipynb": BO, "Cy.ipynb": homework("c3", code="ML100")}
    marks = mark(tmp_path, files)
    assert [marks.total(name) for name in marks.rows] == ["4", "4", ""]
    assert "class code ml100, where others have ml101" in marks.notes("Cy")
    marks = mark(tmp_path, files, class_codes=["ml 100"])
    assert [marks.total(name) for name in marks.rows] == ["", "", "4"]


def test_a_friends_file_with_a_new_id_typed_but_not_run(tmp_path):
    copy = homework("a1").type("helpers.homework(", start_line("b2"))
    marks = mark(tmp_path, {"Ann.ipynb": ANN, "Bo.ipynb": copy})
    assert (marks.total("Ann"), marks.total("Bo"), ids(marks)["Bo"]) == ("4", "", "b2")
    assert "edited to say b2, and not run since it said a1" in marks.notes("Bo")
    assert [row["student ID"] for row in marks.to_import()] == ["a1"]
    assert "a1" not in marks.feedback("Bo")


CLASS_LISTS = {
    "plain": "name,ID\nAnn Lee,a1\nBo Li,b22\nCy Wu,c3\nDi Ng,d4\n",
    "no headings": "a1;Lee, Ann\nb22;Li, Bo\nc3;Wu, Cy\nd4;Ng, Di\n",
    "German": "Vorname;Nachname;Matrikel\nAnn;Lee;a1\nBo;Li;b22\nCy;Wu;c3\nDi;Ng;d4\n",
    "Canvas": 'Student,ID,SIS User ID,Section\n Points Possible,,,\n"Lee, Ann",7,a1,X\n'
    '"Li, Bo",8,b22,X\n"Wu, Cy",9,c3,X\n"Ng, Di",10,d4,X\n"Student, Test",11,,X\n',
    "Brightspace": "OrgDefinedId,Username,Last Name,First Name\n#a1,#al,Lee,Ann\n#b22,#bl,Li,Bo\n"
    "#c3,#cw,Wu,Cy\n#d4,#dn,Ng,Di\n",
}


@pytest.mark.parametrize("form", CLASS_LISTS)
def test_a_class_list_finds_the_absent_the_mistyped_and_the_borrowed(tmp_path, form):
    (path := tmp_path / "class.csv").write_text(CLASS_LISTS[form], encoding="utf-16")
    files = {"Ann Lee.ipynb": ANN, "libo.ipynb": BO, "Cy Wu.ipynb": homework("d4")}
    marks = mark(tmp_path, files | {"Zed.ipynb": homework("z9")}, class_list=path)
    (absent,) = [name for name in marks.rows if "Ng" in name]
    assert ids(marks) == {"Ann Lee": "a1", "libo": "b22", "Cy Wu": "c3", absent: "d4", "Zed": "z9"}
    assert marks.notes(absent) == "Handed in nothing."
    assert marks.notes("libo").startswith("Typed the ID b2, where the class list has b22.")
    assert "the ID is d4, which is that of " in marks.notes("Cy Wu")
    assert marks.notes("Zed") == "Is not on the class list."
    assert [list(row.values())[1:] for row in marks.to_import()] == [["a1", "4"], ["b22", "4"]]
