"""Mean squared error: residuals, and two ways to make a cost of them."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake, Number
from helpers.exercises.line_cases import LINE_CASES
from helpers.maths.inputs import Array


def my_residuals(x: Array, y: Array, m: float, b: float) -> Array:
    predictions = m * x + b
    return y - predictions


def my_mse(x: Array, y: Array, m: float, b: float) -> Number:
    residuals = y - (m * x + b)
    return np.mean(residuals**2)


def my_mae(x: Array, y: Array, m: float, b: float) -> Number:
    residuals = y - (m * x + b)
    return np.mean(np.abs(residuals))


def of_residuals(function: Function) -> Function:
    """A function of (x, y, m, b), from a function of the residuals."""
    return lambda x, y, m, b: function(my_residuals(x, y, m, b))


def line_mistakes(right: Function) -> list[Mistake]:
    """The ways to get the line wrong inside any function of (x, y, m, b)."""
    return [
        common.MISSING_INTERCEPT.made_by(lambda x, y, m, b: right(x, y, m, 0.0)),
        common.MISSING_BRACKETS.made_by(lambda x, y, m, b: right(x, y, m, -b)),
    ]


def _all_pairs(x: Array, y: Array, m: float, b: float) -> Number:
    return np.mean((y[:, np.newaxis] - (m * x + b)) ** 2)


UNSQUARED = common.NOT_SQUARED.made_by(of_residuals(np.mean), of_residuals(lambda r: -r.mean()))

EXERCISES = [
    Exercise(
        my_residuals,
        returns="an array with one residual for each point",
        cases=LINE_CASES,
        hints=[
            "First work out what the line predicts for every x.",
            "The predictions are m * x + b. A residual is the real y minus its prediction.",
        ],
        mistakes=[
            common.RESIDUAL_REVERSED.made_by(common.times(-1, my_residuals)),
            *line_mistakes(my_residuals),
            common.BROADCAST.made_by(
                lambda x, y, m, b: y[:, np.newaxis] - (m * x + b),
                lambda x, y, m, b: y - (m * x + b)[:, np.newaxis],
            ),
            Mistake("predictions_only", "These are the predictions. How far off is each?").made_by(
                lambda x, y, m, b: m * x + b
            ),
            Mistake(
                "sign_lost", "A residual keeps its sign: it is negative for a point below the line."
            ).made_by(of_residuals(np.abs), of_residuals(np.square)),
        ],
    ),
    Exercise(
        my_mse,
        returns="one number, the cost",
        quantity="cost",
        cases=LINE_CASES,
        hints=[
            "Read the name backwards: error, then squared, then mean.",
            "The errors are the residuals, y - (m * x + b).",
            "Square the array of residuals with ** 2, then give it to np.mean.",
        ],
        mistakes=[
            *common.averaging_mistakes(of_residuals(np.square)),
            common.HALF_MSE.made_by(common.times(0.5, my_mse)),
            common.BROADCAST.made_by(_all_pairs, lambda x, *rest: len(x) * _all_pairs(x, *rest)),
            UNSQUARED,
            common.ABSOLUTE_ERROR.made_by(my_mae),
            Mistake(
                "root_taken", "You took a square root at the end. The MSE has no root in it."
            ).made_by(lambda *case: np.sqrt(my_mse(*case))),
            common.SQUARED_AFTER_MEAN.made_by(
                of_residuals(lambda r: r.mean() ** 2), of_residuals(lambda r: r.sum() ** 2 / len(r))
            ),
            *line_mistakes(my_mse),
        ],
    ),
    Exercise(
        my_mae,
        returns="one number, the cost",
        quantity="cost",
        cases=LINE_CASES,
        hints=[
            "Start from your MSE. Only the way of removing the signs changes.",
            "np.abs drops the sign of every residual. Take the mean after that.",
        ],
        mistakes=[
            *common.averaging_mistakes(of_residuals(np.abs)),
            UNSQUARED,
            common.SQUARED_ERROR.made_by(my_mse),
            Mistake(
                "absolute_after_mean",
                "You took the mean first, so the misses cancelled before they lost their signs.",
            ).made_by(of_residuals(lambda r: abs(r.mean()))),
            *line_mistakes(my_mae),
        ],
    ),
]
