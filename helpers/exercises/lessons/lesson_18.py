"""Layers: the backward pass through a hidden layer, one line to an exercise.

In each case the examples, features, units and answers differ in number where they can, so that a
product in the wrong order cannot pass.
"""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick
from helpers.exercises.lessons.lesson_17 import PROBABILITIES_AND_ANSWERS, score_slopes
from helpers.maths.inputs import Array

# Three examples, two units and four answers. Then four examples, three units and two answers.
HIDDEN = [
    [[0.5, -0.2], [0.1, 0.9], [-0.6, 0.0]],
    [[0.3, -0.7, 0.2], [-0.95, 0.4, 0.6], [0.8, 0.1, -0.5], [0.25, -0.35, 0.99]],
]
D_SCORES = [
    [[0.1, -0.3, 0.2, 0.0], [-0.2, 0.1, 0.0, 0.1], [0.1, 0.1, 0.1, -0.3]],
    [[0.12, -0.12], [-0.07, 0.07], [0.2, -0.2], [-0.03, 0.03]],
]
V_MATRICES = [[[1.0, -1, 2, 0], [0.5, 2, -1, 3]], [[0.4, -1.5], [2.0, 0.3], [-0.8, 1.1]]]
D_UNITS = [
    [[0.4, -1.0], [2.0, 0.5], [-0.2, 0.3]],
    [[0.6, 0.1, -0.4], [1.5, -0.9, 0.2], [-0.3, 0.7, 0.05], [0.8, -1.2, 2.0]],
]
FEATURES = [
    [[1.0, 0, 0, 1], [0, 1, 0, 1], [0, 1, 1, 0]],
    [[1.0, 0, 2, 0, -1], [0, 1, 0, 0.5, 1], [1, 1, 0, 0, 3], [0, -2, 1, 0, 0]],
]
DIVIDED_AGAIN = (
    "The result is divided by the number of examples, as a mean is. The slopes that you were "
    "given have been divided already, so here the paths only add."
)


def my_back_to_scores(p: Array, Y: Array) -> Array:
    return (p - Y) / len(Y)


@Exercise(
    my_back_to_scores,
    cases=PROBABILITIES_AND_ANSWERS,
    returns="a matrix in the shape of the scores",
    hints=[
        "The slope of one example's surprise along a score is that score's p minus its y.",
        "The cost is the mean over the examples, and len(Y) counts them.",
    ],
)
def back_to_scores(p: Array, Y: Array) -> Array:
    return score_slopes(p, Y)


@advice(
    transposed="Your rows and columns have changed places. The slopes need the shape of their "
    "weights, with a row for each input. Which matrix goes on the left of the @?",
    divided_again=DIVIDED_AGAIN,
    sign_flipped="The sign is wrong. Return the slopes themselves: the step takes them away later.",
)
def back_to_weights(inputs: Array, d_outputs: Array) -> Array:
    """The slopes along the weights of ``outputs = inputs @ weights``."""
    slopes = pick(inputs.T @ d_outputs, transposed=d_outputs.T @ inputs)
    return pick(slopes, sign_flipped=-slopes) / pick(1, divided_again=len(inputs))


def my_back_to_v(hidden: Array, d_scores: Array) -> Array:
    return hidden.T @ d_scores


@Exercise(
    my_back_to_v,
    cases=list(zip(HIDDEN, D_SCORES, strict=True)),
    returns="a matrix in the shape of V, with a row for each unit and a column for each answer",
    hints=[
        "One slope pairs a column of hidden with a column of d_scores. @ takes rows on its left.",
        "The shapes must read (units, examples) @ (examples, answers).",
        "It is lesson 17's gradient, with hidden in the place of X.",
    ],
)
def back_to_v(hidden: Array, d_scores: Array) -> Array:
    return back_to_weights(hidden, d_scores)


def my_back_to_hidden(d_scores: Array, V: Array) -> Array:
    return d_scores @ V.T


@Exercise(
    my_back_to_hidden,
    cases=list(zip(D_SCORES, V_MATRICES, strict=True)),
    returns="a matrix in the shape of hidden: a row for each example, and a column for each unit",
    hints=[
        "One slope pairs a row of d_scores with a row of V. @ takes columns on its right.",
        "The shapes must read (examples, answers) @ (answers, units).",
        "V is (units, answers). What turns it into (answers, units)?",
    ],
)
@advice(
    transposed="Your rows and columns have changed places. Like hidden, the result needs a row "
    "for each example. Which matrix goes on the left of the @?",
    divided_again=DIVIDED_AGAIN,
    paths_averaged="The result is the mean of the paths through the scores. Paths add.",
)
def back_to_hidden(d_scores: Array, V: Array) -> Array:
    examples, answers = d_scores.shape
    slopes = pick(d_scores @ V.T, transposed=V @ d_scores.T)
    return slopes / pick(1, divided_again=examples, paths_averaged=answers)


def my_back_to_line(d_hidden: Array, hidden: Array) -> Array:
    return d_hidden * (1 - hidden**2)


@Exercise(
    my_back_to_line,
    cases=list(zip(D_UNITS, HIDDEN, strict=True)),
    returns="a matrix in the shape of hidden",
    hints=[
        "Each number in line makes one number in hidden, so there are no paths to add, and no @.",
        "The local slope of tanh is 1 minus the square of its output, and hidden is that output.",
    ],
    error_causes={
        "core dimension|not aligned": "@ adds up paths, and here each number has only one. "
        "Which operator multiplies two matrices entry by entry?"
    },
)
@advice(
    bend_left_out="The slopes go through the bend unchanged. What is the local slope of tanh?",
    local_slope_only="That is the local slope alone. Multiply it by the slope that has come back.",
    bent_twice="You put hidden through tanh, but hidden is the output of tanh already.",
    not_squared="The local slope of tanh is 1 minus the square of its output. What do you square?",
    value_for_slope="You multiply by the output of tanh, where its local slope is needed.",
    swapped="hidden and d_hidden have changed places. Which of them is the output of tanh?",
    brackets_left_out="d_hidden multiplies only the 1. It must multiply the whole local slope.",
)
def back_to_line(d_hidden: Array, hidden: Array) -> Any:
    d_hidden, hidden = pick((d_hidden, hidden), swapped=(hidden, d_hidden))
    output = pick(hidden, bent_twice=np.tanh(hidden))
    local = pick(
        1 - output**2,
        bend_left_out=1,
        not_squared=Either(1 - output, (1 - output) ** 2),
        value_for_slope=output,
    )
    return pick(d_hidden * local, local_slope_only=local, brackets_left_out=d_hidden - output**2)


def my_back_to_m(X: Array, d_line: Array) -> Array:
    return X.T @ d_line


@Exercise(
    my_back_to_m,
    cases=list(zip(FEATURES, D_UNITS, strict=True)),
    returns="a matrix in the shape of M, with a row for each feature and a column for each unit",
    hints=[
        "line = X @ M has the same form as scores = hidden @ V. How did you go back to V?",
        "The shapes must read (features, examples) @ (examples, units).",
    ],
)
def back_to_m(X: Array, d_line: Array) -> Array:
    return back_to_weights(X, d_line)
