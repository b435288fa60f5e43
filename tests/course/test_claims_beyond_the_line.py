"""What lessons 07 and 12 to 14 say in words, and that their figures survive other rounding."""

import contextlib
import io
import re
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import helpers
from helpers import plots
from helpers.explore.explorers import race as race_explorer
from helpers.explore.parts.race_courses import surfaces
from helpers.maths.walk import walk
from tests import lessons
from tests.exercises.answers import ANSWERS
from tests.exercises.student import definition
from tests.explore import looking
from tests.explore.test_beyond_the_line import figure, say

FEATURES = "07_many_features"
HELD_OUT, CLASSIFICATION, ADAM = "12_held_out_data", "13_classification", "14_adam"

NUDGED_START = "w, velocity, squares = 1e-15 + np."


@cache
def lesson(name):
    """The lesson's variables, with no figure drawn."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(helpers, "show", lambda alt: plt.close("all"))
        return lessons.run(name)[0]


@pytest.mark.parametrize("name", [FEATURES, HELD_OUT, CLASSIFICATION, ADAM])
def test_printed_figures_survive_a_nudge_to_each_start(name, monkeypatch):
    minimise, descend = helpers.minimise, helpers.descend

    def nudged_minimise(cost, gradient, start, *others, **named):
        return minimise(cost, gradient, np.add(start, 1e-15), *others, **named)

    def nudged_descend(x, y, *others, **named):
        return descend(x * (1 + 1e-15), y + 1e-15, *others, **named)

    monkeypatch.setattr(helpers, "minimise", nudged_minimise)
    monkeypatch.setattr(helpers, "descend", nudged_descend)
    monkeypatch.setattr(helpers, "show", lambda alt: plt.close("all"))
    monkeypatch.setattr(
        race_explorer, "walk", lambda f, start, *rest: walk(f, start + 1e-15, *rest)
    )
    variables = {}
    for cell in (cell for cell in lessons.read(name).cells if cell.cell_type == "code"):
        if cell.source.startswith("helpers.explore."):
            for line in looking.words(eval(cell.source, variables)).splitlines():
                assert line in cell.outputs[0].data["text/html"]
            continue
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            source = cell.source.replace("w, velocity, squares = np.", NUDGED_START)
            exec(compile(source, lessons.name_for(source), "exec"), variables)
        assert printed.getvalue() == "".join(output.get("text", "") for output in cell.outputs)


@pytest.mark.parametrize("name", [FEATURES, HELD_OUT, CLASSIFICATION, ADAM])
def test_a_students_right_answers_are_used_and_give_the_same_figures(name, monkeypatch):
    monkeypatch.setattr(helpers, "show", lambda alt: plt.close("all"))
    variables = {}
    for cell in (cell for cell in lessons.read(name).cells if cell.cell_type == "code"):
        if asked := re.search(r'helpers\.check\("(\w+)"', cell.source):
            exec(definition(asked[1], ANSWERS[asked[1]].right[0]), variables)
        elif "helpers.explore." not in cell.source:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(cell.source, variables)
            stored = "".join(output.get("text", "") for output in cell.outputs)
            assert printed.getvalue() == re.sub(r"the course's (\w+)\..*", r"your \1.", stored)


def test_07_descent_finds_scikit_learns_weights_and_most_misses_are_under_500_grams():
    seen = lesson(FEATURES)
    theirs = LinearRegression().fit(seen["features"], seen["mass"])
    assert seen["w"][:3] / seen["spreads"] == pytest.approx(theirs.coef_)
    assert np.mean(abs(theirs.predict(seen["features"]) - seen["mass"]) < 500) > 0.75
    assert helpers.learning_rate_limit(seen["Z"][:, :3]) < 0.5
    assert helpers.descend(seen["x"], seen["target"], 0.01, 100).status == "diverged"


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (plots.matrix_times_vector, {"4×2 + 1×3", "11", "0×2 + 7×3", "21", "A @ v"}),
        (plots.matrix_minus_row, {"−2", "4", "A - v"}),
    ],
)
def test_07_the_pictures_of_matrices_show_their_working(draw, expected):
    draw([[4, 1], [0, 7]], [2, 3], ("A", "v"))
    assert expected <= {text.get_text() for text in plt.gca().texts}
    plt.close("all")
    with pytest.raises(ValueError, match="one number for each column"):
        draw([[4, 1], [0, 7]], [2, 3, 5], ("A", "v"))


def wave_squares(seed, degree):
    """Each point's squared miss after a million steps, from the factor of lesson 04."""
    random = np.random.RandomState(seed)
    x = np.append(np.linspace(-1, 1, 10), random.uniform(-1, 1, 80))
    y = np.sin(3 * x) + random.normal(0, 0.25, 90)
    powers = x[:, None] ** np.arange(1, degree + 1)
    X = np.c_[(powers - powers[:10].mean(axis=0)) / powers[:10].std(axis=0), np.ones(90)]
    left, sizes, right = np.linalg.svd(X[:10], full_matrices=False)
    reached = 1 - (1 - 0.05 * 2 * sizes**2 / 10) ** 1_000_000
    w = right.T @ (reached * (left.T @ y[:10]) / sizes)
    return np.split((X @ w - y) ** 2, [10, 50])  # training, validation, test


