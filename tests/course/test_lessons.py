"""What must hold of every stored lesson. nbval checks that running it gives the same outputs."""

import html
import json
import math
import re
import subprocess
import sys
from decimal import Decimal

import nbformat
import pytest

from helpers.exercises.catalogue import all_exercises
from helpers.locations import COURSE, NOTEBOOKS
from tests import lessons
from tools.lesson_time import minutes, required_cells

every_lesson = pytest.mark.parametrize("name", lessons.NAMES)
NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?")


def numbers_in(text):
    return [Decimal(re.sub("[,_]", "", found)) for found in NUMBER.findall(text)]


def printed(output):
    data = output.get("data", {})
    words = re.sub("<[^>]*>", " ", data.get("text/html", ""))
    return " ".join([output.get("text", ""), data.get("text/plain", ""), html.unescape(words)])


def unsupported_numbers(prose, shown):
    """The numbers in `prose` that no number in `shown` rounds to. Small counts are words."""
    prose = re.sub(r"\*\*Time:\*\*.*", "", prose)  # it has a test of its own
    prose = re.sub(r"\]\(.*?\)|```.*?```|`.*?`", "", prose, flags=re.DOTALL)
    prose = re.sub(r"(?:^# |\[|[Ll]essons? (?:\d\d (?:to|and) )?)\d\d\b", "", prose)
    known = numbers_in(shown)
    missing = []
    for number in numbers_in(prose):
        is_whole = number.as_tuple().exponent >= 0
        if is_whole and number <= 12:
            continue
        # 629,000 may stand for 628,716, but a round 100 or 400,000 stands only for itself.
        rounded = (
            number.normalize() if is_whole and len(number.normalize().as_tuple()[1]) > 1 else number
        )
        slack = Decimal(1).scaleb(rounded.as_tuple().exponent) / 2
        if not any(abs(number - other) <= slack for other in known):
            missing.append(str(number))
    return missing


@every_lesson
def test_a_number_in_the_prose_is_one_that_a_cell_shows(name):
    """A lesson may also recall a number from an earlier one, but then names that lesson."""

    def shown(lesson):
        return " ".join([*lessons.sources(lesson, "code"), *map(printed, lessons.outputs(lesson))])

    for prose in lessons.sources(name, "markdown"):
        cited = re.findall(r"[Ll]esson (\d\d)", prose)
        evidence = [shown(other) for other in lessons.NAMES if other == name or other[:2] in cited]
        assert unsupported_numbers(prose, " ".join(evidence)) == [], prose


def test_that_check_can_fail():
    prose = "about 629,000, or 630,500; 0.12 and 0.13; 100 in 3 steps"
    assert unsupported_numbers(prose, "628,716 0.1234 104") == ["630500", "0.13", "100"]


@every_lesson
def test_every_picture_has_alt_text(name):
    pictures = [o.data for o in lessons.outputs(name) if re.search("image/", str(o.get("data")))]
    assert pictures
    for picture in pictures:
        assert len(re.search('<img alt="([^"]*)"', picture["text/html"])[1].split()) >= 6


@every_lesson
def test_stored_outputs_are_from_one_clean_run(name):
    notebook = lessons.read(name)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not [o for o in lessons.outputs(name) if o.output_type == "error"]
    assert not [o for o in lessons.outputs(name) if o.get("name") == "stderr"]
    text = re.sub("[A-Za-z0-9+/=]{200,}", "", json.dumps(notebook))
    assert not re.search(r"vnd\.jupyter\.widget|/(home|Users|root|tmp|work)/|site-packages", text)
    assert not re.search(r"[A-Z]:\\\\", text)


@every_lesson
def test_each_lesson_has_slides_and_untried_exercises(name):
    cells = lessons.read(name).cells
    kinds = lessons.slide_types(name)
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", ""}  # jupyterlab-deck hides a cell whose type is "-"
    checks = [cell for cell in cells if "helpers.check(" in cell.source and "outputs" in cell]
    assert len(checks) >= 2
    for cell in checks:
        assert re.match("○ Not (tried|mended) yet", cell.outputs[-1].data["text/plain"])


@every_lesson
def test_a_lesson_states_its_minutes_and_needs_at_most_an_hour(name):
    cells = lessons.read(name).cells
    time = r"\*\*Time:\*\* about (\d+) minutes(?:, and (\d+) more for the optional parts)?\. "
    stated, optional = re.search(rf"{time}\*\*Needs:\*\* ", cells[0].source).groups("0")
    required = minutes(required_cells(cells))
    assert required <= 60
    assert -2.5 <= int(stated) - required < 5
    assert abs(int(optional) - (minutes(cells) - required)) < 5


def test_the_quick_route_takes_two_and_a_half_hours():
    openings = [lessons.read(name).cells[0].source for name in lessons.NAMES if name < "06"]
    assert sum(int(re.search(r"about (\d+) minutes", text)[1]) for text in openings) <= 150


