import re

import pytest

import helpers
from helpers.command.copying import copy_missing
from helpers.locations import NOTEBOOKS
from tests.classroom.playing import CHECK_PREDICT, RIGHT_PREDICT, WRONG_PREDICT, homework, lesson

TEXT = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb"))
TOTAL = len(set(re.findall(r'"helpers\.check\(\\"(\w+)', TEXT)))
FIRST = "00_start_here.ipynb"


@pytest.fixture
def progress(tmp_path, monkeypatch):
    """The progress of a new student, once they have saved these files."""

    def progress(files):
        for name, content in files.items():
            (tmp_path / "notebooks" / name).write_bytes(bytes(content))
        return helpers.progress()

    copy_missing(tmp_path)
    monkeypatch.chdir(tmp_path / "notebooks")
    return progress


def test_a_new_copy_and_the_stored_lessons_have_nothing_done(progress):
    line = f"0 of {TOTAL} exercises right. Next: predict, in 00 · Start here."
    assert repr(progress({})) == repr(helpers.progress(NOTEBOOKS)) == line


@pytest.mark.parametrize(
    ("work", "line", "chip"),
    [
        (lesson, "1 of {} exercises right. Next: ", "✓ predict"),
        (
            lambda: lesson(WRONG_PREDICT),
            "0 of {} exercises right, 1 tried. Next: predict",
            "✗ predict",
        ),
        (
            lambda: lesson(WRONG_PREDICT).type(CHECK_PREDICT, RIGHT_PREDICT + CHECK_PREDICT),
            "0 of {} exercises right, 1 to run again. Next: predict",
            "↻ predict",
        ),
    ],
)
def test_each_state(progress, work, line, chip):
    shown = progress({FIRST: work()})
    assert repr(shown).startswith(line.format(TOTAL))
    assert chip in shown._repr_html_()


def test_work_in_a_renamed_copy_counts_and_is_linked_to_safely(progress, tmp_path):
    (tmp_path / "notebooks" / FIRST).unlink()
    shown = progress({"mine & #1.ipynb": lesson(WRONG_PREDICT)})
    assert repr(shown).startswith(f"0 of {TOTAL} exercises right, 1 tried.")
    assert 'href="mine%20%26%20%231.ipynb#Exercise' in shown._repr_html_()


def test_work_in_a_second_copy_counts_once(progress):
    shown = progress({"old.ipynb": lesson(), "older.ipynb": lesson()})
    assert repr(shown).startswith(f"1 of {TOTAL} ")


def test_homework_that_is_begun_comes_next_and_shows_no_verdict(progress):
    shown = progress({"homework_1.ipynb": homework("a1", one_step=5.0, curves=None)})
    assert "Next: curves, in Homework 1" in repr(shown)
    assert re.findall(">(.) (?:rate|one_step)<", shown._repr_html_()) == ["✎", "✎"]


def test_a_broken_notebook_is_named_and_the_total_stays(progress):
    assert f"0 of {TOTAL} exercises right. Could not read {FIRST}." in repr(progress({FIRST: b"{"}))


def test_a_folder_with_no_lessons(tmp_path):
    assert repr(helpers.progress(tmp_path)) == "There are no saved lessons in this folder."
