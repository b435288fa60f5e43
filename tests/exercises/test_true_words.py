"""Feedback claims no more than its evidence shows, and is the same on any machine."""

import time
from itertools import count

import numpy as np
import pytest

import helpers
from helpers.checker.explain.result_finders import ONE_SLIP
from helpers.exercises.catalogue import find
from tests.exercises.student import checked, run_cell, written

DESCENT = """
    m = b = 0
    for i in range(iterations):
        dm, db = helpers.gradient(x, y, m, b)
        m = m - learning_rate * dm * i
        b = b - learning_rate * db
        {}
    return m, b
"""


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("cross_entropy", "return -np.mean(y * np.log(p) + (1 - y) * np.log(-p))"),
        ("divide_slopes", "return 1 / c, -a / (2 * c)"),
        ("standardise", "return (x - np.median(x)) / np.std(x)"),
    ],
)
def test_an_edit_that_happens_to_work_gives_a_line_and_no_reason(name, line):
    feedback = checked(name, line)
    assert (feedback.causes, feedback.lines) == ((), (line,))


def test_advice_that_rests_on_results_says_so():
    assert checked("mse", "return len(x) * helpers.mse(x, y, m, b)").advice.startswith(ONE_SLIP)


def test_a_fault_in_the_code_outranks_a_slip_with_the_same_results():
    feedback = checked("standardise", "x - x.mean()\nreturn x / x.std()")
    assert feedback.mistakes == ("result_not_kept",)


@pytest.mark.parametrize(("names", "is_blamed"), [("yi, pi", False), ("pi, yi", True)])
def test_a_zip_is_blamed_only_if_its_own_names_are_crossed(names, is_blamed):
    tested, logged = reversed(names.split(", "))
    body = f"""
        total = 0
        for {names} in zip(y, p):
            total -= np.log({logged} if {tested} == 1 else 1 - {logged})
        return total / len(y)
    """
    shown = " ".join(checked("cross_entropy", body).lines)
    assert "np.log" in shown
    assert ("zip" in shown) == is_blamed


@pytest.mark.parametrize("line", ["log.append((m, b))", "log.append(str(i))", "seen[i] = m"])
def test_a_log_that_affects_no_result_is_not_blamed(line):
    feedback = checked("descent", DESCENT.format(line), log=[0] * 5000, seen={})
    assert (feedback.causes, feedback.lines) == ((), ("m = m - learning_rate * dm * i",))


def test_a_slow_machine_gives_the_same_feedback(monkeypatch):
    quick = checked("descent", DESCENT.format("pass"))
    ticks = count(0, 0.003)  # for each edit that is tried: about six times as long as usual
    monkeypatch.setattr(time, "thread_time", lambda: next(ticks))
    assert checked("descent", DESCENT.format("pass")).message == quick.message


@pytest.mark.parametrize(
    ("name", "data", "formula"),
    [
        ("sigmoid", "z", "1 / (1 + np.exp(-z))"),
        ("softmax", "scores", "solution(scores)"),
        ("standardise", "x", "(x - x.mean()) / x.std()"),
        ("residuals", "y", "y - m * x - b"),
        ("vector_gradient", "w", "2 * X.T @ (X @ w - y) / len(y)"),
    ],
)
def test_an_answer_must_work_on_whole_numbers(name, data, formula):
    def filled(line):
        return checked(
            name, f"{line}\nout[:] = {formula}\nreturn out", solution=find(name).solution
        )

    feedback = filled(line := f"out = np.zeros_like({data})")
    assert (feedback.mistakes, feedback.lines) == (("whole_numbers",), (line,))
    assert filled(f"out = np.zeros({data}.shape)").passed


def test_a_line_is_found_in_a_function_that_calls_the_courses_own():
    step = helpers.yours_or_ours("step", written("step", "return ..."))
    line = "m, b = step(x, y, b, m, learning_rate)"
    body = f"m = b = 0\nfor _ in range(iterations):\n    {line}\nreturn m, b"
    assert checked("descent", body, step=step).lines == (line,)


def test_a_variable_of_the_notebook_is_named_even_if_one_of_its_uses_is_harmless():
    code = (
        helpers.solution("adam_step").code.replace("0.999 *", "beta *").replace("0.9 *", "beta *")
    )
    function = run_cell(code, {"np": np, "beta": 0.9})["my_adam_step"]
    assert "takes “beta” from outside" in helpers.check("adam_step", function).advice


def test_a_repair_that_spoils_a_right_value_does_not_blame_its_line_alone():
    line = "return np.mean(p * x), np.mean(p)"
    assert line in checked("logistic_gradient", f"p = 1 / (1 + np.exp(-m * x - b))\n{line}").lines
