"""Lesson 16: its gradients against TensorFlow, its claims, and its explorer against a plain sum."""

import itertools
import re
from functools import cache
from inspect import unwrap

import matplotlib.pyplot as plt
import numpy as np
import pytest

import helpers
from helpers import plots
from helpers.exercises.catalogue import find
from tests import lessons
from tests.exercises.answers import ANSWERS
from tests.explore import looking
from tests.networks.running import by_tape, run

NAME, SEEDS = "16_neural_network", range(5)


@pytest.fixture(scope="module")
def lesson():
    return run(NAME)


@pytest.fixture(scope="module")
def costs(lesson):
    """A run's training and held-out costs at every step, added up a unit at a time."""

    def mse(path, x, y):
        parts = (v[:, None] * np.tanh(np.outer(m, x) + b[:, None]) for m, b, v in path.T)
        return np.mean((y - sum(parts)) ** 2, axis=1)

    @cache
    def of(units, rate, seed):
        with np.errstate(all="ignore"):
            path = np.array(lesson.train_from_seed(lesson.x, lesson.y, units, rate, seed))
            return mse(path, lesson.x, lesson.y), mse(path, lesson.held_x, lesson.held_y)

    return of


@pytest.mark.parametrize("units", [1, 3, 16])
def test_the_gradient_agrees_with_tensorflow(lesson, tensorflow, units):
    def cost(w):
        parts = [w[2, i] * tensorflow.tanh(w[0, i] * lesson.x + w[1, i]) for i in range(units)]
        return tensorflow.reduce_mean((lesson.y - sum(parts)) ** 2)

    w = np.random.RandomState(units).normal(size=(3, units))
    expected = by_tape(tensorflow, cost, w)[0]
    assert lesson.gradient(w, lesson.x, lesson.y) == pytest.approx(expected, rel=1e-10)


def test_the_solutions_agree_with_tensorflow(tensorflow):
    tf, deep, relu = tensorflow, find("deep_gradient"), find("relu_step")

    def slopes(model, x, y, *w):
        return by_tape(tf, lambda *w: tf.reduce_mean((y - model(np.array(x), *w)) ** 2), *w)

    for case, answer in zip(deep.cases, deep.answers[0], strict=True):
        expected = slopes(lambda x, m1, m2, v: v * tf.tanh(m2 * tf.tanh(m1 * x)), *case)
        assert answer == pytest.approx(expected)
    for (*case, rate), answer in zip(relu.cases, relu.answers[0], strict=True):
        expected = slopes(lambda x, m, b, v: v * tf.nn.relu(m * x + b), *case)
        assert answer == pytest.approx(np.array(case[2:]) - rate * np.array(expected))


def test_the_solution_makes_a_hill_of_that_height_between_those_places():
    heights = find("hill").solution(np.array([-9, 1, 3, 5, 20]), 1, 5, 7, 30)
    assert heights == pytest.approx([0, 3.5, 7, 3.5, 0], abs=1e-9)


def test_a_nudged_start_changes_nothing_that_is_said(lesson):
    nudged = run(NAME, nudge="np.random.RandomState(seed).normal(size=(3, units))")
    assert nudged.said == lesson.said
    assert 0 < np.abs(nudged.w - lesson.w).max() < 1e-9


@pytest.mark.parametrize("spelling", range(3))
def test_the_network_that_trains_is_the_students_own(lesson, spelling):
    names = {
        "forward": "network_forward",
        "backward": "network_backward",
        "train": "network_training",
    }
    answers = {name: ANSWERS[name].right[spelling] for name in names.values()}
    theirs = run(NAME, answers=answers, replace={"3000": "30"})
    assert all(
        unwrap(vars(theirs)[use]) is vars(theirs)[f"my_{name}"] for use, name in names.items()
    )
    assert theirs.w == pytest.approx(lesson.train_from_seed(lesson.x, lesson.y, 16, 0.1, 4)[30])


def test_every_sum_worked_by_hand_is_right():
    prose = " ".join(lessons.sources(NAME, "markdown")).replace("−", "-").replace("×", "*")
    sums = re.findall(r"`([-+*/()\d. ]+) = ([-\d.]+)`", prose)
    assert len(sums) > 15
    assert [eval(left) for left, _ in sums] == pytest.approx([float(right) for _, right in sums])


def test_the_tables_and_the_diagram_hold_tensorflows_numbers(lesson, tensorflow):
    tf, x, y = tensorflow, lesson.small_x, lesson.small_y
    w = tf.Variable(lesson.small_w)
    with tf.GradientTape() as tape:
        line = x[:, None] * w[0] + w[1]
        hidden = tf.tanh(line)
        prediction = tf.reduce_sum(hidden * w[2], axis=1)
        cost = tf.reduce_mean((y - prediction) ** 2)
    *slopes, gradient = tape.gradient(cost, [prediction, hidden, line, w])

    def table(labels):
        prose = "\n".join(lessons.sources(NAME, "markdown")).replace("−", "-")
        rows = re.findall(rf"^\| \*\*(?:{labels})\*\*.*", prose, re.MULTILINE)
        return [[float(n) for n in re.findall(r"(-?[\d.]+)`", row)] for row in rows]

    forward = np.column_stack([x, line, hidden, prediction, y, y - prediction])
    assert table("A|B")[:2] == pytest.approx(forward, abs=0.005)
    assert table("A|B")[2:] == pytest.approx(np.column_stack(slopes), abs=0.005)
    assert table("dm|db|dv") == pytest.approx(gradient.numpy(), abs=0.011)

    sent_back = []
    for point in (0, 1):
        plots.network_diagram(lesson.small_w, x, y, point=point, slopes=True)
        texts = [text.get_text().replace("−", "-") for text in plt.gca().texts]
        plt.close()
        rows = [texts[texts.index(name + unit) + 2] for name in "mbv" for unit in "₁₂"]
        sent_back.append([float(row.removeprefix("slope ")) for row in rows])
    assert np.sum(sent_back, axis=0) == pytest.approx(gradient.numpy().ravel(), abs=0.01)


