"""explore.descent(step=...) with the functions that students really write."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

import helpers
from helpers.checker.explain import slip_matching
from helpers.checker.search import repair
from tests.explore.looking import frame, marks, polylines, words
from tests.reference import FIVE, plain_loop

STEP = """
def my_gradient(x, y, m, b):
    {first}
    errors = m * x + b - y
    return 2 * np.{mean}(errors * x), 2 * np.{mean}(errors)

def my_step(x, y, m, b, rate):
    dm, db = my_gradient(x, y, m, b)
    return {result}
"""


@pytest.fixture(autouse=True)
def no_search(monkeypatch):
    monkeypatch.setattr(repair, "MOST_WORK", 0)
    monkeypatch.setattr(slip_matching, "MOST_PICKS", 0)


def notebook(first="pass", mean="mean", result="m - rate * dm, b - rate * db"):
    variables = {"np": np, "plt": plt}
    exec(compile(STEP.format(first=first, mean=mean, result=result), "cell", "exec"), variables)
    return variables


def explore(**changes):
    step = notebook(**changes)["my_step"]
    return helpers.explore.descent(*FIVE, learning_rate=0.005, iterations=10, step=step)


def paths(explorer):
    return polylines(marks(explorer)[1])


def test_a_right_step_lies_on_the_right_path():
    explorer = explore()
    right, own = paths(explorer)
    assert own == pytest.approx(right, abs=0.11)
    assert "Your step is right" in words(explorer)
    m, b, _ = plain_loop(*FIVE, 0.005, 10)[-1]
    assert f"is at m = {m:.4g}, b = {b:.4g}." in words(explorer)


def test_a_bug_is_drawn_and_named_in_the_checkers_words():
    explorer = explore(mean="sum")
    right, own = paths(explorer)
    assert own[1] - own[0] == pytest.approx(5 * (right[1] - right[0]), abs=0.6)
    assert "never divide by their number" in words(explorer)


@pytest.mark.parametrize(
    "result", ["m - rate * dm, b - rate * db + y.sum()", "m + 3 * dm**2, b - rate * db", "m, b, 0"]
)
def test_nothing_is_said_of_the_checkers_own_cases(result):
    said = words(explore(result=result))
    assert "Your step is not right yet" in said
    assert not re.search(r"case|is right", said)


def test_a_wrong_step_says_to_run_the_cell_again_and_keeps_its_frames_until_then():
    variables = notebook(mean="sum")
    explorer = helpers.explore.descent(*FIVE, learning_rate=0.005, step=variables["my_step"])
    before = words(explorer)
    assert "run this cell again" in before
    variables["my_gradient"] = notebook()["my_gradient"]
    explorer.set(rate=0.002)
    explorer.set(rate=0.005)
    assert words(explorer) == before
    again = helpers.explore.descent(*FIVE, learning_rate=0.005, step=variables["my_step"])
    assert "Your step is right" in words(again)
    assert "run this cell again" not in words(again)


def test_an_uphill_step_has_room_on_the_map_and_its_cost_is_given():
    step = notebook(result="m + rate * dm, b + rate * db")["my_step"]
    explorer = helpers.explore.descent(*FIVE, learning_rate=0.06, iterations=40, step=step)
    chart = marks(explorer)[1]
    left, top, width, height = (float(chart.get(key)) for key in ("x", "y", "width", "height"))
    start, first_step = paths(explorer)[1][:2]
    assert left < first_step[0] < start[0] - width / 8
    assert top < first_step[1] < top + height
    assert f"its cost has risen from {np.mean(np.square(FIVE[1])):g} to" in words(explorer)


def test_every_step_of_a_short_path_has_its_cross():
    explorer = explore()
    explorer.set(iterations=40)
    assert frame(explorer).count("m-3-3l6 6") == 41


@pytest.mark.parametrize(
    "changes, said",
    [
        ({"result": "..."}, "not written yet"),
        ({"result": "None"}, "None"),
        ({"result": "1 / 0"}, "ZeroDivisionError"),
        ({"first": "input()"}, "input()"),
        ({"first": "plt.plot(x, y)"}, "draws a figure"),
        ({"first": "import time; time.sleep(0.11)"}, "too slow"),
    ],
)
def test_a_step_that_cannot_be_followed_leaves_the_right_path(changes, said):
    explorer = explore(**changes)
    explorer.set(rate=0.02)
    assert said in words(explorer)
    assert len(paths(explorer)) == 1
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    "changes, said",
    [
        ({"result": "np.nan, b"}, "no longer a finite number"),
        ({"result": "'m and b'"}, "did not return two numbers"),
        ({"first": "while y[0] == 5: pass"}, "slow the sliders"),
        ({"first": "assert y[0] != 5, '<b>$no$</b>'"}, "AssertionError: <b>$no$</b>"),
    ],
)
def test_a_step_that_fails_on_this_data_ends_its_path(changes, said):
    explorer = explore(**changes)
    assert "Your path ends after 0 steps" in words(explorer)
    assert said in words(explorer)
    assert "<b>" not in frame(explorer)


def test_a_step_that_is_held_up_by_a_busy_machine_is_still_drawn():
    # Like other work on the machine, a sleep takes time and none of the processor's.
    explorer = explore(first="import time; time.sleep(0.12 * (y[0] == 5 and m == 0))")
    assert "Your path, with the crosses" in words(explorer)


def test_prints_reach_no_page(capsys):
    explorer = explore(first="print('again', m)")
    explorer.set(rate=0.03, iterations=500)
    assert capsys.readouterr().out == ""
    assert len(paths(explorer)) == 2


def test_a_step_that_changes_its_arrays_spoils_no_later_frame():
    x, y = np.array(FIVE, dtype=float)
    explorer = helpers.explore.descent(x, y, step=notebook(first="y -= 1")["my_step"])
    explorer.set(rate=0.08, iterations=20)
    assert "m = 2.09, b = 1.612" in words(explorer)
    assert y.tolist() == FIVE[1]
