"""Lesson 15: its tape and its exercises against TensorFlow, and its explorer against algebra."""

import itertools
import re
from inspect import unwrap

import numpy as np
import pytest

import helpers
from helpers.exercises.catalogue import find
from tests.exercises.answers import ANSWERS
from tests.explore import looking
from tests.networks.running import by_tape, run

NAME = "15_backpropagation"
COSTS = {
    "chain_slopes": lambda x, y: lambda m, b, v: (y - v * (m * x + b)) ** 2,
    "savings_slopes": lambda x, y: lambda m, b: (y - (m * (m * x + b) + b)) ** 2,
}


@pytest.fixture(scope="module")
def lesson():
    return run(NAME)


def numbers(text):
    return [float(found.replace("−", "-")) for found in re.findall(r"−?\d+(?:\.\d+)?", text)]


def slopes_on_show(explorer):
    texts = [text.text for text in looking.marks(explorer).findall(".//{*}text")]
    return [numbers(text)[0] for text in texts if text.startswith("slope")]


@pytest.mark.parametrize("seed", range(3))
def test_the_tape_agrees_with_tensorflow(lesson, tensorflow, seed):
    x, y, w = (np.random.RandomState([seed, n]).normal(size=n) for n in (7, 8, 2))
    y = y[:7]
    for ours, theirs in [
        (lesson.line, lambda w: w[0] * x + w[1]),
        (lesson.levelling, lambda w: w[0] * x / (w[1] + x)),
    ]:

        def cost(w, model=theirs):
            return tensorflow.reduce_mean((y - model(w)) ** 2)

        gradient = lesson.gradient_by_tape(ours, w, x, y)
        assert lesson.values[-1] == pytest.approx(cost(w).numpy(), rel=1e-12)
        assert gradient == pytest.approx(by_tape(tensorflow, cost, w)[0], rel=1e-12)


def test_the_solutions_agree_with_tensorflow(tensorflow):
    for name, cost in COSTS.items():
        for x, y, *parameters in find(name).cases:
            expected = by_tape(tensorflow, cost(x, y), *parameters)
            assert find(name).solution(x, y, *parameters) == pytest.approx(expected)
    for x, y, a, k in find("fading_slopes").cases:
        x, y = np.array(x, dtype=float), np.array(y)

        def fading_cost(a, k, x=x, y=y):
            return tensorflow.reduce_mean((y - a * tensorflow.exp(k * x)) ** 2)

        expected = by_tape(tensorflow, fading_cost, a, k)
        assert find("fading_slopes").solution(x, y, a, k) == pytest.approx(expected)
    for case in find("divide_slopes").cases:
        expected = by_tape(tensorflow, lambda a, c: a / c, *case)
        assert find("divide_slopes").solution(*case) == pytest.approx(expected)


@pytest.mark.parametrize("start", ["-0.1", "np.array([1.0, 3.0])"])
def test_a_nudged_start_changes_nothing_that_is_said(lesson, start):
    assert run(NAME, nudge=start).said == lesson.said


@pytest.mark.parametrize("spelling", range(3))
def test_both_fits_run_on_the_students_own_functions(lesson, spelling):
    names = ["fading_slopes", "backward", "divide_slopes"]
    theirs = run(NAME, answers={name: ANSWERS[name].right[spelling] for name in names})
    assert all(unwrap(getattr(theirs, name)) is getattr(theirs, f"my_{name}") for name in names)
    assert [theirs.a, theirs.k, *theirs.w] == pytest.approx([lesson.a, lesson.k, *lesson.w])


def test_each_descent_reaches_the_best_curve(lesson):
    def best(shape, sweep, y):
        """For each shape there is a formula for the best height, so a sweep finds the minimum."""
        shapes = shape(sweep[:, None])
        heights = shapes @ y / np.sum(shapes**2, axis=1)
        lowest = np.sum((heights[:, None] * shapes - y) ** 2, axis=1).argmin()
        return pytest.approx([heights[lowest], sweep[lowest]], abs=1e-3)

    hours, doses, sweep = lesson.hours, lesson.doses, np.linspace(0, 2, 20_001)
    assert [lesson.a, lesson.k] == best(lambda k: np.exp(k * hours), -sweep, lesson.level)
    assert lesson.w == best(lambda half: doses / (half + doses), sweep, lesson.effects)


def test_a_line_through_the_point_leaves_only_the_cost_with_a_slope():
    explorer = helpers.explore.backpropagation("one point")
    explorer.set(m=3, b=3, move=explorer.controls["move"].high)
    assert slopes_on_show(explorer) == [0, 0, 0, 0, 0, 1]


def test_one_point_ends_on_the_slopes_of_the_formulas():
    explorer = helpers.explore.backpropagation("one point")
    for m, b in itertools.product([0, 0.7, 2, 3, 4.9, 5], repeat=2):
        explorer.set(m=m, b=b, move=explorer.controls["move"].high)
        r = 12 - (3 * m + b)
        assert numbers(looking.words(explorer))[-2:] == pytest.approx([-6 * r, -2 * r], abs=1e-9)
        expected = [-6 * r, -2 * r, -2 * r, -2 * r, 2 * r, 1]
        assert slopes_on_show(explorer) == pytest.approx(expected, abs=1e-9)


def test_two_points_add_their_slopes_and_cancel_where_the_lesson_says():
    explorer, totals = helpers.explore.backpropagation("two points"), {}
    for m in explorer.controls["m"].notches:
        explorer.set(m=m, move=explorer.controls["move"].high)
        *_, from_a, from_b, total, totals[m] = numbers(looking.words(explorer))
        expected = [8 * m - 28, 18 * m - 30, 26 * m - 58, 26 * m - 58]
        assert [from_a, from_b, total, totals[m]] == pytest.approx(expected, abs=1e-9)
    assert totals[2.2] < 0 < totals[2.3]


@pytest.mark.parametrize("graph", ["one point", "two points"])
def test_next_goes_through_every_move_and_each_product_is_exact(graph):
    explorer = helpers.explore.backpropagation(graph)
    explorer.set(m=4.9)
    back, forward = (looking.control(explorer, label) for label in ("◀ Back", "Next ▶"))
    back.click()
    sentences = [looking.words(explorer)]
    for _ in range(20):
        forward.click()
        sentences.append(looking.words(explorer))
    assert len(set(sentences)) == explorer.controls["move"].high + 1
    products = [numbers(text)[:3] for text in set(sentences) if text.startswith("Backward")]
    assert len(products) >= 5
    assert [a * c for a, c, _ in products] == pytest.approx([result for *_, result in products])


@pytest.mark.parametrize("graph", ["one point", "two points"])
def test_the_graph_can_wrap_into_rows_that_suit_a_narrow_window(graph):
    """At 800 pixels with the file browser open, an explorer has about 370 of them."""
    rows = helpers.explore.backpropagation(graph)._frame.picture.columns
    assert all(370 / (right - left) > 0.75 for left, right in rows)


def test_an_unknown_graph_names_the_choices():
    with pytest.raises(ValueError, match='"one point" or "two points"'):
        helpers.explore.backpropagation("three points")