def test_units_that_start_alike_stay_alike(lesson):
    def end(start):
        return lesson.train(lesson.gradient, start, lesson.x, lesson.y, 0.1, 3000)[-1]

    assert not end(np.zeros((3, 4))).any()
    assert np.ptp(end(np.ones((3, 4))), axis=1).max() < 1e-9


def test_the_seed_decides_for_two_units_and_hardly_matters_for_sixteen(costs):
    assert [seed for seed in SEEDS if costs(2, 0.1, seed)[0][-1] < 0.2] == [1]
    assert max(costs(16, 0.1, seed)[1][-1] for seed in SEEDS) < 0.04


def test_the_networks_follow_the_wave_only_among_the_points(lesson):
    ends = [lesson.train_from_seed(lesson.x, lesson.y, 16, 0.1, seed)[-1] for seed in SEEDS]
    among, beyond = np.linspace(-1.9, 1.9, 50), np.linspace(2, 4, 50)
    assert all(lesson.cost(w, among, np.sin(3 * among)) < 0.02 for w in ends)
    for side in (beyond, -beyond):
        assert all(lesson.cost(w, side, np.sin(3 * side)) > 0.5 for w in ends)
    assert np.ptp([lesson.forward(w, beyond)[1][-1] for w in ends]) > 2


def test_a_rate_that_suits_three_units_blows_up_sixteen(costs):
    for seed in SEEDS:
        assert costs(3, 0.3, seed)[0][-1] < 0.04
        assert not costs(16, 0.3, seed)[0][-1] < 1e6


def test_more_units_make_a_sharper_curvature(lesson):
    def sharpest(w):
        nudges = 1e-6 * np.eye(w.size).reshape(-1, *w.shape)
        slopes = [lesson.gradient(w + h, lesson.x, lesson.y).ravel() for h in [0, *nudges]]
        return np.linalg.eigvalsh((np.array(slopes[1:]) - slopes[0]) / 1e-6).max()

    for seed in SEEDS:
        few, many = (np.random.RandomState(seed).normal(size=(3, units)) for units in (3, 16))
        assert sharpest(few) < sharpest(many) > 2 / 0.3


def test_four_units_are_the_fewest_that_meet_the_challenge(costs):
    assert costs(4, 0.1, 0)[1][-1] < 0.05
    for settings in itertools.product([1, 2, 3], [0.01, 0.1, 0.3], SEEDS):
        assert costs(*settings)[1].min() > 0.05, settings


@pytest.mark.parametrize("units", [1, 4, 16])
@pytest.mark.parametrize("rate", [0.01, 0.1, 0.3])
def test_the_explorers_sentences(lesson, costs, units, rate):
    (explorer,) = lesson.explorers
    for seed, step in itertools.product([0, 1], [1, 2, 7, 60, 500, 3000]):
        explorer.set(units=units, rate=rate, seed=seed, iterations=step)
        training, held = costs(units, rate, seed)
        words = looking.words(explorer).replace(",", "")
        assert re.match(f"{units} units? after {step} steps?:", words)
        if "blown up" in words:
            assert not training[step] < 1000 * training[0]
            assert not training[-1] < 1e6
            continue
        shown = [float(cost) for cost in re.findall(r"cost (\d+(?:\.\d+)?)", words)]
        assert shown == pytest.approx([training[step], held[step]], rel=0.006)
        rises = np.sum(np.diff(training[: step + 1])[-100:] > 1e-9 * training[step])
        assert re.findall(r"rose on (\d+)", words) == ([str(rises)] if rises else [])


def test_the_curve_on_show_is_the_lessons_prediction(lesson):
    (explorer,) = lesson.explorers
    explorer.set(units=4, rate=0.1, seed=0, iterations=3000)
    parts, (total,), _ = map(looking.polylines, looking.marks(explorer))
    all_x = np.append(lesson.x, lesson.held_x)
    x = np.linspace(*(all_x.min(), all_x.max()) + 0.04 * np.ptp(all_x) * np.array([-1, 1]), 81)
    w = lesson.train_from_seed(lesson.x, lesson.y, 4, 0.1, 0)[-1]
    assert len(parts) == 4
    assert np.corrcoef(-total[:, 1], lesson.forward(w, x)[1])[0, 1] > 0.9999


def test_bad_arguments_are_refused_in_words(lesson):
    points = lesson.x, lesson.y, lesson.held_x, lesson.held_y
    with pytest.raises(ValueError, match="limited to 16 units"):
        helpers.explore.network(lesson.train_from_seed, *points, units=17)
    with pytest.raises(ValueError, match="3 rows and 2 columns"):
        plots.network_diagram(np.ones((3, 4)))
    with pytest.raises(ValueError, match="200 points"):
        helpers.explore.network(lesson.train_from_seed, *[np.arange(201.0)] * 4)
    with pytest.raises(ValueError, match="train must return a list"):
        helpers.explore.network(lambda *given: lesson.train_from_seed(*given)[-1], *points)
