"""Without its library, lesson 10 or 19 stops at its first cell and says what to do."""

import importlib.util
import os
import re
import sys

import pytest

from helpers import optional_libraries
from helpers.locations import COURSE
from tests import lessons

TENSORFLOW, PYTORCH = "10_tensorflow", "19_pytorch"


@pytest.fixture
def message(monkeypatch):
    def of_the_first_cell(lesson, system, with_uv, python_is_too_new=False):
        newest = (3, sys.version_info.minor - python_is_too_new)
        monkeypatch.setattr(optional_libraries, "NEWEST_PYTHON_FOR_TENSORFLOW", newest)
        monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
        monkeypatch.setattr("sysconfig.get_platform", lambda: system)
        monkeypatch.setattr(os, "environ", {"UV": "uv"} if with_uv else {})
        with pytest.raises(ImportError) as error:
            exec(lessons.sources(lesson, "code")[0])
        assert error.value._render_traceback_() == [str(error.value)]
        return str(error.value)

    return of_the_first_cell


@pytest.mark.parametrize(
    "lesson, system, with_uv, said",
    [
        (TENSORFLOW, "linux-x86_64", True, f"{re.escape(str(COURSE))}.*uv run --extra tensorflow"),
        (TENSORFLOW, "win-amd64", False, "%pip install"),
        (TENSORFLOW, "win-arm64", True, "no build for Windows on Arm"),
        (PYTORCH, "linux-x86_64", True, f"--torch-backend cpu.*{re.escape(sys.executable)}"),
        (PYTORCH, "linux-x86_64", False, r"%pip install torch --index-url \S+/whl/cpu$"),
    ],
)
def test_the_message_fits_the_system_and_the_installer(message, lesson, system, with_uv, said):
    assert re.search(said, message(lesson, system, with_uv), flags=re.DOTALL)


@pytest.mark.parametrize("with_uv", [True, False])
def test_on_too_new_a_python_it_names_one_that_tensorflow_has_a_build_for(message, with_uv):
    said = message(TENSORFLOW, "linux-x86_64", with_uv, python_is_too_new=True)
    older = f"3.{sys.version_info.minor - 1}"
    assert (f"uv run --python {older} --extra" if with_uv else f"under Python {older}") in said
    assert "%pip" not in said
