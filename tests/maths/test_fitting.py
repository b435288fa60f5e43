from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

import helpers
from helpers.maths.bowl import Bowl
from tests.reference import FIVE


def exact_answer(x, y):
    """Solve the normal equations in fractions, so with no rounding: [slopes..., b]."""
    rows = np.column_stack([x, np.ones(len(y)), y]).tolist()
    table = np.array([[Fraction(value) for value in row] for row in rows])
    system = table[:, :-1].T @ table
    for i in range(len(system)):
        system[i] /= system[i, i]
        for j in set(range(len(system))) - {i}:
            system[j] -= system[j, i] * system[i]
    return system[:, -1].astype(float)


def test_nist_no_intercept():
    model = helpers.fit(range(60, 71), range(130, 141), intercept=False)
    assert (model.m, model.b) == (approx(2.07438016528926, rel=1e-13), 0)


@pytest.mark.parametrize("seed", range(10))
def test_ten_digits_on_yearly_series_that_rise_together(seed):
    """As in NIST's Longley set: 16 years, 6 columns on very different scales."""
    random = np.random.default_rng(seed)
    years = np.arange(1947.0, 1963)
    trends = (years[:, None] - 1930 + random.normal(0, 0.05, (16, 5))) * [4, 2e4, 90, 70, 4e3]
    x = np.column_stack([trends, years])
    y = 700 * years + random.normal(0, 300, 16)
    model = helpers.fit(x, y)
    assert [*model.m, model.b] == approx(exact_answer(x, y), rel=1e-10)
    assert model.status == "converged"


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    features, intercept = random.integers(1, 7), bool(seed % 2)
    x = random.normal(2, 1, (50, features)) * 10 ** random.uniform(-2, 2, features)
    y = x @ random.normal(size=features) + random.normal(4, 1, 50)
    model = helpers.fit(x, y, intercept=intercept)
    reference = LinearRegression(fit_intercept=intercept).fit(x, y)
    due = approx([*reference.coef_, reference.intercept_], rel=1e-7)
    assert [*model.m, model.b] == due
    assert list(np.append(*helpers.least_squares(x, y, intercept=intercept))) == due
    assert model.cost == approx(np.mean((y - reference.predict(x)) ** 2))


@pytest.mark.parametrize(
    ("shift", "x_unit", "y_unit"), [(1e9, 1, 1), (0, 1e-9, 1e-9), (0, 1e-170, 1e-170), (0, 1e90, 1)]
)
def test_extreme_scales(shift, x_unit, y_unit):
    x = shift + x_unit * np.array([1, 2, 4, 7, 8.5])
    y = y_unit * np.array([3, 4, 8, 11, 17.0])
    model = helpers.fit(x, y)
    assert [model.m, model.b] == approx(exact_answer(x, y), rel=1e-11, abs=0)
    assert model.status == "converged"


@pytest.mark.parametrize("level", [0, 0.1, -7e8])
def test_constant_y(level):
    model = helpers.fit([1, 2, 4], [level] * 3)
    assert (model.m, model.b, model.cost, model.status) == (0, level, 0, "converged")


def test_the_answer_comes_from_steps_not_from_the_exact_solution(monkeypatch):
    monkeypatch.setattr(Bowl, "nearest_minimum", lambda self, parameters: parameters + 99)
    for result in (helpers.fit(*FIVE), helpers.descend(*FIVE, 0.08, 5000)):
        assert (result.m, result.b) == approx((2, 3))
        assert result.status != "converged"


@pytest.mark.parametrize(
    ("x", "words"),
    [
        ([0.1] * 4, "x is constant"),
        ([0.3, 0.1 + 0.2, 0.3, 0.3], "x is constant"),
        (pd.DataFrame({"a": [1, 2, 3, 5], "c": 7}), "column 'c' of x is constant"),
        (pd.DataFrame({"a": [1, 2, 3, 5], "k": [0, 1, 0, 0], "c": [2, 4, 6, 10]}), "'a', 'c' of x"),
        (np.eye(4), "Too few rows"),
    ],
)
@pytest.mark.parametrize("solve", [helpers.fit, helpers.least_squares])
def test_undetermined_lines_are_refused(solve, x, words):
    with pytest.raises(ValueError, match=words):
        solve(x, [1, 2, 4, 3])


def test_a_polynomial_of_degree_ten_is_refused():
    x = np.linspace(-9, -3, 82)
    with pytest.raises(ValueError, match="nearly dependent"):
        helpers.fit(x[:, None] ** np.arange(1, 11), np.sin(x))


def test_rows_with_gaps_are_left_out_and_counted():
    model = helpers.fit(pd.Series([1, None, 3, 4, 5], dtype="Int64"), [5, 7, 9, np.nan, 13])
    assert (model.m, model.b, model.skipped) == approx((2, 3, 2))
    assert "Left out 2 rows" in repr(model)
    with pytest.raises(ValueError, match="Every row"):
        helpers.fit([1, np.nan], [np.nan, 1])
    with pytest.raises(ValueError, match="infinite"):
        helpers.fit([1, 2, np.inf], [1, 2, 3])


def test_predict_with_one_feature():
    model = helpers.fit(pd.Series(FIVE[0], name="hours"), FIVE[1])
    assert isinstance(model.predict(10), float) and model.predict(10) == approx(23)
    for new_x in ([0, 1], [[0], [1]], pd.DataFrame({"other": [5, 5], "hours": [0, 1]})):
        assert model.predict(new_x) == approx([3, 5])


def test_predict_matches_columns_by_name():
    table = pd.DataFrame({"a": [1, 2, 3, 5], "c": [0, 1, 0, 4]})
    model = helpers.fit(table, 2 * table["a"] - 3 * table["c"] + 1)
    new = pd.DataFrame({"note": ["hi"], "c": [1], "a": [10]})
    assert model.predict(new) == approx([18])
    assert model.predict(new.iloc[0]) == model.predict([10, 1]) == approx(18)
    with pytest.raises(ValueError, match="no column 'a'"):
        model.predict(new[["c"]])
    with pytest.raises(ValueError, match="2 value"):
        model.predict([1, 2, 3])


@pytest.mark.parametrize("columns", ["area", ["area"]])
def test_one_row_of_a_table_gets_one_prediction(columns):
    table = pd.DataFrame({"town": list("abc"), "price": [5, 7, 9], "area": [1, 2, 3]})
    model = helpers.fit(table[columns], table["price"])
    assert model.predict(table.iloc[1]) == pytest.approx(7)
    assert isinstance(model.predict(table[["price", "area"]].iloc[0]), float)
    assert model.predict(table.set_index("town")["area"]) == pytest.approx([5, 7, 9])
