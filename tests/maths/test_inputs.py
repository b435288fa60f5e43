import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from tests.reference import FIVE

X, Y = [1, 2, 4], [3, 4, 8]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (tuple(X), np.array(Y).reshape(-1, 1)),
        (np.array(X, dtype=np.uint8), np.array(Y, dtype=np.float32)),
        (pd.Series(X, index=[2, 1, 0]), pd.Series(Y, index=[2, 1, 0])),
        (pd.Series(X, dtype="Int64"), pd.DataFrame({"y": Y})),
        (pd.Series(X, dtype=object), Y),
    ],
)
def test_every_container_gives_the_same_answer(x, y):
    assert helpers.mse(x, y, 1, 0.5) == approx(5.58333, abs=5e-6)
    assert helpers.gradient(x, y, 1, 0.5) == approx((-12.33333, -4.33333), abs=5e-6)


def test_gradient_of_a_table_matches_nudges():
    random = np.random.default_rng(1)
    x, y, m = random.normal(size=(9, 3)), random.normal(size=9), random.normal(size=3)
    nudged = [helpers.mse(x, y, m + d, 2) - helpers.mse(x, y, m - d, 2) for d in np.eye(3)]
    assert helpers.gradient(x, y, m, 2)[0] == approx(np.array(nudged) / 2)


def test_inputs_are_never_changed():
    x, y, m = np.array([[1.0], [2], [4]]), np.array([3.0, 4, 8]), np.array([1.0])
    for array in (x, y, m):
        array.flags.writeable = False
    assert helpers.descend(x, y, 0.01, 5, start=(m, 0), batch_size=2).steps == 5
    assert helpers.fit(x, y).status == "converged"


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2], Y, "same length.* 2 rows.* 3"),
        ([], [], "empty"),
        ([1, "two", 3], Y, "text 'two' at position 1"),
        (["1", "2", "3"], Y, "text '1'"),
        (pd.DataFrame({"a": X, "who": list("abc")}), Y, "'who'.* text 'a'"),
        ([1, np.nan, 3], Y, "x is missing .* position 1"),
        (X, [1, 2, None], "y is missing .* position 2"),
        (np.ma.array(X, mask=[0, 1, 0]), Y, "x is missing"),
        (X, [1, np.inf, 3], "y is infinite"),
        ([1, 2, 1e200], Y, "limit of 1e\\+100"),
        (pd.Series(pd.date_range("2020", periods=3)), Y, "dates.*Convert"),
        ([[1, 2], [3], [4]], Y, "rows of x"),
        (X, [[1, 2]] * 3, "one column"),
        (5, 6, "list of numbers"),
        ([1j, 2, 3], Y, "complex"),
        ({"a": 1}, Y, "dict"),
    ],
)
def test_bad_data_is_explained(x, y, words):
    with pytest.raises((ValueError, TypeError), match=words):
        helpers.descend(x, y, 0.01, 1)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"learning_rate": 0}, "greater than 0"),
        ({"learning_rate": "0.1"}, "must be a number"),
        ({"learning_rate": np.nan}, "finite"),
        ({"iterations": 2.5}, "whole number"),
        ({"iterations": -1}, "whole number"),
        ({"iterations": True}, "must be a number"),
        ({"iterations": 10_000_001}, "10,000,000"),
        ({"iterations": 1_000_001, "batch_size": 1}, "1,000,000. Without mini-batches"),
        ({"momentum": 1}, "below 1"),
        ({"batch_size": 0}, "1 or more"),
        ({"tolerance": -1}, "0 or more"),
        ({"seed": 0.5}, "whole number"),
        ({"start": 3}, "pair"),
        ({"start": ([1, 2], 0)}, "one slope for each column"),
        ({"start": (1, 1), "intercept": False}, "b stays 0"),
    ],
)
def test_bad_settings_are_explained(setting, words):
    with pytest.raises((ValueError, TypeError), match=words):
        helpers.descend(*FIVE, **{"learning_rate": 0.01, "iterations": 1} | setting)


def test_history_limit():
    with pytest.raises(ValueError, match="50,000,000 numbers"):
        helpers.descend(np.eye(10), np.ones(10), 0.1, 5e6)


def test_a_word_among_numbers_is_the_one_named():
    with pytest.raises(TypeError, match="'absent' at position 2"):
        helpers.fit([1, 2, 3, 4], ["52", "55", "absent", "68"])


@pytest.mark.parametrize("function", [helpers.mse, helpers.gradient])
def test_a_students_diverging_loop_is_told_to_lower_the_rate(function):
    with pytest.raises(ValueError, match="lower the learning rate"):
        function([1, 2], [3, 4], -1e120, 0)


GAPPY = pd.DataFrame({"x": [1, np.nan, 3, 4, 5], "y": [2, 4, 6, np.nan, 10]})


@pytest.mark.parametrize(
    "x, y",
    [
        (GAPPY["x"].dropna(), GAPPY["y"].dropna()),
        (GAPPY[["x"]].dropna(), GAPPY["y"].dropna()),
        (GAPPY["x"].sort_values(ascending=False), GAPPY["y"]),
    ],
)
@pytest.mark.parametrize("function", [helpers.fit, helpers.least_squares, helpers.explore.descent])
def test_columns_whose_rows_no_longer_line_up_are_refused(function, x, y):
    with pytest.raises(ValueError, match="do not hold the same rows.*whole table"):
        function(x, y)


def test_the_advice_on_gaps_gives_the_right_line():
    with pytest.raises(ValueError) as refusal:
        helpers.least_squares(GAPPY["x"], GAPPY["y"])
    names = {"table": GAPPY, "x_name": "x", "y_name": "y"}
    exec(re.search(r"table = .*?\)", str(refusal.value))[0], names)
    assert helpers.least_squares(names["table"]["x"], names["table"]["y"]) == pytest.approx((2, 0))
