"""What the student is told in a homework notebook."""

import re
import shutil

import matplotlib.pyplot as plt
import numpy as np
import pytest

import helpers
from helpers.locations import DATA
from tests import lessons
from tests.classroom.playing import Notebook, homework, right_answers, start_line


def receipt(line, student_id="ab12"):
    notebook = Notebook("homework_1.ipynb").enter("helpers.homework(", start_line(student_id))
    return notebook.add(line).shown(line)


def test_a_right_answer_and_a_wrong_one_leave_the_same_output_but_for_the_number():
    rate = right_answers("ab12")["rate"]
    notebooks = [homework("ab12", rate=value) for value in (rate, rate / 2)]
    outputs = [str(notebook.cell('answer("rate"')["outputs"]) for notebook in notebooks]
    right, wrong = (re.sub(r"[0-9a-f]{12}|\d[\d.e-]*", "N", output) for output in outputs)
    assert "Recorded for" in right
    assert right == wrong


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('"rate", np.array([0.25])', "Recorded for ab12: 0.25"),
        ('"rate", np.float32(0.5)', "Recorded for ab12: 0.5"),
        ('"rate", ...', "Not answered yet"),
        ('"rate", "0.1"', "no quotes"),
        ('"rate", (0, 1)', "a point for decimals"),
        ('"rate", np.nan', "blown up"),
        ('"arrived", dict.fromkeys("ABCDEF", " Stalled ")', "F = stalled"),
        ('"arrived", dict.fromkeys("ABCDE", "stalled")', "Give every part"),
        ('"arrived", dict.fromkeys("ABCDEF", "stalled") | {"C": ...}', "Look at C"),
        ('"why_flat", "\\n\\n"', "Not answered yet"),
        ('"why_flat", "word " * 500', "Cut it to 2,000"),
    ],
)
def test_the_form_of_an_answer_is_checked(arguments, words):
    assert words in receipt(f"homework.answer({arguments})  # mine")


def test_nothing_is_recorded_with_no_id():
    assert "Type your ID" in receipt('homework.answer("rate", 0.1)', student_id=" ")


def test_the_summary_names_what_is_left():
    notebook = homework("ab12", one_step=None, rate=None).run("summary")
    assert notebook.shown("summary") == "○ Still to answer: rate, one_step."
    assert "All 6 answers" in homework("ab12").run("summary").shown("summary")


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("rate", [1e-300, 1e300])
def test_any_rate_can_be_tried(number, rate, capsys):
    assert np.isfinite(helpers.homework(number, "a", "b").try_run(rate))
    assert ("blown up" in capsys.readouterr().out) == (rate > 1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: helpers.homework(99, "a", "b"), "number comes first"),
        (lambda: helpers.homework(1, ..., "b"), "in quotes"),
        (lambda: helpers.homework(1, "a" * 101, "b"), "at most 100"),
        (lambda: helpers.homework(1, "a", "b").answer("speed", 1), "rate, one_step"),
        (lambda: helpers.homework(1, "a", "b").try_run(0.1, 0.9), "no momentum"),
        (lambda: helpers.homework(2, "a", "b").try_run(0.1, 1), "less than 1"),
        (lambda: helpers.homework(3, "a", "b").train_curve(0.1, 3), "degree comes first"),
        (lambda: helpers.homework(3, "a", "b").cost_and_gradients()[0](0.5), "three numbers"),
        (lambda: helpers.homework(1, "a", "b").show("line"), "rate, one_step"),
    ],
)
def test_a_wrong_call_is_explained(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_picture_is_recorded_only_with_its_figure_and_is_then_shown(capsys):
    project = helpers.project("ab12", "ml101")
    plt.close("all")
    project.answer("cost_curves", "Two costs.")
    assert "Not recorded. There is no figure" in capsys.readouterr().out
    plt.plot([3, 2, 1])
    project.answer("cost_curves", "Two costs.")
    assert re.search("(?s)Figure: Two costs.*Recorded for ab12", capsys.readouterr().out)


def test_the_projects_recipe_for_a_table_of_ones_own_works(tmp_path):
    shutil.copy(DATA / "penguins.csv", tmp_path)
    prose = "".join(lessons.sources("project", "markdown"))
    recipe = re.search(r"(?s)```python\n(.*?)```", prose)[1]
    made, _ = lessons.run_cells([lessons.sources("project", "code")[0], recipe], tmp_path)
    assert made["features"].shape == (342, 3)
    assert np.bincount(made["labels"]).tolist() == [151, 68, 123]
