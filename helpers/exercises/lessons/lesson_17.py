"""The language model: the softmax, its gradient, a loop over batches, and sampling."""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, Function, advice, pick, slipped, style
from helpers.maths.inputs import Array

KEEP_THE_COLUMN = (
    "To meet its own row, each row's largest score or total must stand in a column. "
    "Print its .shape: .max and .sum give a column with both axis=1 and keepdims=True."
)


def my_softmax(scores: Array) -> Array:
    largest = scores.max(axis=1, keepdims=True)
    positive = np.exp(scores - largest)
    return positive / positive.sum(axis=1, keepdims=True)


def broken_softmax(scores: Array) -> Array:
    positive = np.exp(scores)
    return positive / positive.sum(axis=1, keepdims=True)


@Exercise(
    my_softmax,
    broken=broken_softmax,  # students' older copies of the lesson give this to be mended
    cases=[
        ([[2.0, 1.0, 0.0], [0.5, -1.0, 3.0]],),
        ([[1000.0, 999.0, 998.0], [1.0, 3.0, 2.0]],),
        ([[0.3, 1.2], [4.0, 2.5]],),
        ([[-1000.0, -1001.0], [-2.0, 2.0], [0.0, 0.0]],),
        ([[-90_000.0, 50_000.0, 0.0, 49_999.0]],),
        ([[600.0, 599.0, 598.0]],),  # no overflow here, but too large a shift gives 0 ÷ 0
    ],
    returns="a matrix of probabilities, in the shape of the scores",
    hints=[
        "Only the differences within a row matter, so you may take any number from a whole row.",
        "np.exp cannot overflow on 0 or less. And with one score at 0, the total cannot be 0.",
        "Before np.exp, take away scores.max(axis=1, keepdims=True). After it, divide by each "
        "row's total, which .sum gives in the same way.",
    ],
    error_causes={"broadcast": KEEP_THE_COLUMN},
)
@advice(
    overflow="np.exp overflows on a large score. Which shift leaves no score above 0?",
    one_shift_for_all="You shift every row by the same number. A row far below it becomes all "
    "0s, and 0 ÷ 0 is nan. Each row needs a shift of its own.",
    shift_not_largest="A shifted score can still overflow. Which score in a row should become 0?",
    differences_changed="You scale or cut off the scores. That changes their differences, and so "
    "the probabilities. What can you do to a row that keeps its differences?",
    shifted_too_late="You shift after np.exp, when the overflow has happened. Shift the scores.",
    wrong_axis="You work down the columns, which mixes different examples. A row is axis=1.",
    one_total_for_all="In effect, you divide by the total of the whole matrix. "
    "Each row should add up to 1.",
    no_exp="Without np.exp, a score below 0 gives no probability. What makes every score positive?",
    no_total="Your numbers are positive, but a row does not add up to 1. What should divide it?",
)
def softmax(scores: Array) -> Array:
    def of_rows(summary: Any, values: Array, part: str) -> Array:
        return summary(values, axis=pick(1, part, wrong_axis=0), keepdims=True)

    largest = of_rows(np.max, scores, "the shift")
    others = [scores.mean(axis=1, keepdims=True), scores.min(axis=1, keepdims=True), scores[:, :1]]
    shift = pick(
        largest,
        overflow=Either(0, -largest),
        one_shift_for_all=Either(scores.max(), 1000),
        shift_not_largest=Either(*others),
    )
    cut_off = [np.clip(scores, -limit, limit) for limit in (100, 500, 700)]
    changed = Either(scores / largest, scores / scores.max(), scores / 1000, *cut_off)
    positive = np.exp(pick(scores - shift, differences_changed=changed))
    raw = np.exp(scores)
    positive = pick(positive, shifted_too_late=raw - raw.max(axis=1, keepdims=True))
    positive = pick(positive, no_exp=Either(scores - largest, scores))
    total = of_rows(np.sum, positive, "the total")
    return positive / pick(total, one_total_for_all=positive.sum(), no_total=1)


PROBABILITIES_AND_ANSWERS = [
    ([[0.5, 0.3, 0.2], [0.1, 0.6, 0.3]], np.eye(3)[[0, 2]]),
    ([[0.9, 0.1], [0.35, 0.65], [0.2, 0.8], [0.55, 0.45]], np.eye(2)[[1, 1, 1, 0]]),
    ([[0.2, 0.1, 0.7], [0.25, 0.4, 0.35], [0.05, 0.8, 0.15]], np.eye(3)[[2, 0, 0]]),
]


