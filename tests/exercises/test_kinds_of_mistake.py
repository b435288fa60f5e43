"""Each kind of mistake gets its message in every exercise where it can occur."""

import math
import re
from functools import partial

import numpy as np
import pytest

import helpers
from helpers.checker.run import trial
from helpers.checker.run.calling import attempt
from helpers.exercises.catalogue import find
from tests.exercises.student import checked, run_cell, written

DESCENTS = ["step", "descent", "settle", "one_pass"]
GRADIENTS = ["gradient", *DESCENTS]
COSTS = ["mse", "mae", "average_miss", "typical_miss", "cost_of_w"]
WHOLE_RESULTS = ["update", "mse", "top_speed", "softmax", "intercept_gradient"]


def spoilt(name, *changes, **notebook):
    """The feedback on an exercise's solution with each (pattern, replacement) made in it."""
    code = helpers.solution(name).code
    for pattern, replacement in changes:
        code, count = re.subn(pattern, replacement, code)
        assert count, pattern
    namespace = run_cell(code, {"np": np, "math": math, "helpers": helpers, **notebook})
    return helpers.check(name, namespace[f"my_{name}"])


SUM = (r"-2 \* np.mean", "-2 * np.sum")
NO_TWO = (r"-2 \* ", "-")
REVERSED = (r"residuals = (y\w*) - (.+)", r"residuals = \2 - \1")
UPHILL = ("- learning_rate", "+ learning_rate")
COLUMN = (r"residuals = (y\w*)", r"residuals = \1[:, None]")
SLIPS = [
    (GRADIENTS, [SUM, NO_TWO], {"sum_not_mean", "half_mse"}, "never divide"),
    (["gradient", "descent"], [SUM, REVERSED], {"sum_not_mean", "sign_flipped"}, "residual"),
    (GRADIENTS, [(r"mean\(residuals\)", "sum(residuals)")], {"sum_not_mean"}, "b only"),
    (DESCENTS, [("b - learning", "m - learning")], {"wrong_start"}, "For b only"),
    (["unscale"], [("b_z - m", "b_z + m")], {"sign_flipped"}, "Your b moves"),
    (DESCENTS, [UPHILL], {"sign_flipped"}, "Your step goes uphill"),
    (["settle", "one_pass", *COSTS, "vector_gradient"], [COLUMN], {"broadcast"}, "column"),
    (GRADIENTS, [(r"-2 \* np.mean\((.+)\)", r"-2 * (\1)[-1]")], {"last_row_only"}, "last point"),
    (["gradient", "step"], [(r"np.mean", "")], {"no_mean"}, "for each point"),
    (["step"], [("return .*", "return dm, db")], {"gradient_returned"}, "slopes themselves"),
    (["step"], [(r"[mb] - learning", "0 - learning")], {"step_only"}, "as if from 0"),
    (["vector_gradient"], [("X.T @", "X.T *")], {"times_for_matrix_product"}, "@"),
    (["vector_gradient"], [("(X.T @ residuals)", r"np.sum(\1)")], {"weights_combined"}, "@"),
    (["one_pass"], [(r"first : first \+", ":")], {"same_batch"}, "first batch"),
    (["one_pass"], [(r"y\[.*", "y")], {"raised"}, "Is y sliced"),
    (["momentum_step"], [(r"beta \* velocity \+ ", "")], {"velocity_forgotten"}, "only"),
    (["momentum_step"], [(r"\+ gradient", "+ (1 - beta) * gradient")], {"other_convention"}, ""),
    (["momentum_step"], [(r"\* velocity,", "* (beta * velocity + gradient),")], {"look_ahead"}, ""),
    (["mse", "cost_of_w", "typical_miss"], [(r"\*\*2", "* 2")], {"doubled"}, "doubled"),
    ([*GRADIENTS, *COSTS], [("np.mean", "1 / n * np.sum")], {"raised"}, "len(...)"),
    (["predict", "mse", "gradient", "step", "descent"], [(r"m \* x", "mx")], {"raised"}, "a *"),
    (["descent", "settle", "climb"], [(r"range\((\w+)\)", r"\1")], {"raised"}, "range"),
    (
        ["residuals", "vector_gradient"],
        [("return (.*)", r"return (\1)[:, None]")],
        {"wrong_shape"},
        "column",
    ),
    (["step"], [("dm = .*", "dm, db = np.mean")], {"raised", "not_called"}, "it is not called"),
    (["typical_miss"], [("np.sqrt", "sqrt")], {"raised"}, "np.sqrt"),
    (["gradient"], [("np.mean", "my_mean")], {"raised"}, "another lesson"),
    (["cubic_slope"], [("- 5", "+ 3 * w * h - 5")], {"raised"}, "shrinks to nothing"),
    (WHOLE_RESULTS, [("return (.*)", r"return \1,")], {"wrong_shape"}, "comma"),
    (["always_falls", "can_stop"], [("return (.*)", r"return [\1]")], {"wrong_shape"}, "a list"),
]
NO_FRACTION = (r"-2 \* np.mean", "-(2 // len(x)) * np.sum")
BRACKETS = (r"np.mean\(residuals\*\*2\)", "np.mean(y - (m * x + b) ** 2)")
LINES = [
    (["mse", "gradient"], (r"np.mean\((.*)\)", r"np.sum(\1) / 5"), "/ 5", "5 is fixed"),
    (["descent", "update"], (r"learning_rate \*", "0.001 *"), "0.001", "fixed 0.001"),
    (["mse", "typical_miss"], BRACKETS, "** 2", "** 2” first"),
    (["step"], NO_FRACTION, "//", "“//” rounds its result down"),
    (["mse"], ("np.mean.*", "1 / 2 * len(x) * (residuals @ residuals)"), "1 / 2", ""),
    (["update"], ("return W -", "W =-learning_rate * slope_here\n    return W  #"), "=-", ""),
    (["gradient"], ("dm = .*", "dm = -62"), "-62", ""),
    (["update"], ("slope_here$", "slope_here * np.sign(slope_here)"), "sign", ""),
    (["scaled_table"], (r"axis=0\)", "axis=0).round(2)"), "round", "rounds a value"),
    (["relu_step"], (r"\(line > 0\)", "line > 0"), "line > 0", "compares last"),
    (["stopping_step"], (r"held_costs\[best\]", "best"), "< best", "“best” itself"),
    (["best_end"], (r"argmin\(costs", "argmin(cost"), "argmin", "“cost” is a function"),
    (["softmax"], ("scores.max", "scores.sum"), "scores.sum", ""),
    (["stopping_step"], ("best = step", "best += 1"), "best += 1", "“+=” builds on the old value"),
    (["predicted_limit"], (r"20\*\*2", "20 * 2"), "20 * 2", "A power takes two"),
    (["settle"], (r"(cost = .*) \*\* 2", r"\1 * 2"), "cost = ", "A power takes two"),
    (["climb"], ("w = w", "w"), "slope(w)", "throws the result away"),
]


