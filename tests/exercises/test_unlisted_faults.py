"""Faults that no exercise lists: their lines, and words that are true of them."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

import helpers
from helpers.checker.verdict import judge
from helpers.exercises.catalogue import all_exercises, find
from tests.exercises.student import checked, run_cell, written

# In each body, ! marks the lines that a teacher would point at.
FAULTS = {
    "a line left inside a loop": (
        "mse",
        """
        total = 0
        for p, q in zip(x, y):
            total += (q - m * p - b) ** 2
            total = total / len(x)  # !
        return total
        """,
        ["is inside the loop “for p, q in zip(x, y)”"],
    ),
    "a line left outside an if": (
        "best_end",
        """
        lowest = math.inf
        for end in ends:
            if cost(end) < lowest:
                lowest = cost(end)
            best = end  # !
        return best
        """,
        ["“best = end” is outside “if cost(end) < lowest”"],
    ),
    "a missing update and a wrong name": (
        "stopping_step",
        """
        best, lowest = 0, held_costs[0]
        for step in range(1, len(held_costs)):
            if held_costs[step] < lowest:  # !
                best = step  # !
            if step - best >= patience:
                break
        return held_costs[best]  # !
        """,
        ["“lowest” is set before the loop"],
    ),
    "a counter that is not set back": (
        "gradient",
        """
        r = y - m * x - b
        dm = db = 0
        i = 0
        while i < len(x):
            dm -= 2 * x[i] * r[i]
            i += 1
        while i < len(x):  # !
            db -= 2 * r[i]
            i += 1
        return dm / len(x), db / len(x)
        """,
        ["“i” is not set afresh"],
    ),
    "two faults on two lines": (
        "descent",
        """
        m = b = count = 0
        while count <= iterations:  # !
            dm, db = helpers.gradient(x, y, m, b)
            m, b = m - 0.08 * dm, b - 0.08 * db  # !
            count += 1
        return m, b
        """,
        ["a fixed 0.08"],
    ),
    "a start that no cost beats": (
        "best_w",
        """
        lowest = 0  # !
        best = candidates[0]
        for w, cost in zip(candidates, costs):
            if cost < lowest:
                best, lowest = w, cost
        return best
        """,
        [],
    ),
    "the first cost compared with the last": (
        "always_falls",
        """
        rises = 0
        for i in range(len(costs)):  # !
            rises += costs[i] >= costs[i - 1]
        return rises == 0
        """,
        ["“range” counts from 0 here"],
    ),
    "a large copied number": (
        "residuals",
        "return y - (m * x + 300_000)  # !",
        ["a fixed 300000"],
    ),
    "a loop's variable that is an argument": (
        "one_pass",
        """
        for b in range(0, len(x), batch_size):  # !
            dm, db = helpers.gradient(x[b : b + batch_size], y[b : b + batch_size], m, b)
            m, b = m - learning_rate * dm, b - learning_rate * db
        return m, b
        """,
        ["The loop's own “b” overwrites the argument"],
    ),
    "one list under two names": (
        "gradient",
        """
        dms = dbs = []  # !
        for p, q in zip(x, y):
            dms.append(2 * p * (m * p + b - q))
            dbs.append(2 * (m * p + b - q))
        return np.mean(dms), np.mean(dbs)
        """,
        ["share one list"],
    ),
    "a decimal comma": (
        "nudged_slope",
        """
        nudge = 0,1  # !
        return (cost(W + nudge) - cost(W)) / nudge  # !
        """,
        ["A decimal takes a point"],
    ),
    "no search, but one part is right": (
        "gradient",
        """
        r = pd.Series(y - m * x - b)
        dm = -2 * r.cov(pd.Series(x))  # !
        db = -2 * r.mean()
        return dm, db
        """,
        ["Your db is right", "not sure where"],
    ),
}


@pytest.mark.parametrize(("name", "body", "phrases"), FAULTS.values(), ids=FAULTS)
def test_the_fault_is_put_into_words_and_its_line_is_shown(name, body, phrases, no_sets_of_slips):
    feedback = checked(name, body)
    assert [phrase for phrase in phrases if phrase not in feedback.message] == [], feedback
    guilty = {line.strip() for line in body.splitlines() if line.endswith("# !")}
    assert guilty & set(feedback.lines), feedback
    assert len(set(feedback.lines) - guilty) <= 1, feedback


@pytest.mark.parametrize(("rate", "is_on_the_path"), [("learning_rate", True), ("0.01", False)])
def test_right_steps_that_stop_elsewhere_are_told_from_wrong_ones(rate, is_on_the_path, no_search):
    body = f"""
        m = b = 0
        for _ in range(900):
            dm, db = helpers.gradient(x, y, m, b)
            m, b = m - {rate} * dm, b - {rate} * db
            if np.hypot(dm, db) < 0.5:
                break
        return m, b
    """
    feedback = checked("settle", body)
    assert ("Right steps would reach" in feedback.advice) == is_on_the_path
    assert ("if np.hypot(dm, db) < 0.5:" in feedback.lines) or not is_on_the_path


def test_a_loop_that_never_ends_is_searched_too():
    body = "w, i = w, 0\nwhile i < iterations:\n    w += learning_rate * slope(w)\nreturn w"
    feedback = judge(find("climb"), written("climb", body), most_lines=5000)
    assert "“i” is set before the loop “while i < iterations”, and never inside" in feedback.advice


def test_a_repair_that_goes_round_a_line_blames_that_line_and_gives_no_reason():
    guilty = "at = np.searchsorted(costs, lowest)"
    feedback = checked("best_w", f"lowest = min(costs)\n{guilty}\nreturn candidates[at]")
    assert guilty in feedback.lines
    assert feedback.advice == ""


def test_a_variable_of_the_notebook_is_traced_to_the_line_that_leads_to_it():
    notebook = run_cell("X = 3.0\ndef lessons_cost(W):\n    return (W - X) ** 2", {})
    line = "return min(candidates, key=lessons_cost)"
    feedback = checked("best_w", line, lessons_cost=notebook["lessons_cost"])
    assert "uses “lessons_cost”, which takes “X” from outside" in feedback.advice
    assert feedback.lines == (line,)


def test_a_variable_of_the_notebook_is_named_in_an_earlier_exercise_too():
    body = "r = Y - m * x - b\nreturn -2 * np.mean(x * r), -2 * np.mean(r)"
    earlier = written("gradient", body, Y=3.5)
    body = "dm, db = my_gradient(x, y, m, b)\nreturn m - learning_rate * dm, b - learning_rate * db"
    feedback = checked("step", body, my_gradient=earlier)
    assert "uses “my_gradient”, which takes “Y” from outside" in feedback.advice
    assert feedback.lines == ("r = Y - m * x - b",)


@pytest.mark.parametrize("name", ["descent", "settle"])
def test_the_best_line_is_not_taken_for_a_descent_that_ran_on(name, no_search):
    assert "Right steps" not in checked(name, "return helpers.least_squares(x, y)").advice


@pytest.mark.parametrize("name", ["step", "descent", "settle"])
def test_a_move_after_every_point_is_named(name, no_search):
    code = helpers.solution(name).code.replace("return m - ", "m, b = m - ")
    points = r"\1for p, q in zip(x, y):\n\1    r = q - m * p - b\n"
    move = r"\1    m, b = m + 2 * learning_rate * p * r, b + 2 * learning_rate * r\n"
    code = re.sub(r"( +)residuals = .*\n.*\n.*\n.*\n?", points + move, code)
    code += "    return m, b" * (name == "step")
    function = run_cell(code, {"np": np, "math": math})[f"my_{name}"]
    assert helpers.check(name, function).mistakes == ("step_per_point",)


def given_in_its_lesson(name):
    """As the current lesson gives it, unless only a released copy still asks to mend it."""
    root = Path(__file__).parents[2]
    folders = [root / "notebooks", root / "tests" / "course" / "second_edition"]
    notebooks = [path for folder in folders for path in sorted(folder.glob("*.ipynb"))]
    cells = [c for path in notebooks for c in json.loads(path.read_bytes())["cells"]]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    given = (text for text in sources if f'check("{name}"' in text and "..." not in text)
    return next(given).split("\n\n\n")[0]


@pytest.mark.parametrize("name", [name for name, it in all_exercises().items() if it.broken])
def test_a_function_to_mend_is_untried_until_its_code_changes(name, no_search, request):
    torch = request.getfixturevalue("torch") if name.startswith("torch_") else None

    def mistakes(code):
        namespace = run_cell(code, {"np": np, "math": math, "helpers": helpers, "torch": torch})
        return helpers.check(name, namespace[f"my_{name}"]).mistakes

    code = given_in_its_lesson(name)
    assert mistakes(code.replace("):\n", "):\n    print(1)  # a look\n", 1)) == ("not_attempted",)
    in_vain = mistakes(code.replace("):\n", "):\n    attempt = 1\n", 1))
    assert in_vain
    assert "not_attempted" not in in_vain


@pytest.mark.parametrize(
    ("body", "times"),
    [
        ("r = y - X * w\nreturn -2 * X.T @ r / len(y)", 1),
        ("r = y - X * w\nreturn -2 / len(y) * X.T * r", 1),
        ("return -2 * X.T @ (y - (X * w).sum(axis=0)) / len(y)", 0),
    ],
)
def test_the_fault_behind_an_error_is_named_once_however_often_it_is_made(body, times):
    feedback = checked("vector_gradient", body)
    assert feedback.mistake == "raised"
    assert feedback.advice.count("entry by entry") == times


def test_with_no_repair_the_line_whose_edit_came_closest_is_offered_as_a_guess():
    body = """
        best = 0
        for i in range(len(held_costs)):
            if held_costs[i] < held_costs[best]:
                best = i
            else:
                patience -= 1
            if patience < 0:
                return i
        return best
    """
    feedback = checked("stopping_step", body)
    assert feedback.lines == ("return i",)
    assert "not sure" in feedback.pointer