@advice(
    sum_not_mean="The cost is the mean surprise, so each example counts for only a share of it.",
    wrong_count="Your slopes are divided by the wrong amount. "
    "The cost is one mean over the examples.",
    sign_flipped="The sign is wrong. Should raising the right answer's score raise the cost?",
    squashed_twice="You put p through the softmax, but p is the softmax's result already.",
    extra_two="You have an extra 2. That came from the MSE's square, and this cost has none.",
)
def score_slopes(p: Array, Y: Array) -> Array:
    examples, answers = Y.shape
    p = pick(p, squashed_twice=my_softmax(p))
    count = pick(examples, sum_not_mean=1, wrong_count=Either(answers, Y.size, examples**2))
    return pick(p - Y, sign_flipped=Y - p) * pick(1, extra_two=2) / count


def my_softmax_gradient(X: Array, p: Array, Y: Array) -> Array:
    d_scores = (p - Y) / len(Y)
    return X.T @ d_scores


@Exercise(
    my_softmax_gradient,
    cases=[
        (
            [[0.0, 1, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]],
            [[0.2, 0.3, 0.5], *[[0.1, 0.6, 0.3]] * 3],
            np.eye(3)[[2, 2, 1, 0]],
        ),
        ([[1.0, 0, 0, 1], [0, 1, 0, 1]], *PROBABILITIES_AND_ANSWERS[0]),
        ([[1.0, 2, 0], [0, -1, 3], [0.5, 1, 1], [2, 0, -2]], *PROBABILITIES_AND_ANSWERS[1]),
    ],
    returns="a matrix, with a row for each feature and a column for each possible answer",
    hints=[
        "Begin with the slopes along the scores: p - Y, divided by the number of examples.",
        "One weight's slope pairs a column of X with a column of d_scores. But @ takes rows from "
        "the matrix on its left. What turns columns into rows?",
        "It is lesson 07's X.T @ residuals, with d_scores in the place of the residuals.",
    ],
)
@advice(
    transposed="Your rows and columns have changed places. Like W, the result needs a row for "
    "each feature. Which matrix goes on the left of the @?",
    features_left_out="Those are the slopes along the scores. Each must still go back to the "
    "weights, through the features in X.",
)
def softmax_gradient(X: Array, p: Array, Y: Array) -> Array:
    d_scores = score_slopes(p, Y)
    return pick(X.T @ d_scores, transposed=d_scores.T @ X, features_left_out=d_scores)


def my_batch_training(
    gradient: Function, W: Array, X: Array, Y: Array, batches: Any, learning_rate: float
) -> list[Array]:
    path = [W]
    for rows in batches:
        W = W - learning_rate * gradient(W, X[rows], Y[rows])
        path.append(W)
    return path


def gradient(W: Array, X: Array, Y: Array) -> Array:
    """What the lesson hands to the student's loop."""
    return my_softmax_gradient(X, my_softmax(X @ W), Y)


@Exercise(
    my_batch_training,
    cases=[
        (
            gradient,
            np.zeros((2, 2)),
            np.eye(2)[[0, 1, 1]],
            np.eye(2)[[1, 1, 0]],
            [[0, 1], [2, 2]],
            3,
        ),
        (
            gradient,
            [[0.5, -1.0], [0.2, 0.3], [-0.4, 0.0]],
            np.eye(3)[[0, 2, 1, 2, 0]],
            np.eye(2)[[1, 0, 0, 1, 1]],
            [[4, 1, 2], [3, 3, 0], [2, 0, 1]],
            0.7,
        ),
    ],
    returns="a list of matrices: W at the start, and then W after each step",
    hints=[
        "Each turn of the loop takes one batch: for rows in batches.",
        "The slopes for one batch are gradient(W, X[rows], Y[rows]).",
        "Write the step as W = W - ..., which makes a new matrix, and append that to path.",
    ],
)
@advice(
    whole_data="Every step uses all of the examples. Which rows belong to this batch?",
    one_batch="Every step uses the first batch. Each step needs the next one.",
    uphill="You step along the slopes, which is uphill. Descent goes against them.",
    rate_left_out="Your steps are not multiplied by the learning rate.",
    slopes_from_the_start="Every step uses the slopes at the starting W. Where is W by now?",
    start_left_out="Your path lacks its first entry, which is W before any step.",
    kept_before_the_step="Your path has the start twice, and lacks the last W. Does the append "
    "come before the step, or after it?",
    only_the_end="You keep only the last W. The path needs the W after every step.",
)
def batch_training(
    gradient: Function, W: Array, X: Array, Y: Array, batches: Any, learning_rate: float
) -> Any:
    path = [W]
    rate = pick(learning_rate, rate_left_out=1) * pick(1, uphill=-1)
    for batch in batches:
        rows = pick(batch, whole_data=slice(None), one_batch=batches[0])
        W = W - rate * gradient(pick(W, slopes_from_the_start=path[0]), X[rows], Y[rows])
        path.append(W)
    if slipped("kept_before_the_step"):
        path = [path[0], *path[:-1]]
    return pick(path, start_left_out=path[1:], only_the_end=Either(W, [path[0], W]))


