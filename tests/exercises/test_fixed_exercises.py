"""The four exercises at the heart of the course: mse, gradient, step and descent."""

import numpy as np
import pytest

from helpers.exercises.catalogue import find
from tests.exercises.answers import ANSWERS
from tests.exercises.student import checked, written
from tests.reference import FIVE, plain_loop

pytestmark = pytest.mark.usefixtures("no_search")
PARAMETERS = {
    "mse": ["x", "y", "m", "b"],
    "gradient": ["x", "y", "m", "b"],
    "step": ["x", "y", "m", "b", "learning_rate"],
    "descent": ["x", "y", "learning_rate", "iterations"],
}
IN_BOTH = [
    "sum_not_mean",
    "divided_twice",
    "half_mse",
    "broadcast",
    "missing_intercept",
    "last_row_only",
]
IN_MSE = [*IN_BOTH, "not_squared", "absolute_error", "root_taken", "squared_after_mean"]
IN_GRADIENT = [*IN_BOTH, "sign_flipped", "missing_x", "slope_for_x", "product_of_means", "swapped"]
IN_STEP = [*IN_GRADIENT, "not_simultaneous", "one_gradient_for_both", "missing_rate"]
IN_DESCENT = [*IN_STEP, "stale_gradient", "returns_in_loop", "off_by_one", "integer_parameters"]
PROMISED = {"mse": IN_MSE, "gradient": IN_GRADIENT, "step": IN_STEP, "descent": IN_DESCENT}

X, Y = np.array([1.0, 2, 4]), np.array([3.0, 4, 8])


def mistaken(name, mistake):
    return ANSWERS[name].mistaken[mistake][0]


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters(name):
    assert find(name).parameters == PARAMETERS[name]


@pytest.mark.parametrize("name", PROMISED)
def test_every_promised_mistake_has_an_answer_that_makes_it(name):
    assert set(PROMISED[name]) <= set(ANSWERS[name].mistaken)


def test_the_worked_case():
    assert find("mse").solution(X, Y, 1, 0.5) == pytest.approx(5.58333, abs=1e-5)
    assert find("gradient").solution(X, Y, 1, 0.5) == pytest.approx((-12.33333, -4.33333), abs=1e-5)
    assert find("step").solution(X, Y, 0, 0, 0.05) == pytest.approx((1.43333, 0.5), abs=1e-5)
    in_turn = written("step", mistaken("step", "not_simultaneous"))
    assert in_turn(X, Y, 0, 0, 0.05) == pytest.approx((1.43333, 0.16556), abs=1e-5)


def test_the_descent_is_the_textbook_loop():
    x, y = np.array(FIVE, dtype=float)
    expected = plain_loop(x, y, 0.08, 20)[-1, :2]
    assert find("descent").solution(x, y, 0.08, 20) == pytest.approx(expected)


def test_the_function_gets_flat_arrays_of_its_own():
    seen = []
    checked("mse", "seen.extend([x, y]); return helpers.mse(x, y, m, b)", seen=seen)
    assert {(array.dtype.name, array.ndim) for array in seen} == {("float64", 1), ("int64", 1)}
    assert len({id(array) for array in seen}) == len(seen)


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ("x += 1; errors = ...; return errors**2", "not_attempted"),
        ("if len(x) > 3: return 1 / 0\nreturn ...", "not_attempted"),
        ("x += 1\nif len(x) > 3: return 1 / 0", "raised"),
        ("x += 1", "no_return"),
        ("y -= m * x + b; return np.sum(y**2)", "changes_input"),
        ("x += 1; return 7", "changes_input"),
    ],
)
def test_the_most_basic_fault_is_named_first(body, first):
    assert checked("mse", body).mistake == first


def test_the_failing_case_is_one_that_fails():
    # Dividing by 3 is right for the first case, which has three points.
    feedback = checked("mse", "return np.sum((y - m * x - b) ** 2) / 3")
    x, y = np.array([2.5, -1, 0.5, 4, 2.5]), np.array([31, -12, 7.5, 58, 24])
    total = np.sum((y + 1.5 * x - 4) ** 2)
    assert feedback.evidence.splitlines() == [
        "given:    x = [2.5, -1, 0.5, 4, 2.5], y = [31, -12, 7.5, 58, 24], m = -1.5, b = 4",
        f"returned: {total / 3:.7g}",
        f"expected: {total / 5:.7g}",
    ]


@pytest.mark.parametrize(
    ("name", "mistake", "words"),
    [
        ("mse", "sum_not_mean", ["3 times too large", "len(x) is 3"]),
        ("mse", "half_mse", ["convention", "plain MSE"]),
        ("gradient", "half_mse", ["a 2", "convention", "plain MSE"]),
        ("step", "half_mse", ["lost its 2", "learning rate halved", "convention"]),
        ("descent", "half_mse", ["lost its 2", "learning rate halved", "convention"]),
        ("step", "sign_flipped", ["adds the gradient", "residuals"]),
    ],
)
def test_the_advice_covers_each_cause(name, mistake, words):
    advice = checked(name, mistaken(name, mistake)).advice
    assert [phrase for phrase in words if phrase not in advice] == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            "return helpers.gradient(x, y, m, b)[0], y.sum()",
            "Your dm is right in every case. Your db is not.",
        ),
        ("return y.sum(), helpers.gradient(x, y, m, b)[1]", "Your db is right"),
        ("return helpers.gradient(x, y, m, b)[0]", "a single value"),
        ("return x * y, y", "2 parts (3 values, 3 values)"),
        ("return list(x) * 1000", "3,000 values"),
        ("return x * y, y.mean()", "2 parts (3 values, a single value)"),
        ("return np.nan, np.inf", "nan (not a number)"),
        ("return {'dm': x[0], 'db': y[0]}", "returned a dict"),
        ("return f'{x[0]}, {y[0]}'", "returned text"),
    ],
)
def test_what_can_be_seen_of_an_unknown_mistake_is_said(body, words):
    feedback = checked("gradient", body)
    assert set(feedback.mistakes) <= {"unused_argument"}
    assert words in feedback.advice
