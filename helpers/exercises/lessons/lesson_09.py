"""Local minima: restarts, and gradient ascent."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.maths.inputs import Array


def my_best_end(cost: Function, ends: Array) -> float:
    costs = [cost(w) for w in ends]
    return ends[np.argmin(costs)]


def my_climb(slope: Function, w: float, learning_rate: float, iterations: int) -> float:
    for _ in range(iterations):
        w = w + learning_rate * slope(w)
    return w


def three_minus_w(w: float) -> float:
    return 3 - w


EXERCISES = [
    Exercise(
        my_best_end,
        returns="one number, the end with the lowest cost",
        cases=[
            (np.square, [-3, 0.5, 2]),
            (np.cos, [0.2, 6, 3.1, -1]),
            (np.sin, [4.7, 1.5, -3, 0.1, 9]),
            (three_minus_w, [1, -2, 8]),
        ],
        hints=[
            "cost is a function, so cost(w) gives the cost at one end.",
            "Make a list of those costs. np.argmin gives the position of the lowest.",
        ],
        mistakes=[
            common.COST_RETURNED.made_by(lambda cost, ends: cost(ends).min()),
            common.POSITION_RETURNED.made_by(lambda cost, ends: cost(ends).argmin()),
            common.HIGHEST_COST.made_by(lambda cost, ends: ends[cost(ends).argmax()]),
            Mistake(
                "smallest_w", "You picked the smallest w. Which w has the smallest cost?"
            ).made_by(lambda cost, ends: ends.min()),
        ],
    ),
    Exercise(
        my_climb,
        returns="one number, the final w",
        cases=[(three_minus_w, 1.0, 0.5, 2), (np.cos, -0.5, 0.3, 6), (np.sin, 4.0, 0.1, 11)],
        hints=[
            "Start from the loop of gradient descent. Only the direction of the step changes.",
            "slope(w) is positive where the curve rises to the right, so add the step to w.",
        ],
        mistakes=[
            Mistake(
                "sign_flipped", "Your steps still go downhill. Which sign turns them round?"
            ).made_by(lambda slope, w, rate, count: my_climb(slope, w, -rate, count)),
            common.MISSING_RATE.made_by(lambda slope, w, rate, count: my_climb(slope, w, 1, count)),
            common.STALE_GRADIENT.made_by(
                lambda slope, w, rate, count: w + count * rate * slope(w)
            ),
            common.RETURNS_IN_LOOP.made_by(lambda slope, w, rate, count: w + rate * slope(w)),
            common.OFF_BY_ONE.made_by(
                lambda slope, w, rate, count: my_climb(slope, w, rate, count - 1),
                lambda slope, w, rate, count: my_climb(slope, w, rate, count + 1),
            ),
        ],
    ),
]
