"""Running the command again: from other folders, on another day, after an update."""

import json
import os
import shutil
import sys

import pytest

from helpers.command import launch
from helpers.command.copying import STAMP, copy_missing
from helpers.command.resuming import find_folder
from helpers.locations import COURSE

LESSON = "notebooks/04_learning_rate.ipynb"


@pytest.fixture
def clone(tmp_path):
    """A clone of the repository, with a student's copy inside it."""
    copy_missing(tmp_path)
    (tmp_path / "helpers").mkdir()
    (tmp_path / "helpers/__init__.py").touch()
    copy_missing(tmp_path / "my-course")
    return tmp_path


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command in a folder. Return what it serves, what it opens and what it says."""

    def command(folder, *arguments):
        started = []
        monkeypatch.chdir(folder)
        monkeypatch.setattr(sys, "argv", ["course", *arguments])
        monkeypatch.setattr(launch, "start_jupyterlab", lambda *given: started.extend(given[:2]))
        launch.main()
        return *started, capsys.readouterr().out

    return command


def edit(path, change, days_ago=0):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook))
    os.utime(path, (path.stat().st_mtime - 86_400 * days_ago,) * 2)


def save(notebook):
    notebook["metadata"]["language_info"]["version"] = "3.12.0"


@pytest.mark.parametrize(
    "place, named",
    [(".", None), ("notebooks", None), ("my-course", None), ("my-course/notebooks", None),
     ("my-course/data", "my-course"), ("my-course", "."), ("my-course/notebooks", "."),
     (".", "my-course/notebooks/")],
)  # fmt: skip
def test_the_existing_copy_is_found_and_nothing_is_nested(clone, command, place, named):
    before = sorted(clone.rglob("*"))
    assert command(clone / place, *filter(None, [named]))[0] == clone / "my-course"
    assert sorted(clone.rglob("*")) == before


def test_a_new_name_or_a_new_place_gets_a_new_copy(clone, tmp_path_factory):
    assert find_folder("fresh", clone) == clone / "fresh"
    assert find_folder("../fresh", clone / "my-course") == clone / "fresh"
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    assert find_folder(None, elsewhere) == elsewhere / "my-course"


def test_it_opens_the_lesson_saved_last_and_not_one_just_copied(clone, command):
    assert command(clone)[1] == "00_start_here.ipynb"
    edit(clone / "my-course" / LESSON, save, days_ago=1)
    edit(clone / "my-course/notebooks/06_feature_scaling.ipynb", save, days_ago=2)
    edit(clone / "my-course/notebooks/00_start_here.ipynb", save)  # to see their progress
    (clone / "my-course/notebooks/09_local_minima.ipynb").unlink()
    (clone / "my-course/notebooks/01_mean_squared_error.ipynb").write_text("[broken")
    _, opened, said = command(clone)
    assert opened == "04_learning_rate.ipynb"
    assert "Run All Above" in said


def test_only_a_change_to_the_course_is_a_newer_edition(clone, command):
    mine = clone / "my-course" / LESSON
    edit(mine, lambda notebook: notebook["cells"][1].update(source="my own code"))
    assert "newer edition" not in command(clone)[2]
    edit(mine, lambda notebook: notebook["metadata"][STAMP].update(edition="earlier"))
    work = mine.read_bytes()
    assert "newer edition: 04. " in command(clone)[2]
    kept = mine.rename(mine.with_name("old_04.ipynb"))
    assert "newer edition" not in command(clone)[2]
    assert mine.exists() and kept.read_bytes() == work


def test_a_copy_of_the_first_edition_is_told_of_the_new_one_and_left_whole(tmp_path, command):
    first = COURSE / "tests/course/first_edition"
    shutil.copytree(first, tmp_path / "my-course/notebooks")
    _, opened, said = command(tmp_path)
    assert opened == "00_start_here.ipynb"
    assert "newer edition: 00, 01, 02" in said
    for lesson in first.iterdir():
        assert (tmp_path / "my-course/notebooks" / lesson.name).read_bytes() == lesson.read_bytes()
