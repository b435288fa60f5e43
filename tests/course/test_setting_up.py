"""What a newcomer's first commands rest on."""

import shutil
import subprocess
import sys
import zipfile

import editables
import nbformat
import pytest
import yaml

from helpers.locations import COURSE


def built(clone, kind, added=()):
    """The wheel of a small clone, to which someone has added these files."""
    for name in ("helpers/__init__.py", *added):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_text("print('found')")
    (clone / "tools").mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE", "tools/hatch_build.py"):
        shutil.copy(COURSE / name, clone / name)
    build = f"import hatchling.build; hatchling.build.build_{kind}('..')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True)
    return zipfile.ZipFile(next(clone.parent.glob("*.whl")))


@pytest.mark.parametrize("kind", ["editable", "wheel"])
def test_files_that_a_user_adds_do_not_break_the_build(tmp_path, kind):
    bundled = ["notebooks/our_exercises.py", "notebooks/week 1/__init__.py", "data/tidy.py"]
    others = ["script.py", "notebooks/.ipynb_checkpoints/our_exercises-checkpoint.py"]
    with built(tmp_path / "clone", kind, [*bundled, *others]) as wheel:
        inside = {name for name in wheel.namelist() if name.startswith("helpers/")}
    expected = {f"helpers/{name}" for name in ["__init__.py", *bundled]}
    assert inside == (expected if kind == "wheel" else set())


def test_a_warning_in_a_lesson_fails_the_run_on_the_newest_python(tmp_path):
    for name, code in {"quiet": "1", "loud": "warnings.warn('old', DeprecationWarning)"}.items():
        cell = nbformat.v4.new_code_cell(f"import warnings; {code}")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    command = [sys.executable, COURSE / "tools/run_without_warnings.py", *tmp_path.iterdir()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "quiet.ipynb: no warnings" in result.stdout and "Warning: old" in result.stdout


def test_a_clone_in_a_folder_with_accents_is_found_under_any_locale(tmp_path):
    """Python 3.11 reads a .pth file in the locale's encoding, so only ASCII is safe there."""
    clone, site = tmp_path / "José Ángel", tmp_path / "site"
    with built(clone, "editable") as wheel:
        wheel.extractall(site)
    assert [file.read_bytes().isascii() for file in site.glob("*.pth")] == [True]

    shutil.copytree(editables.__path__[0], site / "editables")
    use = "import site; site.addsitedir('site'); import helpers"
    assert (
        subprocess.check_output([sys.executable, "-S", "-c", use], cwd=tmp_path).strip() == b"found"
    )


def test_pytest_runs_from_the_notebooks_folder():
    lesson = "01_mean_squared_error.ipynb"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", lesson]
    result = subprocess.run(
        command, cwd=COURSE / "notebooks", capture_output=True, errors="replace"
    )
    assert result.returncode == 0, result.stdout


def test_the_schedule_cannot_take_the_push_trigger_down_with_it():
    workflows = [yaml.safe_load(file.read_text()) for file in COURSE.glob(".github/workflows/*")]
    triggers = [{"push", "schedule"} & set(workflow[True]) for workflow in workflows]  # on: is True
    assert sorted(map(sorted, triggers)) == [["push"], ["schedule"]]