def each(table):
    return [
        pytest.param(name, *rest, id=f"{name}-{number}")
        for number, (names, *rest) in enumerate(table)
        for name in names
    ]


@pytest.mark.parametrize(("name", "changes", "mistakes", "words"), each(SLIPS))
def test_slips_are_named(name, changes, mistakes, words, no_search):
    feedback = spoilt(name, *changes)
    assert set(feedback.mistakes) == mistakes, feedback
    assert words in feedback.advice


@pytest.mark.parametrize(("name", "change", "in_line", "words"), each(LINES))
def test_the_faulty_line_is_found(name, change, in_line, words, no_sets_of_slips):
    feedback = spoilt(name, change)
    assert feedback.lines, feedback
    assert all(in_line in line for line in feedback.lines), feedback
    assert words in feedback.message


@pytest.mark.parametrize(
    ("name", "body", "notebook"),
    [
        ("residuals", "return y - prediction", {"prediction": np.arange(5.0)}),
        ("mse", "return np.mean((y - prediction) ** 2)", {"prediction": 3.0}),
        ("new_prices", "return m_z * (new_x - mean) / training_x.std() + b_z", {"mean": 9.0}),
    ],
)
def test_a_variable_of_the_notebook_is_named(name, body, notebook):
    feedback = checked(name, body, **notebook)
    assert f"takes “{min(notebook)}” from outside" in feedback.named["outside_variable"]
    assert feedback.lines == (body,)


def test_totals_that_are_zeroed_too_early_are_found():
    body = """
        m, b = 0, 0
        dm = db = 0
        for _ in range(iterations):
            for p, q in zip(x, y):
                dm += 2 / len(x) * (m * p + b - q) * p
                db += 2 / len(x) * (m * p + b - q)
            m, b = m - learning_rate * dm, b - learning_rate * db
        return m, b
    """
    feedback = checked("descent", body)
    assert (feedback.mistakes, feedback.lines[0]) == (("totals_not_reset",), "dm = db = 0")


def test_two_fixed_keywords_are_found_together():
    body = """
        for i in range(0, len(x), batch_size):
            dm, db = helpers.gradient(x[i : i + batch_size], y[i : i + batch_size], m=0, b=0)
            m, b = m - learning_rate * dm, b - learning_rate * db
        return m, b
    """
    assert checked("one_pass", body).mistakes == ("copied_number",)


def test_a_lessons_function_is_not_blamed_when_a_line_of_the_answer_will_do():
    notebook = run_cell("def twice(values):\n    return 2 * values", {})
    line = "return np.mean(twice(values) ** 2)"
    assert checked("mean_square", line, twice=notebook["twice"]).lines == (line,)


