"""The cost of one parameter: a sweep, its winner, and the update rule."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Mistake, Number
from helpers.exercises.line_cases import DATA
from helpers.maths.inputs import Array


def my_cost_of_w(x: Array, y: Array, W: float) -> Number:
    residuals = y - W * x
    return np.mean(residuals**2)


def my_best_w(candidates: Array, costs: Array) -> float:
    position = np.argmin(costs)
    return candidates[position]


def my_update(W: float, slope_here: float, learning_rate: float) -> float:
    return W - learning_rate * slope_here


EXERCISES = [
    Exercise(
        my_cost_of_w,
        returns="one number, the cost",
        quantity="cost",
        cases=[(*data, W) for data, W in zip(DATA, [3.0, -1.5, 20.0, 0.4, 0.0], strict=True)],
        hints=[
            "This is the MSE of lesson 01, for a line with no intercept.",
            "The predictions are W * x. Take them from y, square, and take the mean.",
        ],
        mistakes=[
            *common.averaging_mistakes(lambda x, y, W: (y - W * x) ** 2),
            common.HALF_MSE.made_by(common.times(0.5, my_cost_of_w)),
            common.NOT_SQUARED.made_by(
                lambda x, y, W: np.mean(y - W * x), lambda x, y, W: np.mean(W * x - y)
            ),
            common.SQUARED_AFTER_MEAN.made_by(lambda x, y, W: np.mean(y - W * x) ** 2),
        ],
    ),
    Exercise(
        my_best_w,
        returns="one number, the candidate with the lowest cost",
        cases=[
            ([-1, 0.5, 2, 3.5], [9, 4, 1.5, 6]),
            ([7, -2.5, 4, 10, 0.1], [30, 0.2, 12, 55, 3]),
            ([0.3, 1.3, 2.3], [800, 650, 410]),
            ([5, -4, 8], [120, 470, 300]),
        ],
        hints=[
            "Find the position of the lowest cost, then look at that position in candidates.",
            "np.argmin(costs) gives the position, and square brackets look it up.",
        ],
        mistakes=[
            common.COST_RETURNED.made_by(lambda candidates, costs: costs.min()),
            common.POSITION_RETURNED.made_by(lambda candidates, costs: costs.argmin()),
            common.HIGHEST_COST.made_by(lambda candidates, costs: candidates[costs.argmax()]),
        ],
    ),
    Exercise(
        my_update,
        returns="one number, the next W",
        cases=[(5.0, 8.0, 0.1), (-2.0, -14.0, 0.05), (0.7, 0.3, 0.4), (1.5, 0.0, 0.2)],
        hints=[
            "Where the slope is positive, W should get smaller.",
            "The size of the step is the learning rate times the slope. Take it away from W.",
        ],
        mistakes=[
            common.UPHILL.made_by(lambda W, slope, rate: W + rate * slope),
            common.MISSING_RATE.made_by(lambda W, slope, rate: W - slope),
            Mistake(
                "fixed_step",
                "Your step has the same size however steep the slope is. What should set its size?",
            ).made_by(
                lambda W, slope, rate: W - rate * np.sign(slope),
                lambda W, slope, rate: W - rate * (1 if slope > 0 else -1),
                lambda W, slope, rate: W - rate * (1 if slope >= 0 else -1),
                lambda W, slope, rate: W - rate,
            ),
            Mistake("step_only", "That is the step alone. Where does it leave W?").made_by(
                lambda W, slope, rate: rate * slope, lambda W, slope, rate: -rate * slope
            ),
        ],
    ),
]
