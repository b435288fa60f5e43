"""The test scores: when to stop, and how to read the result."""

import math
from itertools import product

import numpy as np

from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.exercises.lessons.lesson_01 import line_mistakes, my_mae, my_mse, of_residuals
from helpers.exercises.lessons.lesson_03 import Pair, my_descent, my_step
from helpers.exercises.line_cases import DATA, LINE_CASES
from helpers.maths.inputs import Array


def my_has_settled(previous: float, cost: float, tolerance: float) -> bool:
    return math.isfinite(cost) and math.isclose(previous, cost, rel_tol=tolerance)


def my_settle(x: Array, y: Array, learning_rate: float, tolerance: float, iterations: int) -> Pair:
    m, b = 0.0, 0.0
    previous = np.mean((y - (m * x + b)) ** 2)
    for _ in range(iterations):
        residuals = y - (m * x + b)
        dm = -2 * np.mean(x * residuals)
        db = -2 * np.mean(residuals)
        m, b = m - learning_rate * dm, b - learning_rate * db
        cost = np.mean((y - (m * x + b)) ** 2)
        if math.isfinite(cost) and math.isclose(previous, cost, rel_tol=tolerance):
            break
        previous = cost
    return m, b


def my_typical_miss(x: Array, y: Array, m: float, b: float) -> float:
    residuals = y - (m * x + b)
    return np.sqrt(np.mean(residuals**2))


# Stop tests

INFINITE_COSTS = [(math.inf, math.inf), (1e300, math.inf), (math.inf, 50.0)]


def _whatever_at_infinity(test: Function) -> list[Function]:
    """`test`, with each way of answering for infinite costs. The first says False to them all."""

    def version(answers: tuple[bool, ...]) -> Function:
        fixed = dict(zip(INFINITE_COSTS, answers, strict=True))
        return lambda old, new, share: fixed.get((old, new), test(old, new, share))

    return list(map(version, product([False, True], repeat=len(INFINITE_COSTS))))


def _within_amount(previous: float, cost: float, tolerance: float) -> bool:
    return abs(previous - cost) <= tolerance


# Loops that stop


def _settling(test: Function, extra_steps: int = 0) -> Function:
    """A loop that ends `extra_steps` after the first step to pass `test`."""

    def settle(x: Array, y: Array, rate: float, tolerance: float, most: int) -> Pair:
        path = [(0.0, 0.0)]
        for steps in range(1, most + 1):
            path.append(my_step(x, y, *path[-1], rate))
            if test(my_mse(x, y, *path[-2]), my_mse(x, y, *path[-1]), tolerance):
                return my_descent(x, y, rate, min(steps + extra_steps, most))
        return path[-1]

    return settle


def _either_loop(test: Function) -> list[Function]:
    """A loop may measure the cost after its step, or before it and so notice one step later."""
    return [_settling(test), _settling(test, extra_steps=1)]


def _without_limit(settle: Function) -> Function:
    return lambda x, y, rate, tolerance, most: settle(x, y, rate, tolerance, 10_000)


STOP_TOO_LOOSE = Mistake(
    "stop_too_loose",
    "You compare the change with the tolerance itself, so any small cost would look settled. "
    "The tolerance is a share of the cost.",
)
STOP_REVERSED = Mistake(
    "stop_reversed", "Your test is the wrong way round: it stops while the cost is still changing."
)
TOLERANCE_IGNORED = Mistake(
    "tolerance_ignored",
    "The tolerance has no effect on your test. Unless told, math.isclose uses its own.",
)

