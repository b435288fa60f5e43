"""The test scores: when to stop, and how to read the result."""

import math

import numpy as np

from helpers.exercises.definitions import Exercise, Mistake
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


def _settle_one_step_later(x: Array, y: Array, rate: float, tolerance: float, most: int) -> Pair:
    """The loop of many tutorials, which measures the cost before each step and tests it after."""
    return my_step(x, y, *my_settle(x, y, rate, tolerance, most - 1), rate)


def _settle_after_one_step(x: Array, y: Array, rate: float, tolerance: float, most: int) -> Pair:
    return my_descent(x, y, rate, 1)


STOP_REVERSED = Mistake(
    "stop_reversed", "Your test is the wrong way round: it stops while the cost is still changing."
)
TOLERANCE_IGNORED = Mistake(
    "tolerance_ignored", "The tolerance has no effect. Unless told, math.isclose uses its own."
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
            (math.inf, math.inf, 0.01),
            (1e300, math.inf, 0.01),
        ],
        hints=[
            "Two things must be true: the cost is finite, and it is close to the previous one.",
            "Join math.isfinite(cost) and a call to math.isclose with the word and.",
            "math.isclose takes the two costs, and then rel_tol=tolerance.",
        ],
        mistakes=[
            STOP_REVERSED.made_by(
                lambda *case: not my_has_settled(*case),
                lambda old, new, share: not math.isclose(old, new, rel_tol=share),
                lambda old, new, share: math.isfinite(new) and not my_has_settled(old, new, share),
            ),
            Mistake(
                "fooled_by_infinity",
                "A cost that has blown up to infinity passes your test, "
                "so a diverged run would look finished.",
            ).made_by(
                lambda old, new, share: math.isclose(old, new, rel_tol=share),
                lambda old, new, share: abs(old - new) <= share * max(old, new),
            ),
            Mistake(
                "stop_too_loose",
                "You compare the change with the tolerance itself, so any small cost looks "
                "settled. The tolerance is a share of the cost.",
            ).made_by(
                lambda old, new, share: abs(old - new) <= share,
                lambda old, new, share: math.isclose(old, new, abs_tol=share),
            ),
            Mistake(
                "rise_counts", "A rising cost passes your test. Is a rise a small change?"
            ).made_by(
                lambda old, new, share: old - new <= share * old,
                lambda old, new, share: math.isfinite(new) and old - new <= share * old,
            ),
            TOLERANCE_IGNORED.made_by(
                lambda old, new, share: my_has_settled(old, new, 1e-9),
                lambda old, new, share: math.isclose(old, new),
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
            (*DATA[2], 0.03, 1e-4, 80),
            (*DATA[3], 0.01, 1e-6, 6),
        ],
        hints=[
            "After each step, compute the new cost and compare it with the one before.",
            "If my_has_settled(previous, cost, tolerance) is true, break leaves the loop.",
            "Otherwise the new cost becomes the previous one: previous = cost, after the test.",
        ],
        also_right=[_settle_one_step_later],
        mistakes=[
            Mistake(
                "never_stops",
                "Your loop always uses every iteration. Is previous brought up to date on each "
                "turn, and does anything leave the loop?",
            ).made_by(lambda x, y, rate, tolerance, most: my_descent(x, y, rate, most)),
            Mistake(
                "stops_at_once",
                "Your loop ends after one step. Is previous overwritten before the test, "
                "or the test reversed, or the return inside the loop?",
            ).made_by(_settle_after_one_step),
            TOLERANCE_IGNORED.made_by(
                lambda x, y, rate, tolerance, most: my_settle(x, y, rate, 1e-9, most)
            ),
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
            Mistake("root_missing", "That is the MSE, which is still in squared units.").made_by(
                my_mse
            ),
            Mistake(
                "root_before_mean",
                "That is the mean absolute error, which is what a root of each square gives. "
                "Here the root comes last.",
            ).made_by(my_mae),
            Mistake("sum_not_mean", "You took the root of a sum, and a mean is due.").made_by(
                of_residuals(np.linalg.norm)
            ),
            *line_mistakes(my_typical_miss),
        ],
    ),
]
