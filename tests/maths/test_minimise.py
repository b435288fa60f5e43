"""`minimise`, against Keras, worked figures and a beginner's slips."""

import math

import numpy as np
import pytest

import helpers
from tests.reference import FIVE, SCORES

METHODS = ["descent", "momentum", "adam"]


def line_problem(x, y):
    X, y = np.column_stack([x, np.ones(len(x))]), np.array(y)
    return lambda w: np.mean((y - X @ w) ** 2), lambda w: -2 * X.T @ (y - X @ w) / len(y)


def banana(w):
    return (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2


def banana_gradient(w):
    return -2 * (1 - w[0]) - 400 * w[0] * (w[1] - w[0] ** 2), 200 * (w[1] - w[0] ** 2)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_takes_the_steps_of_keras(method, tensorflow):
    rate, optimizers = 2.0**-10, tensorflow.keras.optimizers  # exact in Keras's float32
    optimizer = {
        "descent": optimizers.SGD(rate),
        "momentum": optimizers.SGD(rate, momentum=0.9),
        "adam": optimizers.Adam(rate, epsilon=1e-8),
    }[method]
    w, path = tensorflow.Variable([-1.2, 1.0], dtype="float64"), []
    for _ in range(60):
        with tensorflow.GradientTape() as tape:
            cost = banana(w)
        optimizer.apply_gradients([(tape.gradient(cost, w), w)])
        path.append(w.numpy())
    run = helpers.minimise(banana, banana_gradient, [-1.2, 1], rate, 60, method)
    np.testing.assert_allclose(run.history[["w0", "w1"]][1:], path, atol=2e-6)


def test_adam_on_the_five_points():
    history = helpers.minimise(*line_problem(*FIVE), [0, 0], 0.1, 3, "adam").history
    assert list(history.columns) == ["w0", "w1", "cost"]
    assert history.loc[0].tolist() == [0, 0, 89]
    assert history.loc[1, :"w1"].tolist() == pytest.approx([0.1, 0.1])
    assert history.loc[3, :"w1"].tolist() == pytest.approx([0.299451, 0.299461], abs=1e-6)


@pytest.mark.parametrize(
    ("method", "rate", "steps"),
    [("descent", 0.002, 3232), ("momentum", 0.003, 205), ("adam", 0.1, 715)],
)
def test_steps_along_rosenbrocks_valley(method, rate, steps):
    run = helpers.minimise(banana, banana_gradient, [-1.2, 1], rate, steps + 5, method)
    assert (run.history["cost"] < 1e-3).idxmax() == steps
    assert (run.status, run.steps, run.cost) == ("finished", steps + 5, banana(run.w))


def test_adam_on_the_raw_test_scores():
    cost, gradient = line_problem(*SCORES)
    costs = helpers.minimise(cost, gradient, [0, 0], 0.1, 2000, "adam").history["cost"]
    assert (costs - cost(np.polyfit(*SCORES, 1)) < 1e-4).idxmax() == 1968


@pytest.mark.parametrize("steps", [30, 100, 3000])
@pytest.mark.parametrize(("method", "limit"), [("descent", 0.0845241), ("momentum", 0.1605958)])
def test_the_status_follows_the_limit(method, limit, steps):
    for share in [0.01, 0.5, 0.9, 0.99, 1.01, 1.1, 3, 1000]:
        run = helpers.minimise(*line_problem(*FIVE), [0, 0], share * limit, steps, method)
        assert run.status == ("diverged" if share > 1 else "finished"), share
        assert np.isfinite(run.history).all(axis=None)


@pytest.mark.parametrize(
    ("cost", "gradient", "start"),
    [
        (lambda w: math.exp(w * w), lambda w: 2 * w * math.exp(w * w), 2),
        (lambda w: w - np.log(w), lambda w: 1 - 1 / w, 3),
        (lambda w: -(w**2), lambda w: -2 * w, 1),
        (lambda w: helpers.mse(*FIVE, *w), lambda w: helpers.gradient(*FIVE, *w), [0, 0]),
    ],
)
def test_a_run_that_blows_up_stops_and_says_so(cost, gradient, start):
    run = helpers.minimise(cost, gradient, start, 5, 1000)
    assert run.status == "diverged"
    assert f"At step {run.steps + 1} the cost could no longer be computed" in repr(run)


@pytest.mark.parametrize("offset", [0, -50, 1e6])
def test_jitter_beside_the_minimum_is_not_divergence(offset):
    cost, gradient = line_problem(*FIVE)
    for steps in range(0, 200, 7):
        run = helpers.minimise(
            lambda w: cost(w) + offset, gradient, [2, 3.000001], 0.1, steps, "adam"
        )
        assert run.status == "finished"
        assert ("ended higher" in repr(run)) == (run.cost > run.history["cost"][0])


@pytest.mark.parametrize("start", [4, [4], [[4, 4], [4, 4]]])
def test_w_keeps_the_shape_of_the_start(start):
    run = helpers.minimise(lambda w: np.sum(w**2), lambda w: 2 * w, start, 0.25, 2)
    np.testing.assert_array_equal(run.w, np.ones(np.shape(start)), strict=True)


def test_functions_that_change_w_do_not_change_the_run():
    def gradient(w):
        w *= 2
        return w

    start = np.array([4.0, 8.0])
    run = helpers.minimise(lambda w: w @ w, gradient, start, 0.25, 2)
    assert run.history["w1"].tolist() == [8, 4, 2]
    assert start.tolist() == [4, 8]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cost": 89.0}, "no brackets"),
        ({"cost": lambda w: w**2}, "one number, but it returned 2"),
        ({"cost": lambda w: None}, "End it with return"),
        ({"cost": lambda w: np.log(w[0])}, "At the start, the cost is"),
        ({"cost": lambda w: "low"}, "the text 'low'"),
        ({"gradient": lambda w: 1.0}, "a row of 2 numbers. It returned 1 number"),
        ({"gradient": lambda w: w[:, None]}, r"a table of shape \(2, 1\)"),
        ({"gradient": lambda w: 1 / w}, "At the start, the gradient is"),
        ({"gradient": lambda w: ...}, "End it with return"),
        ({"start": []}, "for each parameter"),
        ({"start": [0, math.nan]}, "for each parameter"),
        ({"learning_rate": -1}, "greater than 0"),
        ({"iterations": 2.5}, "whole number"),
        ({"iterations": 10**9}, "limited to 1,000,000"),
        ({"start": np.zeros(9999), "iterations": 5001}, "limited to 4,999, as a history"),
        ({"method": "sgd"}, '"momentum" or "adam"'),
    ],
)
def test_bad_input_gets_a_sentence(change, message):
    good = {"cost": lambda w: w @ w, "gradient": lambda w: 2 * w, "start": [0, 1]}
    with pytest.raises((ValueError, TypeError), match=message):
        helpers.minimise(**good | {"learning_rate": 0.1, "iterations": 5} | change)


@pytest.mark.parametrize("method, limit", [("descent", 20), ("momentum", 38)])
def test_a_cost_that_is_running_away_has_diverged_even_below_its_start(method, limit):
    """At rate 0.1, a run is stable just when its steepest curvature is under `limit`."""
    for steepest, status in [(limit * 1.0001, "diverged"), (limit * 0.9999, "finished")]:
        curvatures = np.array([1, steepest])
        cost, gradient = (lambda w, c=curvatures: c @ w**2 / 2), curvatures.__mul__
        run = helpers.minimise(cost, gradient, [100, 0.001], 0.1, 500, method)
        assert run.cost < run.history["cost"][0]
        assert run.status == status
