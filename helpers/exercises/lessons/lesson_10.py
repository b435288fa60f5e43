"""TensorFlow: gradients from a tape. Only the solutions import it, and only when called."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise
from helpers.exercises.lessons.lesson_01 import line_mistakes, my_residuals
from helpers.exercises.lessons.lesson_03 import GRADIENT_MISTAKES, Pair, my_gradient
from helpers.exercises.line_cases import LINE_CASES
from helpers.maths.inputs import Array

FLOAT32_TOLERANCE = 1e-4  # TensorFlow's default type keeps about seven digits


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


def _absolute_terms(x: Array, y: Array, m: float, b: float) -> Array:
    return -np.array([x, np.ones(len(x))]) * np.sign(my_residuals(x, y, m, b))


EXERCISES = [
    Exercise(
        my_tape_gradient,
        returns="two numbers, (dm, db)",
        quantity="gradient",
        parts=("dm", "db"),
        cases=LINE_CASES,
        tolerance=FLOAT32_TOLERANCE,
        hints=[
            "Compute the cost inside the with block, or the tape sees nothing and gives None.",
            "Use tf.reduce_mean there: np.mean would hide the work from the tape.",
            "After the block, tape.gradient(cost, [m, b]) gives both slopes.",
        ],
        mistakes=GRADIENT_MISTAKES,
    ),
    Exercise(
        my_tape_absolute,
        returns="two numbers, (dm, db)",
        quantity="gradient",
        parts=("dm", "db"),
        cases=LINE_CASES[:4],  # the last case has a residual of 0, where there is no slope
        tolerance=FLOAT32_TOLERANCE,
        hints=[
            "Copy your last answer. Only the line that computes the cost changes.",
            "Put tf.abs around the residuals, in place of squaring them.",
        ],
        mistakes=[
            *common.averaging_mistakes(_absolute_terms),
            common.SQUARED_ERROR.made_by(my_gradient),
            *line_mistakes(lambda *case: _absolute_terms(*case).mean(axis=1)),
        ],
    ),
]
