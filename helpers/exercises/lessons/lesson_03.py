"""Descent on m and b. A gradient's mistakes carry into a step, and a step's into a descent."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake, inside
from helpers.exercises.lessons.lesson_01 import line_mistakes, my_residuals
from helpers.exercises.line_cases import DATA, LINE_CASES, RATES, STEP_CASES
from helpers.maths.inputs import Array

Pair = tuple[float, float]


def my_gradient(x: Array, y: Array, m: float, b: float) -> Pair:
    residuals = y - (m * x + b)
    dm = -2 * np.mean(x * residuals)
    db = -2 * np.mean(residuals)
    return dm, db


def my_step(x: Array, y: Array, m: float, b: float, learning_rate: float) -> Pair:
    residuals = y - (m * x + b)
    dm = -2 * np.mean(x * residuals)
    db = -2 * np.mean(residuals)
    return m - learning_rate * dm, b - learning_rate * db


def my_descent(x: Array, y: Array, learning_rate: float, iterations: int) -> Pair:
    m, b = 0.0, 0.0
    for _ in range(iterations):
        residuals = y - (m * x + b)
        dm = -2 * np.mean(x * residuals)
        db = -2 * np.mean(residuals)
        m, b = m - learning_rate * dm, b - learning_rate * db
    return m, b


# Wrong gradients


def _terms(x: Array, y: Array, m: float, b: float) -> Array:
    return -2 * np.array([x, np.ones(len(x))]) * my_residuals(x, y, m, b)


def _with_factor(factor: Function) -> Function:
    """A gradient whose dm is db times `factor(x, m)`."""
    return lambda x, y, m, b: my_gradient(x, y, m, b)[1] * np.array([factor(x, m), 1.0])


def _all_pairs(x_goes_with_y: bool, summed: bool) -> Function:
    def gradient(x: Array, y: Array, m: float, b: float) -> Array:
        residuals = y[:, np.newaxis] - (m * x + b)
        factor = x[:, np.newaxis] if x_goes_with_y else x
        means = np.array([np.mean(factor * residuals), np.mean(residuals)])
        return -2 * means * (len(x) if summed else 1)

    return gradient


def _reversed(function: Function) -> Function:
    return lambda *case: function(*case)[::-1]


GRADIENT_MISTAKES = [
    *common.averaging_mistakes(_terms),
    common.HALF_GRADIENT.made_by(common.times(0.5, my_gradient)),
    common.BROADCAST.made_by(*(_all_pairs(a, b) for a in (False, True) for b in (False, True))),
    common.RESIDUAL_REVERSED.made_by(common.times(-1, my_gradient)),
    *line_mistakes(my_gradient),
    Mistake(
        "missing_x",
        "Your dm is the same as your db. A change of m moves a prediction more where x is "
        "large: which factor says so?",
    ).made_by(_with_factor(lambda x, m: 1.0)),
    Mistake(
        "slope_for_x",
        "In dm, your residuals are multiplied by m. Check that factor in the formula.",
    ).made_by(_with_factor(lambda x, m: m)),
    Mistake(
        "product_of_means",
        "Your dm multiplies the mean residual by the mean x. "
        "Each residual should meet its own x before any mean is taken.",
    ).made_by(_with_factor(lambda x, m: x.mean())),
    common.SWAPPED.made_by(_reversed(my_gradient)),
]


# Wrong steps


def _step_along(gradient: Function) -> Function:
    return lambda x, y, m, b, rate: np.array([m, b]) - rate * np.asarray(gradient(x, y, m, b))


def _m_first(x: Array, y: Array, m: float, b: float, rate: float) -> Pair:
    m = my_step(x, y, m, b, rate)[0]
    return m, my_step(x, y, m, b, rate)[1]


def _b_first(x: Array, y: Array, m: float, b: float, rate: float) -> Pair:
    b = my_step(x, y, m, b, rate)[1]
    return my_step(x, y, m, b, rate)[0], b


# Seen from outside a step, each of these has a second possible cause.
_STEP_ADVICE = {
    "half_mse": (
        "Your step is exactly half as long as expected. Has the gradient lost its 2, or is the "
        "learning rate halved? Some texts halve the cost, which removes the 2. "
        "That is a fair convention, but this course asks for the plain MSE."
    ),
    "sign_flipped": (
        "Your step goes uphill. Either it adds the gradient, which points to where the cost "
        "rises, or the gradient has the wrong sign: check the order in your residuals."
    ),
}

STEP_MISTAKES = [
    *(
        mistake.saying(_STEP_ADVICE.get(mistake.name, mistake.advice))
        for mistake in inside(_step_along, GRADIENT_MISTAKES)
    ),
    common.SWAPPED.made_by(_reversed(my_step)),
    Mistake(
        "not_simultaneous",
        "One parameter moved before the other's slope was measured. Such a descent still arrives, "
        "but by another path. In what order should the measuring and the moving come?",
    ).made_by(_m_first, _b_first),
    Mistake(
        "one_gradient_for_both",
        "m and b are updated with the same slope. Does each of them use its own?",
    ).made_by(
        _step_along(lambda *case: my_gradient(*case)[0]),
        _step_along(lambda *case: my_gradient(*case)[1]),
    ),
    common.MISSING_RATE.made_by(lambda x, y, m, b, rate: my_step(x, y, m, b, 1.0)),
]


# Wrong descents


def _loop_of(step: Function) -> Function:
    def descent(x: Array, y: Array, rate: float, iterations: int) -> Pair:
        m, b = 0.0, 0.0
        for _ in range(iterations):
            m, b = step(x, y, m, b, rate)
        return m, b

    return descent


DESCENT_MISTAKES = [
    *inside(_loop_of, STEP_MISTAKES),
    common.SWAPPED.made_by(_reversed(my_descent)),
    # From m = 0, slope_for_x also leaves m where it is.
    Mistake("m_never_moves", "Your m stays at 0. Is its new value kept on each turn?").made_by(
        _loop_of(lambda x, y, m, b, rate: (m, my_step(x, y, m, b, rate)[1]))
    ),
    common.STALE_GRADIENT.made_by(lambda x, y, rate, count: my_descent(x, y, rate * count, 1)),
    common.RETURNS_IN_LOOP.made_by(lambda x, y, rate, count: my_descent(x, y, rate, 1)),
    common.OFF_BY_ONE.made_by(
        lambda x, y, rate, count: my_descent(x, y, rate, count - 1),
        lambda x, y, rate, count: my_descent(x, y, rate, count + 1),
    ),
    Mistake(
        "integer_parameters",
        "m and b lose their fractions at every step. Are they kept in an array of whole numbers?",
    ).made_by(_loop_of(lambda *case: np.trunc(my_step(*case)))),
]

EXERCISES = [
    Exercise(
        my_gradient,
        returns="two numbers, (dm, db)",
        quantity="gradient",
        parts=("dm", "db"),
        cases=LINE_CASES,
        hints=[
            "Both formulas use the residuals, so compute those first.",
            "A sum divided by n is np.mean. So db is -2 times the mean of the residuals.",
            "dm is built the same way from x * residuals. End with: return dm, db",
        ],
        mistakes=GRADIENT_MISTAKES,
    ),
    Exercise(
        my_step,
        returns="two numbers, the next (m, b)",
        quantity="gradient",
        parts=("m", "b"),
        cases=STEP_CASES,
        hints=[
            "Measure both slopes first, and only then move.",
            "dm, db = my_gradient(x, y, m, b) gives the slopes.",
            "The next m is m - learning_rate * dm, and b follows the same rule with db.",
        ],
        mistakes=STEP_MISTAKES,
    ),
    Exercise(
        my_descent,
        returns="two numbers, the final (m, b)",
        quantity="gradient",
        parts=("m", "b"),
        cases=[
            (*data, rate, count)
            for data, rate, count in zip(DATA, RATES, [2, 7, 4, 5, 40], strict=True)
        ],
        hints=[
            "Start m and b at 0, and take one step on each turn of a loop.",
            "for _ in range(iterations): repeats the indented lines below it.",
            "Inside the loop: m, b = my_step(x, y, m, b, learning_rate). Return after the loop.",
        ],
        mistakes=DESCENT_MISTAKES,
    ),
]