@pytest.mark.parametrize(
    "name", [name for name in lessons.NAMES if lessons.has_optional_code(name)]
)
def test_a_lesson_runs_without_its_optional_sections(name, tmp_path, request):
    lessons.need_its_library(name, request)
    cells = required_cells(lessons.read(name).cells)
    assert cells[-1] == lessons.read(name).cells[-1]
    lessons.run_cells([cell.source for cell in cells if cell.cell_type == "code"], tmp_path)


def test_an_optional_section_ends_at_the_next_heading_of_its_level():
    texts = ["# T", "## A (optional)", "### Inside", "a", "## B", "### C (optional)", "c", "### D"]
    kept = required_cells([nbformat.v4.new_markdown_cell(text) for text in texts])
    assert [cell.source for cell in kept] == ["# T", "## B", "### D"]


@every_lesson
def test_a_prediction_ends_its_slide_and_its_fold_is_on_another(name):
    cells = lessons.read(name).cells
    asks = [index for index, cell in enumerate(cells) if "**Predict" in cell.source]
    assert set(asks) <= {slide[-1] for slide in lessons.slides(name)}
    assert not [index for index in asks if "<details" in cells[index].source]


def test_every_exercise_is_set_in_exactly_one_lesson():
    code = "\n".join(source for name in lessons.NAMES for source in lessons.sources(name, "code"))
    assert sorted(re.findall(r'helpers\.check\("(\w+)", my_\1\)', code)) == sorted(all_exercises())


def test_links_in_lessons_and_docs_resolve():
    pages = [(NOTEBOOKS, "\n".join(lessons.sources(name, "markdown"))) for name in lessons.NAMES]
    for page in [*COURSE.glob("*.md"), *COURSE.glob("docs/*.md"), *COURSE.glob("data/*.md")]:
        pages.append((page.parent, page.read_text(encoding="utf-8")))
    links = [
        folder / link
        for folder, text in pages
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert len(links) > 30
    assert [link for link in links if not link.exists()] == []


def test_lesson_09_finds_the_roots_of_its_slope():
    variables, _ = lessons.run("09_local_minima")
    assert math.isclose(variables["roll"](-2), -1.300840, abs_tol=1e-6)
    assert math.isclose(variables["roll"](2), 1.130901, abs_tol=1e-6)
    assert math.isclose(variables["w"], 0.169938, abs_tol=1e-6)


def test_lesson_03_finds_the_line_with_the_students_own_descent(tmp_path):
    own = """
def my_descent(x, y, rate, steps):
    w = np.zeros(2)
    for _ in range(steps):
        miss = w[0] * x + w[1] - y
        w -= 2 * rate * np.array([miss @ x, miss.sum()]) / len(x)
    return w[0], w[1]
"""
    cells = lessons.sources("03_descent_on_m_and_b", "code")
    cells = [own if "def my_descent" in cell else cell for cell in cells if "explore." not in cell]
    variables, _ = lessons.run_cells(cells, tmp_path)
    assert variables["descent"] is variables["my_descent"]
    assert (variables["m"], variables["b"]) == pytest.approx((2, 3))


def test_lesson_10_agrees_with_numpy_at_every_stage():
    text = " ".join(map(printed, lessons.outputs("10_tensorflow")))
    assert re.findall(r"Same as NumPy: (\w+)", text) == ["True"] * 4
    assert "TensorFlow: m = 1.0177, b = 1.9152" in text


def test_nbval_fails_when_a_printed_number_changes(tmp_path):
    text = (NOTEBOOKS / "01_mean_squared_error.ipynb").read_text(encoding="utf-8")
    changed = text.replace("MSE: 89.0", "MSE: 89.1").replace("24.06 times", "24.07 times")
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-p", "conftest"]
    result = subprocess.run(
        [*command, tmp_path / "changed.ipynb"], cwd=COURSE, capture_output=True, errors="replace"
    )
    assert re.search(r"\b2 failed, \d+ passed", result.stdout)


def test_the_times_in_the_readme_and_the_teaching_plans_are_the_lessons_own():
    stated = {
        name[:2]: int(re.search(r"about (\d+) minutes", lessons.read(name).cells[0].source)[1])
        for name in lessons.NAMES
    }
    readme = (COURSE / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| \[(\d\d) .* (\d+) \|$", readme)
    assert {number: int(time) for number, time in listed} == stated
    guide = (COURSE / "docs/teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| [^|]+ \| (\d\d(?:, \d\d)*) \| (\d+) \|", guide)
    assert len(rows) > 20
    for numbers, total in rows:
        assert sum(stated[number] for number in numbers.split(", ")) == int(total) <= 90, numbers
    clock = 0
    for hours, past, length in re.findall(r"(?m)^\| (\d):(\d\d) \|.*\| (\d+) \|", guide):
        assert 60 * int(hours) + int(past) == clock
        clock += int(length)
    assert clock == 180
