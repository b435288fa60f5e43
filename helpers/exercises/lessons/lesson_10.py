"""TensorFlow: gradients from a tape. Only the solutions import it, and only when called."""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, Function, advice, pick
from helpers.exercises.common import Pair, pair
from helpers.exercises.lessons.lesson_01 import mae, mse
from helpers.exercises.line_cases import LINE_CASES
from helpers.maths.inputs import Array

ON_A_TAPE: dict[str, Any] = {
    "tolerance": 1e-5,  # TensorFlow's default type keeps about seven digits
    "whole_numbers": False,  # the lesson passes none, and a tape cannot follow them
    "clues": {
        r"gradient\(\[": "tape.gradient takes the cost first, and then the list of variables.",
        r"np\.(abs|absolute|fabs|square|power|mean|sum)\(": "The tape cannot see inside NumPy's "
        "functions. TensorFlow has its own: tf.abs, tf.square and tf.reduce_mean.",
        r"^ {8}.*(\.numpy\(|\bfloat\()": "The tape loses sight of a value once it is a plain "
        "number or a NumPy array. Keep to tensors until the with block has ended.",
        r"^ {4}\w+ [-+*/]?= (?!tf\.Variable).* [-+*/] ": "The tape records only what is worked "
        "out inside the with block. Is a part of the cost worked out above it, or below it?",
        "": "A tape gives None for a value that it did not see in use. Are m and b both a "
        "tf.Variable, and is the whole cost computed from them inside the with block?",
    },
    "error_causes": {
        "has no attribute '_id'|to a TensorFlow DType": "The tape can only follow TensorFlow's "
        "own work. Make m and b each a tf.Variable, and compute the cost with tf.reduce_mean, "
        "not with np.mean or helpers.mse.",
        "no attribute '(mean|sum)'": "TensorFlow calls these tf.reduce_mean and tf.reduce_sum.",
        "non-persistent": "A tape plays once. Ask for both slopes together, with [m, b].",
        "expected to be a (double|float) tensor": "TensorFlow does not mix float32 with float64. "
        "The data is float64, so give each tf.Variable dtype=tf.float64.",
    },
}


@advice(
    cost_returned="That is the cost itself. Ask the tape for its slopes.",
    one_variable="Your one number comes from the slope along m. Ask for both, in a list: [m, b].",
)
def by_tape(cost: Function, x: Array, y: Array, m: float, b: float) -> Any:
    """A tape makes no slips of its own, so nudge the cost. Given many costs, a tape adds them."""
    nudges = [(1e-4, 0), (0, 1e-4)]
    rises = [cost(x, y, m + dm, b + db) - cost(x, y, m - dm, b - db) for dm, db in nudges]
    dm, db = (round(np.sum(rise) / 2e-4, 7) for rise in rises)
    return pick(pair(dm, db), cost_returned=cost(x, y, m, b), one_variable=Either(dm, dm * b))


def my_tape_gradient(x: Array, y: Array, m: float, b: float) -> Pair:
    import tensorflow as tf

    m = tf.Variable(m, dtype=tf.float64)
    b = tf.Variable(b, dtype=tf.float64)
    with tf.GradientTape() as tape:
        cost = tf.reduce_mean((y - (m * x + b)) ** 2)
    dm, db = tape.gradient(cost, [m, b])
    return dm, db


@Exercise(
    my_tape_gradient,
    cases=LINE_CASES,
    returns="two numbers, (dm, db)",
    hints=[
        "Compute the cost inside the with block, or the tape sees nothing and gives None.",
        "Use tf.reduce_mean there: np.mean would hide the work from the tape.",
        "After the block, tape.gradient(cost, [m, b]) gives both slopes.",
    ],
    **ON_A_TAPE,
)
def tape_gradient(x: Array, y: Array, m: float, b: float) -> Any:
    return by_tape(mse, x, y, m, b)


def my_tape_absolute(x: Array, y: Array, m: float, b: float) -> Pair:
    import tensorflow as tf

    m = tf.Variable(m, dtype=tf.float64)
    b = tf.Variable(b, dtype=tf.float64)
    with tf.GradientTape() as tape:
        cost = tf.reduce_mean(tf.abs(y - (m * x + b)))
    dm, db = tape.gradient(cost, [m, b])
    return dm, db


@Exercise(
    my_tape_absolute,
    returns="two numbers, (dm, db)",
    hints=[
        "Copy your last answer. Only the line that computes the cost changes.",
        "Put tf.abs around the residuals, in place of squaring them.",
    ],
    cases=LINE_CASES[:4],  # the last case has a residual of 0, where there is no slope
    **ON_A_TAPE,
)
def tape_absolute(x: Array, y: Array, m: float, b: float) -> Any:
    return by_tape(mae, x, y, m, b)
