"""Many features: the column of ones, the gradient in vector form, and scaling a table."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Mistake
from helpers.maths.inputs import Array


def my_add_ones(features: Array) -> Array:
    ones = np.ones(len(features))
    return np.column_stack([features, ones])


def my_vector_gradient(X: Array, y: Array, w: Array) -> Array:
    residuals = y - X @ w
    return -2 * X.T @ residuals / len(y)


def my_standardise_columns(features: Array) -> Array:
    return (features - features.mean(axis=0)) / features.std(axis=0)


TABLES = [
    [[1, 5], [2, 3], [4, 9]],
    [[0.5, -2, 10], [3, 1, 40], [-1, 0, 25], [2, 2.5, 5], [6, -4, 30]],
    [[7, 0.1], [-3, 0.4], [2, -0.6], [5, 0.2]],
]

EXERCISES = [
    Exercise(
        my_add_ones,
        returns="a table with the same rows and one more column",
        cases=[(table,) for table in TABLES],
        hints=[
            "The new column needs one 1 for each row, and len(features) counts the rows.",
            "np.ones makes the column. np.column_stack takes a list of things to put side by side.",
        ],
        mistakes=[
            Mistake(
                "ones_first", "Many texts put the ones first, but here they go last, where b is."
            ).made_by(lambda features: np.insert(features, 0, 1, axis=1)),
            Mistake("row_of_ones", "You added a row, which is a new point, not a column.").made_by(
                lambda features: np.insert(features, len(features), 1, axis=0)
            ),
            Mistake("one_added", "You added 1 to every value. The ones are a new column.").made_by(
                lambda features: features + 1
            ),
        ],
    ),
    Exercise(
        my_vector_gradient,
        returns="an array with one slope for each weight",
        quantity="gradient",
        cases=[
            (TABLES[0], [3, 4, 8], [2, 0.5]),
            (TABLES[1], [10, -3, 6, 0.5, 22], [-1, 3, 0.2]),
            (TABLES[2], [-40, 15, 2, -9], [0.3, -12]),
        ],
        hints=[
            "X @ w gives all the predictions, so the residuals are y - X @ w.",
            "X.T @ residuals multiplies each column by the residuals and adds them up.",
            "Multiply that by -2, and divide by the number of points, len(y).",
        ],
        mistakes=[
            *common.averaging_mistakes(lambda X, y, w: -2 * X.T * (y - X @ w)),
            common.HALF_GRADIENT.made_by(common.times(0.5, my_vector_gradient)),
            common.RESIDUAL_REVERSED.made_by(common.times(-1, my_vector_gradient)),
            Mistake(
                "divided_by_columns", "You divided by the number of weights. What does n count?"
            ).made_by(lambda X, y, w: my_vector_gradient(X, y, w) * len(y) / len(w)),
        ],
    ),
    Exercise(
        my_standardise_columns,
        returns="a table of the same shape",
        cases=[(table,) for table in TABLES],
        hints=[
            "This is the formula of lesson 06, with a mean and a spread for each column.",
            "features.mean(axis=0) gives one mean for each column, and .std works the same way.",
        ],
        also_right=[lambda table: (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)],
        mistakes=[
            Mistake(
                "whole_table",
                "You used one mean or spread for the whole table. Each column needs its own.",
            ).made_by(
                lambda table: (table - table.mean()) / table.std(),
                lambda table: (table - table.mean(axis=0)) / table.std(),
                lambda table: (table - table.mean()) / table.std(axis=0),
            ),
            common.NOT_CENTRED.made_by(lambda table: table / table.std(axis=0)),
            common.VARIANCE_FOR_SPREAD.made_by(
                lambda table: (table - table.mean(axis=0)) / table.var(axis=0)
            ),
        ],
    ),
]