def test_12_the_best_degree_and_the_worst():
    seen = lesson(HELD_OUT)
    held = {degree: wave_squares(12, degree)[1].mean() for degree in range(1, 13)}
    for degree in seen["runs"]:
        assert seen["cost_on"](seen["held_x"], seen["held_y"], degree) == pytest.approx(
            held[degree]
        )
    assert (min(held, key=held.get), max(held, key=held.get)) == (3, 12)
    assert held[12] / held[1] == pytest.approx(2, abs=0.2)


def test_12_the_overfitting_is_between_the_training_points_and_is_not_one_points_doing():
    seen = lesson(HELD_OUT)
    assert seen["x"].min() < seen["held_x"].min() < seen["held_x"].max() < seen["x"].max()
    wild, good = (np.sort(wave_squares(12, degree)[1]) for degree in [12, 3])
    assert wild[-1] < wild.sum() / 4
    assert wild[:-3].mean() > 3 * good.mean()


def test_12_the_two_cures():
    seen = lesson(HELD_OUT)
    explorer = helpers.explore.overfitting(*(seen[n] for n in ["x", "y", "held_x", "held_y"]))
    words = say(explorer, degree=12)
    assert 400 <= figure("near step", words) <= 500
    assert figure("down to", words) == 0.07
    penalties = np.array(explorer.controls["penalty"].notches)
    words = [say(explorer, penalty=penalty) for penalty in penalties]
    training, held = (
        np.array([figure(f"{kind} cost", each) for each in words])
        for kind in ["training", "held-out"]
    )
    assert np.all(np.diff(training) >= 0)
    assert penalties[held.argmin()] == pytest.approx(0.013, abs=0.002)
    assert seen["lowest"] < held.min() == pytest.approx(0.073, abs=0.0005)
    assert np.sum(held < 0.08) >= 10  # the challenge can be met by dragging
    assert held[-1] > 3 * held.min()


def test_12_much_depends_on_the_seed():
    costs = np.array(
        [
            [[part.mean() for part in wave_squares(seed, degree)] for degree in [1, 3, 5, 8, 12]]
            for seed in range(60)
        ]
    )
    best = costs[:, :, 1].argmin(axis=1)
    _, held, test = costs[range(60), best].T
    assert len(set(best)) >= 3
    assert 0.25 < np.mean(test > held) < 0.75
    assert 0.1 < np.mean(costs[:, -1, 1] < 1.5 * held) < 0.5


def test_12_the_huge_miss_is_the_student_with_the_lowest_mark():
    seen = lesson(HELD_OUT)
    squares = seen["new_misses"] ** 2
    assert squares[seen["maths"].argmin()] > 0.95 * squares.sum()


@pytest.mark.parametrize(("degree", "miss"), [(1, 7.80), (2, 8.11), (3, 10.78), (5, 191.41)])
def test_12_a_student_left_out(degree, miss):
    seen = lesson(HELD_OUT)
    powers = ((seen["maths"][:, None] - 70) / 20) ** np.arange(1, degree + 1)
    theirs = seen["cs"] - cross_val_predict(
        LinearRegression(), powers, seen["cs"], cv=LeaveOneOut()
    )
    assert [seen["miss_when_left_out"](i, degree) for i in range(10)] == pytest.approx(theirs)
    assert np.mean(theirs**2) ** 0.5 == pytest.approx(miss, abs=0.005)


def test_13_the_classifier_is_the_best_one_and_its_errors_are_counted_rightly():
    seen = lesson(CLASSIFICATION)
    assert (seen["m"], seen["b"]) == pytest.approx((5.79, -1.74), abs=0.005)  # scikit-learn's
    assert confusion_matrix(seen["held_y"], seen["said"]).tolist() == [[52, 1], [2, 14]]
    assert np.mean(seen["y"]) < 0.5  # so Adelie is the commoner answer in the training set
    assert not set(seen["training"]) & set(seen["held"])


def test_13_the_lowest_cost_does_not_get_the_fewest_wrong():
    seen = lesson(CLASSIFICATION)
    explorer = helpers.explore.classifier(seen["bills"], seen["answers"], learning_rate=0.3)
    assert figure("It gets", looking.words(explorer)) == 9
    assert figure("It gets", say(explorer, iterations=1)) == 9
    words = say(explorer, rate=10, iterations=300)
    assert "Arrived" in words
    assert figure("It gets", words) == 11