EXERCISES = [
    Exercise(
        my_has_settled,
        returns="True or False",
        cases=[
            (50.0, 40.0, 0.01),
            (50.0, 49.9, 0.01),
            (0.002, 0.001, 0.01),
            (9000.0, 8999.0, 0.001),
            (40.0, 50.0, 0.01),
            (31.6, 31.59, 1e-6),
            (7.0, 7.0, 1e-9),
            (0.5, 0.4999, 0.001),
            (20.0, 20.01, 0.01),
            (80.0, 78.8, 0.01),
            (80.0, 79.4, 0.01),
            *((*costs, 0.01) for costs in INFINITE_COSTS),
        ],
        hints=[
            "Two things must be true: the cost is finite, and it is close to the previous one.",
            "Join math.isfinite(cost) and a call to math.isclose with the word and.",
            "math.isclose takes the two costs, and then rel_tol=tolerance.",
        ],
        mistakes=[
            STOP_REVERSED.made_by(*_whatever_at_infinity(lambda *case: not my_has_settled(*case))),
            Mistake(
                "fooled_by_infinity",
                "Your test is right for ordinary costs, but an infinite cost passes it. "
                "A run that has blown up would look finished.",
            ).made_by(*_whatever_at_infinity(my_has_settled)[1:]),
            STOP_TOO_LOOSE.made_by(*_whatever_at_infinity(_within_amount)),
            Mistake(
                "rise_counts",
                "A cost that jumps up passes your test. Is a big rise a small change?",
            ).made_by(*_whatever_at_infinity(lambda old, new, share: old - new <= share * old)),
            TOLERANCE_IGNORED.made_by(
                *_whatever_at_infinity(lambda old, new, share: math.isclose(old, new))
            ),
        ],
    ),
    Exercise(
        my_settle,
        returns="two numbers, the final (m, b)",
        parts=("m", "b"),
        cases=[
            (*DATA[0], 0.02, 0.05, 50),
            (*DATA[1], 0.01, 0.01, 60),
            (*DATA[2], 0.03, 1e-4, 200),
            (*DATA[3], 0.01, 1e-6, 6),
        ],
        hints=[
            "After each step, compute the new cost and compare it with the one before.",
            "If my_has_settled(previous, cost, tolerance) is true, break leaves the loop.",
            "Otherwise the new cost becomes the previous one: previous = cost, after the test.",
        ],
        # A loop may also test a step before it keeps it, and so end one step sooner.
        also_right=[_settling(my_has_settled, extra_steps) for extra_steps in (1, -1)],
        mistakes=[
            Mistake(
                "never_stops",
                "Your loop always uses every iteration. Is previous brought up to date on each "
                "turn, and does anything leave the loop?",
            ).made_by(lambda x, y, rate, tolerance, most: my_descent(x, y, rate, most)),
            Mistake(
                "stops_at_once",
                "Your loop ends at its first test. Is previous overwritten before the test, "
                "or the test reversed, or the return inside the loop?",
            ).made_by(*(_settling(lambda *costs: True, extra) for extra in (-1, 0, 1))),
            TOLERANCE_IGNORED.made_by(
                *_either_loop(lambda old, new, share: math.isclose(old, new))
            ),
            STOP_TOO_LOOSE.made_by(*_either_loop(_within_amount)),
            Mistake(
                "limit_ignored",
                "Your loop runs until the cost settles, however long that takes. "
                "What is the parameter iterations for?",
            ).made_by(*map(_without_limit, _either_loop(my_has_settled))),
        ],
    ),
    Exercise(
        my_typical_miss,
        returns="one number",
        cases=LINE_CASES,
        hints=[
            "The MSE is in squared marks. What undoes a square?",
            "Compute the MSE first, then give that one number to np.sqrt.",
        ],
        mistakes=[
            Mistake(
                "root_missing", "That is the MSE, in squared units. What undoes a square?"
            ).made_by(my_mse),
            Mistake(
                "root_before_mean",
                "That is the mean absolute error, which is what a root of each square gives. "
                "Here the root comes last.",
            ).made_by(my_mae),
            Mistake("sum_not_mean", "You took the root of a sum. Did you take the mean?").made_by(
                of_residuals(np.linalg.norm)
            ),
            *line_mistakes(my_typical_miss),
        ],
    ),
]
