"""Stubs, errors, and functions that take no notice of their data."""

import functools

import numpy as np
import pytest

import helpers
from tests.exercises.answers.tapes import single
from tests.exercises.student import checked, run_cell, written

pytestmark = pytest.mark.usefixtures("no_search")


@pytest.mark.parametrize(
    "body",
    [
        "return ..., ...",
        "dm = ...; db = ...; return [dm, db]",
        "errors = ...; dm = errors.mean(); return ...",
        "errors = ...; dm = np.mean(x * errors); return ...",
        "dm, db = ...; return ...",
        "for i in range(...): pass\nreturn ...",
        "dm = np.sqrt(...); return ...",
        "dm = math.sqrt(...); return ...",
    ],
)
def test_a_partly_filled_stub_is_untried(body):
    feedback = checked("gradient", body)
    assert feedback.mistake == "not_attempted"
    assert 'helpers.hint("gradient")' in feedback.message


def decorated(function):
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def under_another_name(x, y, m, b):
    return ...


@pytest.mark.parametrize(
    "stub",
    [
        lambda x, y, m, b: ...,
        under_another_name,
        decorated(written("mse", "return ...")),
        decorated(lambda x, y, m, b: ...),
        functools.partial(written("mse", "return ...")),
    ],
)
def test_a_stub_in_disguise_is_not_blamed_on_another_function(stub):
    feedback = helpers.check("mse", stub)
    assert feedback.mistake == "not_attempted"
    assert feedback.advice.startswith("Replace each ...")


@pytest.mark.parametrize("stub", ["return ...", "dm = ...; db = ...; return dm, db"])
@pytest.mark.parametrize(
    "body",
    [
        "dm, db = my_gradient(x, y, m, b); return m - learning_rate * dm, b - learning_rate * db",
        "return my_gradient(x, y, m, b)",
        "try: return 2.0 * my_gradient(x, y, m, b)\nexcept TypeError: return m, b",
    ],
)
def test_an_earlier_stub_is_pointed_out(body, stub):
    feedback = checked("step", body, my_gradient=written("gradient", stub))
    assert feedback.mistake == "not_attempted"
    assert "calls my_gradient" in feedback.advice


def test_dots_as_an_index_are_not_a_stub():
    assert checked("mse", "return np.mean((y[...] - m * x[..., :] - b) ** 2)").passed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return np.mean((y - m * x - b) ^ 2)", "^ is not a power"),
        ("return sum((q - m * p - b) ^ 2 for p, q in zip(x, y))", "^ is not a power"),
        ("return m ^ 2", "^ is not a power"),
        ("return np.mean(erors)", "Check its spelling"),
        ("return m(x + b)", "A product needs its *"),
        ("return x(0)", "square brackets"),
        ("return x[len(x)]", "Positions count from 0"),
        ("return [y[i] for i in x]", "must be a whole number"),
        ("return range(m)", "must be a whole number"),
        ("return math.sqrt(x)", "those in np take arrays"),
        ("return 1 if x > 0 else 0", "a single True or False"),
        ("return x - np.ones(50)", "different shapes"),
        ("return np.zeros(n, 2)", "A shape is one argument"),
        ("return x.values", "NumPy array"),
        ("return 2 * print(x)", "with no return"),
        ("dm, db = x", "number of names"),
        ("return 10.0 ** 400", "outgrew"),
        ("return my_mse(x, y, m, b)", "calls itself"),
        ("return helpers.mse(x)", "wrong number of arguments"),
        ("return math.isclose(m, b, 0.1)", "rel_tol"),
        ("theta = np.array([0, 0]); theta -= 0.5", "starts from 0.0"),
        ("import sys; sys.exit()", "ends the whole program"),
        ("return float(input('m? '))", "no answer during a check"),
    ],
)
def test_an_error_shows_the_students_line_and_its_usual_cause(line, cause):
    feedback = checked("mse", f"n = len(x)\n{line}")
    assert feedback.mistake == "raised"
    assert f"It happened in my_mse, at: {line}" in feedback.advice
    assert cause in feedback.advice


def test_an_error_inside_a_library_shows_the_line_that_called_it():
    line = "return pd.Series(x)['area']"
    assert f"at: {line}" in checked("mse", line).advice


