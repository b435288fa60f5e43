"""The promises that the package makes as a whole."""

import os
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest
import yaml

import helpers
from helpers.locations import COURSE
from tests import lessons

# A student's copy of a lesson is never updated, so names may be added here but never removed.
PUBLIC = {
    helpers: "check check_gradient check_question check_split cross_entropy define_exercise "
    "define_question descend explore fit gradient hint homework learning_rate_limit least_squares "
    "load minimise mse plots progress project read_table require_pytorch require_tensorflow show "
    "sigmoid solution write_homework yours_or_ours",
    helpers.explore: "backpropagation batches classifier curve descent diagnose language layers "
    "line network overfitting own_data race scaling slope",
    helpers.plots: "DATA LINE MINIMUM PATH bowl chain_diagram contour_map cost_curves cost_map "
    "layer_shapes letter_table matrix_minus_row matrix_times_matrix matrix_times_vector "
    "network_diagram points_and_line",
}


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


@pytest.mark.parametrize("package", PUBLIC, ids=lambda package: package.__name__)
def test_public_names(package):
    assert sorted(package.__all__) == sorted(PUBLIC[package].split())
    functions = {name for name in package.__all__ if callable(getattr(package, name))}
    assert not functions & {module.name for module in pkgutil.iter_modules(package.__path__)}
    reference = (COURSE / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in functions if f"{name}(" not in reference] == []

    short = package.__name__.rpartition(".")[2]
    code = "\n".join(source for name in lessons.NAMES for source in lessons.sources(name, "code"))
    used = set(re.findall(rf"\b{short}\.(\w+)", code)) - {"course"}  # the style sheet
    assert used and used <= set(package.__all__)


def broken_import_rules(folder):
    command = [shutil.which("lint-imports", path=sysconfig.get_path("scripts")), "--no-cache"]
    result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    return result.stdout + result.stderr if result.returncode else ""


def test_imports_point_one_way():
    assert broken_import_rules(COURSE) == ""


def test_an_import_that_points_up_is_caught(tmp_path):
    shutil.copytree(COURSE / "helpers", tmp_path / "helpers")
    shutil.copy(COURSE / "pyproject.toml", tmp_path)
    with (tmp_path / "helpers/maths/cost.py").open("a") as file:
        file.write("from helpers import explore\n")
    assert "helpers.maths.cost -> helpers.explore" in broken_import_rules(tmp_path)


def test_import_loads_no_large_library():
    loaded = python("import sys, helpers; helpers.hint('mse'); print(*sys.modules)").split()
    assert "numpy" in loaded
    assert not {"tensorflow", "torch", "sklearn", "scipy", "jupyterlab"} & set(loaded)


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((COURSE / "pyproject.toml").read_text(encoding="utf-8"))
    *conda, pip = yaml.safe_load((COURSE / "environment.yml").read_text())["dependencies"]
    listed = {entry.replace("matplotlib-base", "matplotlib") for entry in [*conda, *pip["pip"]]}
    needed = {entry for entry in project["project"]["dependencies"] if ";" not in entry}
    tools = project["project"]["optional-dependencies"]["test"]
    nbval = {entry for entry in tools if entry.startswith("nbval")}
    assert listed == needed | nbval | {"python=3.12", "pip", "-e ."}


def test_the_wheel_holds_the_whole_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=COURSE, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {
            "helpers",
            "gradient_descent_course",
        }
        wheel.extractall(tmp_path / "installed")
    code = """
import pathlib, helpers, helpers.command.copying as copying
print(pathlib.Path(helpers.__file__).parents[1].name, len(helpers.load("penguins")))
print(sum(file.suffix == ".ipynb" for file in copying.copy_missing(pathlib.Path("mine"))))
helpers.explore.own_data()
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    assert python(code, cwd=tmp_path, env=environment).split() == [
        "installed",
        "344",
        str(len(list(COURSE.glob("notebooks/*.ipynb")))),
    ]
