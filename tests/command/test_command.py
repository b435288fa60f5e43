import errno
import sys
from pathlib import Path

import nbformat
import pytest

from helpers.command import launch
from helpers.command.copying import copy_missing
from helpers.locations import COURSE
from tests import lessons

FIRST = Path("notebooks/00_start_here.ipynb")


def files_in(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def test_a_new_folder_gets_every_lesson_and_the_data(tmp_path):
    copy_missing(tmp_path / "my course")
    files = files_in(tmp_path / "my course")
    assert sum(file.suffix == ".ipynb" for file in files) == len(
        list(COURSE.glob("notebooks/*.ipynb"))
    )
    scores = Path("data/test_scores.csv")
    assert (tmp_path / "my course" / scores).read_bytes() == (COURSE / scores).read_bytes()
    for name in lessons.NAMES:
        copy = nbformat.read(tmp_path / "my course/notebooks" / f"{name}.ipynb", as_version=4)
        nbformat.validate(copy)
        for cell, original in zip(copy.cells, lessons.read(name).cells, strict=True):
            assert (cell.source, cell.metadata) == (original.source, original.metadata)
            assert not cell.get("outputs") and not cell.get("execution_count")


@pytest.mark.parametrize("work", ["my answers", ""])
def test_a_students_file_is_kept_and_a_deleted_one_comes_back(tmp_path, work):
    copy_missing(tmp_path)
    (tmp_path / FIRST).write_text(work)
    (tmp_path / "data/penguins.csv").unlink()
    assert copy_missing(tmp_path) == [tmp_path / "data/penguins.csv"]
    assert (tmp_path / FIRST).read_text() == work


def test_a_full_disk_leaves_no_half_file_and_a_plain_message(tmp_path, monkeypatch):
    def half_copy(target, content):
        target.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half_copy)
    monkeypatch.setattr(sys, "argv", ["course", str(tmp_path)])
    with pytest.raises(SystemExit, match="Could not copy.*No space left"):
        launch.main()
    assert files_in(tmp_path) == []


@pytest.mark.parametrize(
    "arguments, folder, rest",
    [
        ("", None, ""),
        ("--port 8890", None, "--port=8890"),
        ("--port 8890 work", "work", "--port=8890"),
        ("--no-browser work --ip=127.0.0.1", "work", "--no-browser --ip=127.0.0.1"),
        ("work --ServerApp.base_url /a -y", "work", "--ServerApp.base_url=/a -y"),
        ("--allow-root --debug work", "work", "--allow-root --debug"),
    ],
)
def test_other_options_pass_to_jupyterlab(arguments, folder, rest):
    options, for_jupyter = launch.parse(arguments.split())
    assert (options.folder, for_jupyter) == (folder, rest.split())


@pytest.mark.parametrize(
    "arguments, code, said",
    [
        ("--help", 0, "never overwritten"),
        ("--version", 0, "course 0."),
        ("my work", 2, "quotes"),
        ("--push", 2, "go with --publish"),
        ("--links --hub h.example", 2, "go with --publish"),
        ("--publish --push owner/course", 2, "no FOLDER"),
        ("--publish --pusj", 2, "none of JupyterLab's"),
        ("--publish --handouts", 2, "not allowed with"),
    ],
)
def test_help_version_and_options_that_do_not_go_together(arguments, code, said, capsys):
    with pytest.raises(SystemExit) as stop:
        launch.parse(arguments.split())
    assert stop.value.code == code
    assert said in " ".join("".join(capsys.readouterr()).split())
