"""The gradient check and the split check, which students run on their own work."""

import copy

import numpy as np
import pandas as pd
import pytest

from helpers.maths.gradient_check import check_gradient
from helpers.maths.split_check import check_split

X = np.random.RandomState(0).normal(size=(12, 4))
Y = np.eye(3)[np.arange(12) % 3]


def network(seed):
    random = np.random.RandomState(seed)
    shapes = {"W": (4, 5), "b": (5,), "V": (5, 3), "c": (3,)}
    return {name: random.normal(size=shape) for name, shape in shapes.items()}


def forward(w):
    hidden = np.tanh(X @ w["W"] + w["b"])
    odds = np.exp(hidden @ w["V"] + w["c"])
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def cost(w):
    return -np.sum(Y * np.log(forward(w)[1])) / len(X)


def gradient(w):
    hidden, p = forward(w)
    d_scores = (p - Y) / len(X)
    d_lines = d_scores @ w["V"].T * (1 - hidden**2)
    return {"W": X.T @ d_lines, "b": d_lines.sum(0), "V": hidden.T @ d_scores, "c": d_scores.sum(0)}


@pytest.mark.parametrize("seed", range(10))
def test_a_right_gradient_passes_and_one_slope_that_is_one_per_cent_out_is_found(seed):
    w = network(seed)
    before, slopes = copy.deepcopy(w), gradient(w)
    assert check_gradient(cost, gradient, w)
    slopes["V"][3, 1] *= 1.01
    verdict = check_gradient(cost, slopes, w)
    assert not verdict
    assert "['V']: wrong, in 1 of 15 slopes. At [3, 1]" in verdict.text
    assert verdict.text.count(": right") == 3
    np.testing.assert_equal(w, before)


@pytest.mark.parametrize(
    ("any_cost", "slopes", "at"),
    [
        (lambda w: w**3, lambda w: 3 * w**2, 2),
        (lambda w: w[0] * w[1] ** 2, lambda w: (w[1] ** 2, 2 * w[0] * w[1]), [2, 3]),
        (lambda w: np.sum(w**2), lambda w: 2 * w, np.arange(1, 7).reshape(2, 3)),
        (lambda w: np.sum(w**2), lambda w: 2 * w, np.float32([0.1, 0.2])),
        (lambda w: np.sum(w[0]) * w[1], lambda w: (w[1] + 0 * w[0], w[0].sum()), (np.ones(3), 2)),
        (lambda w: w["a"][0] @ w["a"][1], lambda w: {"a": w["a"][::-1]}, {"a": [X[0], X[1]]}),
        (lambda w: (3e5 - 2e3 * w) ** 2, lambda w: -4e3 * (3e5 - 2e3 * w), 0.5),
        (lambda w: np.sin(3e4 * w), lambda w: 3e4 * np.cos(3e4 * w), 1e-5),
        (lambda w: 1e-12 * w**2, lambda w: 2e-12 * w, 1.5),
        (lambda w: max(w, 0), lambda w: 1, 1e-6),
    ],
)
def test_any_arrangement_and_size_of_parameters_can_be_checked(any_cost, slopes, at):
    assert check_gradient(any_cost, slopes, at)
    assert not check_gradient(lambda w: 1.01 * any_cost(w), slopes, at)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda slopes: slopes | {"b": -slopes["b"]}, "The sign is wrong"),
        (lambda slopes: slopes | {"W": 12 * slopes["W"]}, "12 times what it should be"),
        (lambda slopes: slopes | {"W": slopes["W"].T}, "shape (4, 5), but its slopes have (5, 4)"),
        (lambda slopes: slopes | {"c": slopes["c"] * np.nan}, "yours is nan"),
        (lambda slopes: list(slopes.values()), "a dict with the keys"),
        (lambda slopes: None, "Is a return missing?"),
    ],
)
def test_a_wrong_gradient_is_explained(spoil, words):
    verdict = check_gradient(cost, lambda w: spoil(gradient(w)), network(0))
    assert not verdict and words in repr(verdict)


def test_a_check_that_proves_nothing_does_not_pass():
    zeros = {name: 0 * array for name, array in network(0).items()}
    assert "cannot be checked" in check_gradient(cost, gradient, zeros).heading
    w = network(0)
    assert "Does your cost use" in check_gradient(lambda _: cost(w), gradient, w).text


def test_functions_that_change_their_argument_spoil_nothing():
    def doubling(w):
        w *= 2
        return w

    assert check_gradient(lambda w: np.sum(doubling(w) ** 2) / 4, doubling, [1.0, 2.0])


def test_a_large_array_is_sampled_and_the_verdict_says_so():
    verdict = check_gradient(lambda w: w @ w, lambda w: 2 * w, np.linspace(1, 2, 6000))
    assert verdict and "5,000 slopes, chosen at random from 6,000" in verdict.text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: check_gradient(3.0, abs, 1), "cost comes first"),
        (lambda: check_gradient(abs, 1, abs), "parameters come last"),
        (lambda: check_gradient(abs, abs, []), "no array may be empty"),
        (lambda: check_gradient(abs, abs, [1, 2]), r"one number, but .* shape \(2,\)"),
        (lambda: check_gradient(lambda w: np.inf, abs, 1), "cost is inf"),
        (
            lambda: check_gradient(lambda w: np.random.default_rng().random(), abs, 1),
            "random batch",
        ),
        (lambda: check_split(X), "two parts"),
        (lambda: check_split(X, ...), "part 2 must be an array"),
        (lambda: check_split(X, test=X[:0]), "test is empty"),
        (lambda: check_split(X, X[:, :2]), "4 columns, but part 2 has 2"),
        (lambda: check_split([[1, 2], [3]], [[1], [2]]), "all of one length"),
    ],
)
def test_a_wrong_call_is_explained(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_shared_rows_are_counted_and_placed():
    assert check_split(X[:6], X[6:9], X[9:])
    verdict = check_split(training=X[:7], held_out=X[5:9], test=X[8:])
    assert not verdict and verdict.shared == 3
    assert "held_out shares 2 rows with training" in verdict.text
    assert "its row 0 is row 3 of held_out" in verdict.text


TABLE = pd.DataFrame({"kind": ["a", "b", None], "size": [1, np.nan, 3]})


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (TABLE, TABLE[["size", "kind"]][1:], 2),
        (TABLE[:1], TABLE[1:], 0),
        (TABLE, TABLE.to_numpy()[:1], 1),
        (np.array([[0, 1], [2, 3]]), [[-0.0, 1.0], [3, 2]], 1),
        (X.reshape(12, 2, 2), X[:5], 5),
        (["ann", "bo", "bo"], ["cy", "ann"], 1),
        (range(5), pd.Series([4, 4, 5]), 2),
    ],
)
def test_rows_are_compared_by_their_values(first, second, shared):
    assert check_split(first, second).shared == shared