@pytest.mark.parametrize(
    ("name", "body", "false"),
    [
        ("nudged_slope", "return (cost(W) - cost(W)) / 0.0001", "nudge multiplies"),
        ("vector_gradient", "return -2 * np.mean(X.T * (y - X @ w))", "@"),
        ("mse", "return (y - m * x - b)[0] ** 2", "loop"),
        ("dart_hit", "if dart > 1: return 0", "Printing"),
        ("chain_slopes", "return v * x, v, m * x + b", "sign"),
        ("mse", "err = y - m * x - b\nreturn np.mean(e**2)", "np.e"),
        ("step", "return gradient(x, y, m, b)", "np.gradient"),
        ("standardise", "return x.astype(np.float64) - x.mean()", "not called"),
        ("mse", "def square(v):\n    return v * v\nprint(square(y))", "Each return"),
        ("mse", "for i in range(len(x)):\n    r = y[0] - m * x[0] - b\nreturn r**2", "indented"),
        ("complete_rows", "return x[1:], y[1:]", "first appear"),
        ("mse", "printed = None\nreturn printed", "Where is its return"),
        ("gradient", "dm = db = np.mean(x * y * m * b)\nreturn dm, db", "share one"),
    ],
)
def test_nothing_is_said_of_code_that_is_not_there(name, body, false, no_search):
    assert false not in checked(name, body).advice


def test_a_sign_is_blamed_on_its_own_line():
    feedback = spoilt("step", UPHILL, (r"(x) \* (residuals)", r"\2 * \1"), ("residuals", "r"))
    assert feedback.lines == ("return m + learning_rate * dm, b + learning_rate * db",)


@pytest.mark.parametrize("name", ["my_gradient", "gradient"])
def test_a_fault_in_an_earlier_exercise_is_placed_there(name):
    line = "return -2 * np.mean(y * r), -2 * np.mean(r)"
    earlier = written("gradient", f"r = y - m * x - b\n{line}")
    body = f"dm, db = {name}(x, y, m, b)\nreturn m - learning_rate * dm, b - learning_rate * db"
    feedback = checked("step", body, **{name: earlier})
    assert feedback.lines == (line,)
    assert "of my_gradient" in feedback.message


def test_an_error_in_a_right_function_is_traced_to_its_caller():
    line = "m = my_step(x, y, m, b, learning_rate)"
    notebook = run_cell(helpers.solution("step").code, {"np": np})
    body = f"m = b = 0\nfor _ in range(iterations):\n    {line}\nreturn m, b"
    assert checked("descent", body, my_step=notebook["my_step"]).lines == (line,)


def test_two_slips_that_match_by_chance_are_not_named():
    # These are also the numbers of a root and of dividing twice, but it divides only once.
    feedback = checked("mse", "return np.sqrt(np.sum((y - m * x - b) ** 2)) / len(x)")
    assert "divided_twice" not in feedback.mistakes
    assert feedback.lines


@pytest.mark.parametrize("name", ["gradient", "step"])
def test_slopes_from_a_nudge_to_one_side_are_called_estimates(name, no_search):
    nudged = "(helpers.mse(x, y, m + {}, b + {}) - helpers.mse(x, y, m, b)) / 1e-4"
    changes = [
        ("dm = .*", f"dm = {nudged.format(1e-4, 0)}"),
        ("db = .*", f"db = {nudged.format(0, 1e-4)}"),
    ]
    assert "close, but estimated" in spoilt(name, *changes).advice


def test_a_generator_is_told_from_a_list():
    assert "not a list" in checked("falling_rates", "yield first_rate").advice


@pytest.mark.parametrize(
    ("change", "in_line", "words"),
    [
        (("tf.abs", "np.abs"), "np.abs", "tf.abs"),
        ((r"m \* x", "m.numpy() * x"), "m.numpy()", "Keep to tensors"),
        (("    dm, db =", "    cost = cost / 2\n    dm, db ="), "cost / 2", "or below it"),
        (("reduce_mean", "reduce_sum"), "reduce_sum", "never divide"),
        (("tf.abs", "tf.exp"), "tf.exp", ""),
    ],
)
def test_the_faulty_line_of_a_tape_is_shown_without_a_search(change, in_line, words, tensorflow):
    feedback = spoilt("tape_absolute", change)
    assert words in feedback.advice
    assert [in_line in line for line in feedback.lines] == [True], feedback


@pytest.mark.parametrize(
    ("call", "is_lost"), [("dropna()", True), ("dropna(how='all', inplace=True)", False)]
)
def test_a_table_that_is_worked_out_and_not_kept_is_named(call, is_lost):
    body = f"table = pd.DataFrame(dict(x=x, y=y))\ntable.{call}\nreturn table.x, table.y"
    assert ("result_not_kept" in checked("complete_rows", body).mistakes) == is_lost


def test_a_choice_that_only_happens_to_match_a_slip_is_not_given_its_name(no_search):
    function = written("dart_hit", "return np.argmax(p * np.cumsum(p))")
    assert all(function(np.array(p), dart) == np.argmax(p) for p, dart in find("dart_hit").cases)
    assert "likeliest" not in helpers.check("dart_hit", function).mistakes


def test_a_slow_import_is_not_held_against_a_right_answer(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(0.3)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(trial, "attempt", partial(attempt, seconds=0.25))
    assert checked("mse", "import slow_to_import\nreturn helpers.mse(x, y, m, b)").passed
