"""Students keep their copies, so the code cells of released lessons must keep running.

first_edition/ and second_edition/ hold those cells, unchanged. A lesson is left out of
second_edition/ if today's lesson still has all its code.
"""

import shutil
from pathlib import Path

import nbformat
import pytest

from helpers.locations import DATA
from tests import lessons

RELEASED = sorted(Path(__file__).parent.glob("*_edition/*.ipynb"))


@pytest.mark.parametrize("lesson", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_older_copy_still_runs(lesson, tmp_path, request):
    if "tensorflow" in lesson.name:
        request.getfixturevalue("tensorflow")
    (tmp_path / "notebooks").mkdir()
    shutil.copy(lesson, tmp_path / "notebooks")
    shutil.copytree(DATA, tmp_path / "data")
    cells = [cell.source for cell in nbformat.read(tmp_path / "notebooks" / lesson.name, 4).cells]
    _, explorers = lessons.run_cells(cells, tmp_path / "notebooks")
    assert len(explorers) == sum("helpers.explore." in cell for cell in cells)
