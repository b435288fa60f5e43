"""TensorFlow: gradients from a tape. Only the solutions import it, and only when called."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.exercises.lessons.lesson_01 import my_residuals
from helpers.exercises.lessons.lesson_03 import Pair, my_gradient
from helpers.exercises.line_cases import LINE_CASES
from helpers.maths.inputs import Array

FLOAT32_TOLERANCE = 1e-5  # TensorFlow's default type keeps about seven digits
TAPE_SAW_NOTHING = (
    "A tape gives None for a value that it did not see in use. Are m and b both a tf.Variable, "
    "and is the whole cost computed from them inside the with block?"
)


def my_tape_gradient(x: Array, y: Array, m: float, b: float) -> Pair:
    import tensorflow as tf

    m = tf.Variable(m, dtype=tf.float64)
    b = tf.Variable(b, dtype=tf.float64)
    with tf.GradientTape() as tape:
        cost = tf.reduce_mean((y - (m * x + b)) ** 2)
    dm, db = tape.gradient(cost, [m, b])
    return dm, db


def my_tape_absolute(x: Array, y: Array, m: float, b: float) -> Pair:
    import tensorflow as tf

    m = tf.Variable(m, dtype=tf.float64)
    b = tf.Variable(b, dtype=tf.float64)
    with tf.GradientTape() as tape:
        cost = tf.reduce_mean(tf.abs(y - (m * x + b)))
    dm, db = tape.gradient(cost, [m, b])
    return dm, db


# A tape differentiates without fault, so these are the gradients of wrongly written costs.


def _terms_of(slope_of_miss: Function) -> Function:
    """Each point's share of (dm, db), given the slope of its cost against its residual."""
    return lambda x, y, m, b: (
        -np.array([x, np.ones(len(x))]) * slope_of_miss(my_residuals(x, y, m, b))
    )


def _gradient_of(slope_of_miss: Function) -> Function:
    return lambda *case: _terms_of(slope_of_miss)(*case).mean(axis=1)


def _cost_mistakes(slope_of_miss: Function) -> list[Mistake]:
    right, unsquared = _gradient_of(slope_of_miss), _gradient_of(np.ones_like)
    return [
        *common.averaging_mistakes(_terms_of(slope_of_miss)),
        common.BROADCAST.made_by(
            lambda x, y, m, b: right(np.repeat(x, len(y)), np.tile(y, len(x)), m, b)
        ),
        common.MISSING_BRACKETS.made_by(lambda x, y, m, b: right(x, y, m, -b) * [1, -1]),
        common.NOT_SQUARED.made_by(unsquared, common.times(-1, unsquared)),
        common.SWAPPED.made_by(lambda *case: right(*case)[::-1]),
    ]


EXERCISES = [
    Exercise(
        my_tape_gradient,
        returns="two numbers, (dm, db)",
        quantity="gradient",
        parts=("dm", "db"),
        cases=LINE_CASES,
        tolerance=FLOAT32_TOLERANCE,
        cause_of_none=TAPE_SAW_NOTHING,
        hints=[
            "Compute the cost inside the with block, or the tape sees nothing and gives None.",
            "Use tf.reduce_mean there: np.mean would hide the work from the tape.",
            "After the block, tape.gradient(cost, [m, b]) gives both slopes.",
        ],
        mistakes=[
            *_cost_mistakes(lambda residuals: 2 * residuals),
            common.HALF_GRADIENT.made_by(common.times(0.5, my_gradient)),
            common.ABSOLUTE_ERROR.made_by(_gradient_of(np.sign)),
        ],
    ),
    Exercise(
        my_tape_absolute,
        returns="two numbers, (dm, db)",
        quantity="gradient",
        parts=("dm", "db"),
        cases=LINE_CASES[:4],  # the last case has a residual of 0, where there is no slope
        tolerance=FLOAT32_TOLERANCE,
        cause_of_none=TAPE_SAW_NOTHING,
        hints=[
            "Copy your last answer. Only the line that computes the cost changes.",
            "Put tf.abs around the residuals, in place of squaring them.",
        ],
        mistakes=[
            *_cost_mistakes(np.sign),
            common.SQUARED_ERROR.made_by(my_gradient),
        ],
    ),
]
