"""Start here: arrays, powers and means."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Mistake, Number
from helpers.exercises.line_cases import LINE_CASES
from helpers.maths.inputs import Array


def my_predict(x: Array, m: float, b: float) -> Array:
    return m * x + b


def my_mean_square(values: Array) -> Number:
    squares = values**2
    return np.mean(squares)


EXERCISES = [
    Exercise(
        my_predict,
        returns="an array with one prediction for each x",
        cases=[(x, m, b) for x, _, m, b in LINE_CASES],
        hints=[
            "Arithmetic on an array acts on every number in it, so you need no loop.",
            "Multiply x by the slope with *, add the intercept, and put return in front.",
        ],
        mistakes=[
            common.MISSING_INTERCEPT.made_by(lambda x, m, b: m * x),
            Mistake("swapped", "m and b have changed places. Which one multiplies x?").made_by(
                lambda x, m, b: b * x + m
            ),
            Mistake("wrong_brackets", "Your m multiplies b as well as x. Should it?").made_by(
                lambda x, m, b: m * (x + b)
            ),
        ],
    ),
    Exercise(
        my_mean_square,
        returns="one number",
        cases=[([1, -2, 4],), ([0.5, 3, -7, 2.5, 1],), ([-10, -0.2, 6, 30],)],
        hints=[
            "There are two stages: square every value, then take the mean of the squares.",
            "values ** 2 is the array of squares, and np.mean turns an array into one number.",
        ],
        mistakes=[
            *common.averaging_mistakes(lambda values: values**2),
            common.NOT_SQUARED.made_by(np.mean),
            common.SQUARED_AFTER_MEAN.made_by(lambda values: np.mean(values) ** 2),
            Mistake("doubled", "You doubled the values. One * multiplies: what do two do?").made_by(
                lambda values: np.mean(values * 2)
            ),
        ],
    ),
]