def test_an_error_in_an_earlier_exercise_is_placed_there():
    my_gradient = written("gradient", "return x ^ 2")
    feedback = checked("step", "return my_gradient(x, y, m, b)", my_gradient=my_gradient)
    assert "in my_gradient, at: return x ^ 2" in feedback.advice


@pytest.mark.parametrize("function", [lambda x, y: 0, lambda x, y, m, b, n: 0])
def test_the_wrong_number_of_parameters_is_explained(function):
    feedback = helpers.check("mse", function)
    assert feedback.mistake == "raised"
    assert "def my_mse(x, y, m, b):" in feedback.advice


def test_an_extra_parameter_with_a_default_is_fine():
    assert helpers.check("mse", lambda x, y, m, b, p=2: np.mean((y - m * x - b) ** p)).passed


def test_a_test_that_returns_only_when_true_lacks_a_return():
    feedback = checked("always_falls", "if all(np.diff(costs) < 0): return True")
    assert feedback.mistake == "no_return"


def test_a_loop_that_returns_only_when_it_settles_is_told_so():
    test = written("can_stop", "return math.isclose(previous, cost, rel_tol=tolerance)")
    body = "for i in range(iterations):\n    if my_can_stop(i, 9, tolerance):\n        return 0, 0"
    feedback = checked("settle", body, my_can_stop=test)
    assert "Each return is under a loop or a test" in feedback.advice
    assert feedback.lines == ("return 0, 0",)


def test_a_changed_argument_does_not_hide_a_slip():
    body = "y -= m * x + b\nreturn np.sum(y**2)"
    assert checked("mse", body).mistakes == ("changes_input", "sum_not_mean")


def test_two_arrays_of_the_wrong_length_are_not_told_to_be_two_arrays():
    assert "should return" not in checked("complete_rows", "return x, y").advice


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("mse", "return np.mean((Y - m * A - b) ** 2)"),
        ("mse", "return sum((Y[i] - m * A[i] - b) ** 2 for i in range(len(x))) / len(x)"),
        ("step", "return m, b"),
        ("vector_gradient", "return 2 * np.c_[A, A**2].T @ Y"),
        ("add_ones", "return np.ones(len(features))"),
        ("always_falls", "return all(np.diff(A) < 0)"),
        ("has_settled", "return False"),
    ],
)
def test_a_result_that_does_not_follow_the_data_is_named(name, body):
    assert checked(name, body, A=np.arange(20.0), Y=np.ones(20)).mistake == "ignores_arguments"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("mse", "return np.mean((m * x + b) ** 2)"),
        ("mse", "return np.sum(x - x) / np.sum(y - y)"),
        ("vector_gradient", "return X.T @ X @ w"),
        ("update", "return W"),
    ],
)
def test_a_result_that_follows_some_of_the_data_or_is_nan_is_not_called_fixed(name, body):
    feedback = checked(name, body)
    assert not feedback.passed
    assert set(feedback.mistakes) <= {"unused_argument"}


def test_a_list_kept_between_calls_is_shown_as_it_was_returned():
    source = """
        rates = []
        def my_falling_rates(first_rate, passes, steps_per_pass):
            rates.append(first_rate)
            return rates
    """
    feedback = helpers.check("falling_rates", run_cell(source, {})["my_falling_rates"])
    assert "returned: [0.6]\n" in feedback.evidence


@pytest.mark.parametrize(
    ("body", "mistake", "words"),
    [
        (single("..."), "not_attempted", "Replace each ..."),
        (single("tf.reduce_mean(...)"), "not_attempted", "Replace each ..."),
        (single("tf.reduce_mean(r**2)", r="y - m * x"), "no_return", "inside the with block"),
        (single("tf.reduce_mean(r ^ 2)"), "raised", "^ is not a power"),
        (single("np.mean(r**2)"), "raised", "tf.reduce_mean"),
        (single("tf.reduce_mean(r**2)", r="tf.constant(y) - m * x"), "raised", "float64"),
    ],
)
def test_trouble_with_a_tape_is_explained(body, mistake, words, tensorflow):
    feedback = checked("tape_gradient", body, tf=tensorflow)
    assert feedback.mistake == mistake, feedback
    assert words in feedback.advice