def my_intercept_gradient(p: Array, Y: Array) -> Array:
    d_scores = (p - Y) / len(Y)
    return d_scores.sum(axis=0)


@Exercise(
    my_intercept_gradient,
    cases=PROBABILITIES_AND_ANSWERS,
    returns="an array, with one slope for each possible answer",
    styles=(False, True),  # keepdims: a matrix of one row can be added to the scores just as well
    hints=[
        "c is added to the scores, so each path has a local slope of 1. Which paths meet at c[0]?",
        "c[0] is added to the first score of every example: that is a column of the scores.",
        "The slopes along the scores are (p - Y) / len(Y). Add up each column of that.",
    ],
)
@advice(
    summed_over_answers="Your slopes are all 0. Adding up along a row, over the answers, gives "
    "0, since a row of p and a row of Y each add up to 1. Each intercept has a column to itself.",
    summed_over_answers__all="You combine the whole table into one number, which is 0. Each "
    "intercept has a column to itself: which axis runs down it?",
    paths_not_added="You still have a row for each example. What happens where their paths meet?",
)
def intercept_gradient(p: Array, Y: Array) -> Any:
    d_scores = score_slopes(p, Y)
    slopes = d_scores.sum(axis=0, keepdims=style())
    across = d_scores.sum(axis=1, keepdims=style())
    slopes = pick(slopes, summed_over_answers=across, summed_over_answers__all=d_scores.sum())
    return pick(slopes, paths_not_added=d_scores)


def my_dart_hit(p: Array, dart: float) -> int:
    position, end = 0, p[0]
    while end < dart:
        position += 1
        end += p[position]
    return position


@Exercise(
    my_dart_hit,
    # Each dart is under some probability, so that a loop with no running total still returns.
    cases=[
        *(([0.2, 0.5, 0.3], dart) for dart in (0.23, 0.1, 0.48)),
        *(([0.1, 0.0, 0.25, 0.05, 0.6], dart) for dart in (0.12, 0.37, 0.55)),
        *(([0.04, 0.06, 0.9], dart) for dart in (0.08, 0.85)),
        ([0.7, 0.3], 0.69),
        ([0.05, 0.05, 0.9], 0.07),
        ([0.35, 0.65], 0.6),
    ],
    returns="one whole number, a position in p",
    hints=[
        "Where does each stretch end? For [0.2, 0.5, 0.3], they end at 0.2, 0.7 and 1.",
        "Go through p, and keep a running total. Stop at the first total that is past the dart.",
    ],
)
@advice(
    no_running_total="You compare the dart with each probability alone. Where does a stretch end?",
    likeliest="You always pick the likeliest, so every name would be the same. Use the dart.",
    off_by_one="Your position is one out. The first stretch is position 0.",
    probability_returned="You returned the stretch's length, or its end. What is its position?",
    nearest_end="You pick the nearest end of a stretch. Look for the first past the dart.",
    last_not_first="You always end on the last stretch. Stop at the first that ends past the dart.",
    equal_stretches="You give every stretch the same length. Use the probabilities.",
)
def dart_hit(p: Array, dart: float) -> Any:
    ends = np.cumsum(p)
    hit = np.argmax(ends > dart)
    alone = [np.argmax(np.append(p[:-1] > dart, is_last)) for is_last in (p[-1] > dart, True)]
    return pick(
        hit,
        no_running_total=Either(*alone, np.sum(p < dart), np.argmin(abs(p - dart))),
        likeliest=np.argmax(p),
        off_by_one=Either(hit + 1, hit - 1),
        probability_returned=Either(p[hit], ends[hit]),
        nearest_end=np.argmin(abs(ends - dart)),
        last_not_first=len(p) - 1,
        equal_stretches=int(dart * len(p)),
    )
