"""What lessons 12 to 14 say in words, and that their printed figures survive other rounding."""

import contextlib
import io
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import helpers
from helpers.explore.explorers import race as race_explorer
from helpers.explore.parts.surfaces import surfaces
from helpers.maths.walk import walk
from tests import lessons
from tests.explore import looking
from tests.explore.test_beyond_the_line import figure, say

HELD_OUT, CLASSIFICATION, ADAM = "12_held_out_data", "13_classification", "14_adam"


@cache
def lesson(name):
    """The lesson's variables, with no figure drawn."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(helpers, "show", lambda alt: plt.close("all"))
        return lessons.run(name)[0]


@pytest.mark.parametrize("name", [HELD_OUT, CLASSIFICATION, ADAM])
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
            exec(cell.source, variables)
        assert printed.getvalue() == "".join(output.get("text", "") for output in cell.outputs)


def wave_costs(seed, degree):
    """Training, held-out and test costs after a million steps, from the factor of lesson 04."""
    random = np.random.RandomState(seed)
    x = random.uniform(-1, 1, 45)
    y = np.sin(3 * x) + random.normal(0, 0.25, 45)
    powers = x[:, None] ** np.arange(1, degree + 1)
    X = np.c_[(powers - powers[:15].mean(axis=0)) / powers[:15].std(axis=0), np.ones(45)]
    left, sizes, right = np.linalg.svd(X[:15], full_matrices=False)
    reached = 1 - (1 - 0.05 * 2 * sizes**2 / 15) ** 1_000_000
    w = right.T @ (reached * (left.T @ y[:15]) / sizes)
    return np.mean((X @ w - y).reshape(3, 15) ** 2, axis=1)


def test_12_the_best_degree_and_the_worst():
    seen = lesson(HELD_OUT)
    held = {degree: wave_costs(0, degree)[1] for degree in range(1, 13)}
    for degree in seen["weights"]:
        assert seen["cost_on"](seen["held_x"], seen["held_y"], degree) == pytest.approx(
            held[degree]
        )
    assert (min(held, key=held.get), max(held, key=held.get)) == (3, 12)
    assert 200 < held[12] / held[1] < 1000


def test_12_the_two_cures():
    seen = lesson(HELD_OUT)
    explorer = helpers.explore.overfitting(*(seen[n] for n in ["x", "y", "held_x", "held_y"]))
    assert "down to 0.07 near step 140" in say(explorer, degree=12)
    penalties = np.array(explorer.controls["penalty"].notches)
    words = [say(explorer, penalty=penalty) for penalty in penalties]
    training, held = (
        np.array([figure(f"{kind} cost", each) for each in words])
        for kind in ["training", "held-out"]
    )
    assert np.all(np.diff(training) >= 0)
    assert (penalties[held.argmin()], held.min()) == pytest.approx((0.045, 0.06), rel=0.02)
    assert np.sum(held < 0.065) >= 5  # the challenge can be met by dragging
    assert held[-1] > 3 * held.min()


def test_12_much_depends_on_the_seed():
    costs = np.array([[wave_costs(seed, d) for d in [1, 2, 3, 5, 8, 12]] for seed in range(60)])
    best = costs[:, :, 1].argmin(axis=1)
    _, held, test = costs[range(60), best].T
    assert len(set(best)) >= 3
    assert 0.25 < np.mean(test > held) < 0.75
    assert 0.1 < np.mean(costs[:, -1, 1] < 2 * held) < 0.5


@pytest.mark.parametrize(("degree", "miss"), [(1, 7.80), (2, 8.11), (3, 10.78), (5, 191.41)])
def test_12_a_student_left_out(degree, miss):
    seen = lesson(HELD_OUT)
    powers = ((seen["maths"][:, None] - 70) / 20) ** np.arange(1, degree + 1)
    theirs = seen["cs"] - cross_val_predict(
        LinearRegression(), powers, seen["cs"], cv=LeaveOneOut()
    )
    assert [seen["miss_when_left_out"](i, degree) for i in range(10)] == pytest.approx(theirs)
    assert np.mean(theirs**2) ** 0.5 == pytest.approx(miss, abs=0.005)


def test_13_the_lowest_cost_does_not_get_the_fewest_wrong():
    seen = lesson(CLASSIFICATION)
    explorer = helpers.explore.classifier(seen["bill"], seen["y"], learning_rate=0.3)
    assert figure("It gets", looking.words(explorer)) == 9
    assert figure("It gets", say(explorer, iterations=1)) == 9
    words = say(explorer, rate=10, iterations=300)
    assert "Arrived" in words
    assert (
        figure("It gets", words)
        == np.sum(seen["theirs"].predict(seen["x"][:, None]) != seen["y"])
        == 11
    )


def test_13_the_solution_can_stand_in_for_the_nudged_gradient():
    seen, written = lesson(CLASSIFICATION), {"np": np}
    exec(helpers.solution("logistic_gradient").code, written)

    def gradient(w):
        return written["my_logistic_gradient"](seen["x"], seen["y"], *w)

    assert gradient([-10, 0]) == pytest.approx(
        seen["by_nudging"](seen["cost"], seen["backward"]), abs=1e-4
    )
    run = helpers.minimise(seen["cost"], gradient, [0, 0], 1, 100)
    assert run.w == pytest.approx([4.203889, -1.758826], abs=1e-6)


def test_13_doubling_the_gentoo_weights_lowers_the_cost():
    seen = lesson(CLASSIFICATION)
    for w in seen["run"].history.loc[[30, 300, 3000], :"w2"].to_numpy():
        assert seen["gentoo_cost"](2 * w) < seen["gentoo_cost"](w)


def test_14_a_slant_slows_adam():
    seen, turn = lesson(ADAM), np.array([[1, -1], [1, 1]]) / 2**0.5
    run = helpers.minimise(
        lambda w: seen["cost"](turn @ w),
        lambda w: turn.T @ seen["gradient"](turn @ w),
        [0, 0],
        0.1,
        14_000,
        "adam",
    )
    assert seen["steps_needed"](run) > 4 * seen["steps_needed"](seen["adam"])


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
            slopes = seen["gradient"](w)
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
