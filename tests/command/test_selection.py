"""An instructor drops lessons and adds their own, and the course still holds together."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest

from helpers.command.copying import for_a_student
from helpers.command.selection import fit_together, loose_ends
from helpers.locations import COURSE, NOTEBOOKS

WHOLE = {path.name: for_a_student(path) for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
FIRST = "00_start_here.ipynb"


def prose(notebook):
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    return "\n".join("".join(cell["source"]) for cell in cells)


def linked(text, before=""):
    found = re.findall(rf"(?m){before}\[.*?\]\(([^/)#]+\.ipynb)", text)
    return [unquote(name) for name in found]


def own_lesson(opening):
    return json.loads(
        json.dumps(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(opening)]))
    )


def test_the_whole_course_needs_no_change():
    assert fit_together(WHOLE) == WHOLE
    assert loose_ends(WHOLE) == []


@pytest.mark.parametrize("seed", range(12))
def test_any_selection_leads_from_its_first_lesson_to_its_last(seed):
    chance = random.Random(seed)
    kept = chance.sample(sorted(WHOLE), chance.randint(1, len(WHOLE)))
    course = {name: WHOLE[name] for name in [FIRST, *kept]}
    for name in chance.sample(["00b first.ipynb", "05b_ours.ipynb", "25_last.ipynb"], seed % 4):
        course[name] = own_lesson("# Ours [new] | too\n\n**What now?**")
    fitted = fit_together(course)
    lessons = sorted(name for name in course if name[0].isdigit())

    assert linked(prose(fitted[FIRST]), r"^\| ") == lessons[1:]
    for name, following in zip(lessons, [*lessons[1:], None], strict=True):
        assert linked(prose(fitted[name]), "^Next: ") == ([following] if following else [])
    for notebook in fitted.values():
        nbformat.validate(notebook)
        assert set(linked(prose(notebook))) <= set(course)
        assert not re.search(r"(?m)\|:--\|$(?!\n\|)", prose(notebook))  # no table is left empty
    assert fit_together(fitted) == fitted


def test_a_dead_link_keeps_its_words_and_other_links_and_code_stay():
    others = "[web](https://a.org/b.ipynb) [up](../c.ipynb) [me](a.ipynb#x) `[d](d.ipynb)`"
    fitted = fit_together({"a.ipynb": own_lesson(f"See [lesson 9](09_x.ipynb#End). {others}")})
    assert prose(fitted["a.ipynb"]) == f"See lesson 9. {others}"


def test_a_lesson_that_needs_a_dropped_one_is_named():
    course = {name: notebook for name, notebook in WHOLE.items() if not name.startswith("15")}
    warnings = loose_ends(course)
    assert any(re.match("16_.*leaves out: 15 Backpropagation", line) for line in warnings)
    assert not any(line.startswith("0") for line in warnings)


def test_a_module_in_own_reaches_a_lesson_and_its_handout(tmp_path):
    shutil.copytree(COURSE / "helpers", tmp_path / "helpers")
    (tmp_path / "helpers/own/week 1.py").write_text(
        "import helpers\n\ndef my_triple(x):\n    return x + x + x\n\n"
        "helpers.define_exercise(my_triple, [(2,), (5,)])\n"
    )
    code = 'import helpers\nhelpers.check("triple", lambda x: 3 * x)'
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbformat.write(notebook, tmp_path / "notebooks/01_ours.ipynb")
    script = f"{code}.passed or 1 / 0\nfrom helpers.command.launch import main; main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-c", script, "--handouts"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    pages = {page.parent.name: page.read_text("utf-8") for page in tmp_path.glob("handouts/*/*")}
    assert "x + x + x" in pages["with-answers"] and "x + x + x" not in pages["without-answers"]


def test_a_homework_leads_past_a_dropped_lesson_and_is_not_left_unreachable():
    course = {name: notebook for name, notebook in WHOLE.items() if name[:2] not in ("05", "10")}
    assert linked(prose(fit_together(course)["homework_2.ipynb"]), "^Next: ") == [
        "11_your_own_data.ipynb"
    ]
    assert [line for line in loose_ends(course) if "No lesson links to homework_1" in line]
