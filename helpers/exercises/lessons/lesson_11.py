"""Your own data: rows with gaps, and how much a line explains."""

import numpy as np

from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.maths.inputs import Array


def my_complete_rows(x: Array, y: Array) -> tuple[Array, Array]:
    keep = ~np.isnan(x) & ~np.isnan(y)
    return x[keep], y[keep]


def my_r_squared(y: Array, predictions: Array) -> float:
    line_cost = np.mean((y - predictions) ** 2)
    flat_cost = np.mean((y - np.mean(y)) ** 2)
    return 1 - line_cost / flat_cost


def _keeping(keep: Function) -> Function:
    return lambda x, y: (x[keep(x, y)], y[keep(x, y)])


GAP = np.nan

EXERCISES = [
    Exercise(
        my_complete_rows,
        returns="two arrays of the same length, (x, y)",
        cases=[
            ([1, GAP, 3, 4], [5, 6, GAP, 8]),
            ([GAP, 0, -2, 7, GAP, 1.5], [GAP, 4, GAP, 0, 9, -3]),
            ([2, 9, 4], [1, 0.5, 6]),
        ],
        hints=[
            "Make one array of True and False that says which rows to keep, and use it twice.",
            "~np.isnan(x) is True where x has a value. Join it to the same test of y with &.",
        ],
        mistakes=[
            Mistake(
                "dropped_separately",
                "You removed the gaps of x and of y separately, so values from different rows "
                "are now paired.",
            ).made_by(lambda x, y: (x[~np.isnan(x)], y[~np.isnan(y)])),
            Mistake("one_column_only", "Only one of the two columns is tested for gaps.").made_by(
                _keeping(lambda x, y: ~np.isnan(x)), _keeping(lambda x, y: ~np.isnan(y))
            ),
            Mistake(
                "either_for_both", "You keep a row that has either value. It needs both."
            ).made_by(_keeping(lambda x, y: ~np.isnan(x) | ~np.isnan(y))),
            Mistake(
                "test_reversed", "You kept the rows with gaps. What turns True into False?"
            ).made_by(
                _keeping(lambda x, y: np.isnan(x) & np.isnan(y)),
                _keeping(lambda x, y: np.isnan(x) | np.isnan(y)),
            ),
            Mistake(
                "gaps_kept",
                "The gaps are all still there. A gap is nan, which is not equal to anything, "
                "even itself, so == and != cannot find it. Which NumPy function can?",
            ).made_by(lambda x, y: (x, y)),
            Mistake("gaps_filled", "You turned the gaps into zeros, which invents data.").made_by(
                lambda x, y: (np.nan_to_num(x), np.nan_to_num(y))
            ),
        ],
    ),
    Exercise(
        my_r_squared,
        returns="one number",
        cases=[
            ([3, 4, 8], [2, 5, 7]),
            ([31, -12, 7.5, 58, 24], [28, -3, 10, 41, 30]),
            ([1.4, 0.2, -3.3, 0.9], [-2, 1, 2.5, 0]),
        ],
        hints=[
            "You need two MSEs: one for the predictions, and one for always guessing np.mean(y).",
            "Divide the first by the second, and take the result away from 1.",
        ],
        mistakes=[
            Mistake(
                "share_left",
                "That is the share of the cost that the line leaves. How much does it remove?",
            ).made_by(lambda y, predictions: 1 - my_r_squared(y, predictions)),
            Mistake("sum_and_mean", "One of your two costs is a sum and the other a mean.").made_by(
                lambda y, predictions: 1 - np.sum((y - predictions) ** 2) / y.var(),
                lambda y, predictions: 1 - np.mean((y - predictions) ** 2) / (len(y) * y.var()),
            ),
            Mistake(
                "spread_of_predictions",
                "You measured the flat guess against the predictions. What should it be guessing?",
            ).made_by(
                lambda y, predictions: my_r_squared(predictions, y),
                lambda y, predictions: (
                    1 - np.sum((y - predictions) ** 2) / np.sum((predictions - y.mean()) ** 2)
                ),
            ),
        ],
    ),
]