def test_13_doubling_the_gentoo_weights_lowers_the_cost():
    seen = lesson(CLASSIFICATION)
    scores = seen["X"] @ seen["w"]
    once, twice = (log_loss(seen["gentoo"], helpers.sigmoid(k * scores)) for k in [1, 2])
    assert twice < once


def test_14_the_step_worked_by_hand():
    step = lesson(ADAM)["adam_step"]
    _, velocity, squares = step(5.1, 0, 0, 4, 0.1, 1)
    assert (velocity, squares) == pytest.approx((0.4, 0.016))
    assert step(5, velocity, squares, 2, 0.1, 2) == pytest.approx((4.907, 0.56, 0.019984), rel=1e-4)


def test_14_how_long_a_step_is():
    def lengths(slopes):
        """In learning rates."""
        velocity, squares, found = 0, 0, []
        for t, slope in enumerate(slopes, 1):
            w, velocity, squares = lesson(ADAM)["adam_step"](0, velocity, squares, slope, 1, t)
            found.append(abs(w))
        return np.array(found)

    for steady in [0.001, 3, 1000]:
        assert lengths([steady] * 50) == pytest.approx(1, rel=1e-4)
    assert 2 < lengths([0.01] * 2000 + [10] * 100).max() < 7
    moves = np.diff(lesson(ADAM)["path"], axis=0)[200:300, 1]
    assert np.all((moves > 0.1 / 300) & (moves < 0.1 / 150))


def test_14_a_slant_slows_adam():
    seen, turn = lesson(ADAM), np.array([[1, -1], [1, 1]]) / 2**0.5
    run = helpers.minimise(
        lambda w: seen["cost"](turn @ w),
        lambda w: turn.T @ seen["gradient_at"](turn @ w),
        [0, 0],
        0.1,
        14_000,
        "adam",
    )
    assert seen["steps_needed"](run.history["cost"]) > 4 * seen["steps_needed"](seen["costs"])


def race(surface, method, rate):
    ground = surfaces()[surface]
    return ground.excess(walk(ground.gradient, ground.start, rate, 1000, method).T)


def settled(excess):
    return np.flatnonzero(excess >= 0.001)[-1] + 1 if len(excess) > 1000 else np.inf


def test_14_who_survives_and_who_wins():
    words = say(helpers.explore.race(iterations=1000), descent=0.001, momentum=0.001, adam=1)
    assert words.count("blown up") == 2 and "Adam at 1 met the goal" in words
    assert race("narrow valley", "adam", 10).max() < 1e6
    assert settled(race("round bowl", "descent", 0.5)) == 1
    for method in ["momentum", "adam"]:
        assert min(settled(race("round bowl", method, r)) for r in np.geomspace(1e-3, 10, 90)) > 100
    assert settled(race("banana", "momentum", 0.003)) == 205
    assert settled(race("banana", "momentum", 0.004)) == np.inf
    adams = [race("banana", "adam", rate) for rate in np.geomspace(0.1, 1, 50)]
    assert all(excess.min() < 0.001 for excess in adams)
    assert min(map(settled, adams)) > 250
    assert np.median([np.argmax(excess < 0.001) for excess in adams]) > 300


def test_14_adam_never_visits_the_pass():
    seen = lesson(ADAM)
    adam, plain = (
        helpers.minimise(seen["saddle"], seen["saddle_gradient"], [1, 1e-6], 0.03, 1000, method)
        for method in ["adam", "descent"]
    )
    assert adam.history.loc[1, "w1"] == pytest.approx(0.03, rel=0.02)
    assert np.hypot(adam.history["w0"], adam.history["w1"]).min() > 0.5
    assert np.sum(abs(plain.history["cost"] - 0.25) < 0.01) > 300 and plain.cost < 1e-6


def test_14_bursts_top_up_the_squares_and_a_falling_rate_calms_them():
    seen = lesson(ADAM)

    def long_run(rate_at):
        w, velocity, squares, rows = np.zeros(2), 0, 0, []
        for t in range(1, 10_001):
            slopes = seen["gradient_at"](w)
            velocity, squares = 0.9 * velocity + 0.1 * slopes, 0.999 * squares + 0.001 * slopes**2
            size = np.sqrt(squares / (1 - 0.999**t)) + 1e-8
            w = w - rate_at(t) * velocity / (1 - 0.9**t) / size
            rows.append((seen["cost"](w) - seen["best"].cost, squares[0]))
        return np.transpose(rows[4000:])

    excess, squares = long_run(lambda t: 0.1)
    high = excess > 0.001
    assert np.sum(np.diff(np.flatnonzero(high)) > 20) >= 3 and excess.min() < 1e-10
    assert np.diff(squares)[high[:-1]].mean() > 0 > np.diff(squares)[~high[:-1]].mean()
    assert long_run(lambda t: 0.1 * (1 - t / 10_000))[0][-500:].max() < 1e-3 * excess.max()
