"""Mini-batches, a falling rate, and momentum."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.exercises.lessons.lesson_03 import Pair, my_step
from helpers.exercises.line_cases import STEP_CASES
from helpers.maths.inputs import Array


def my_one_pass(
    x: Array, y: Array, m: float, b: float, learning_rate: float, batch_size: int
) -> Pair:
    for first in range(0, len(x), batch_size):
        x_batch = x[first : first + batch_size]
        y_batch = y[first : first + batch_size]
        residuals = y_batch - (m * x_batch + b)
        dm = -2 * np.mean(x_batch * residuals)
        db = -2 * np.mean(residuals)
        m, b = m - learning_rate * dm, b - learning_rate * db
    return m, b


def my_falling_rates(first_rate: float, passes: int, steps_per_pass: int) -> list[float]:
    rates = []
    for k in range(passes * steps_per_pass):
        rates.append(first_rate / (1 + k / steps_per_pass))
    return rates


def my_momentum_step(
    w: float, velocity: float, gradient: float, learning_rate: float, beta: float
) -> Pair:
    velocity = beta * velocity + gradient
    return w - learning_rate * velocity, velocity


def _pass_over(batches: Function) -> Function:
    """A pass that steps on each (first row, end row) of `batches(rows, batch_size)`."""

    def one_pass(x: Array, y: Array, m: float, b: float, rate: float, size: int) -> Pair:
        for first, end in batches(len(x), size):
            m, b = my_step(x[first:end], y[first:end], m, b, rate)
        return m, b

    return one_pass


def _pass_dividing_by_size(x: Array, y: Array, m: float, b: float, rate: float, size: int) -> Pair:
    for first in range(0, len(x), size):
        rows = slice(first, first + size)
        m, b = my_step(x[rows], y[rows], m, b, rate * len(x[rows]) / size)
    return m, b


def _rates_counting(count: Function) -> Function:
    """A schedule that uses `count(k, steps_per_pass)` where k is due."""
    return lambda rate, passes, steps: rate / (1 + count(np.arange(passes * steps), steps) / steps)


EXERCISES = [
    Exercise(
        my_one_pass,
        returns="two numbers, (m, b) after the pass",
        parts=("m", "b"),
        cases=[(*case, size) for case, size in zip(STEP_CASES, [2, 1, 2, 3, 4], strict=True)],
        hints=[
            "range(0, len(x), batch_size) gives the first row of each batch.",
            "x[first : first + batch_size] is one batch of x. Slice y the same way.",
            "Give the two slices to helpers.gradient, and update m and b inside the loop.",
        ],
        mistakes=[
            Mistake("all_rows", "Each of your steps uses all the rows, not its own batch.").made_by(
                _pass_over(lambda n, size: [(0, n) for _ in range(0, n, size)]),
                _pass_over(lambda n, size: [(0, n)]),
            ),
            Mistake(
                "short_batch_dropped",
                "The rows in the last, short batch are never used. Where does your loop stop?",
            ).made_by(
                _pass_over(lambda n, size: [(i, i + size) for i in range(0, n - size + 1, size)])
            ),
            Mistake(
                "batches_overlap", "Your batches overlap. How far apart should their first rows be?"
            ).made_by(_pass_over(lambda n, size: [(i, i + size) for i in range(n)])),
            Mistake(
                "divided_by_batch_size",
                "You always divide by batch_size. How many rows does the last batch have?",
            ).made_by(_pass_dividing_by_size),
            common.RETURNS_IN_LOOP.saying(
                "Only the first batch is used. Is the return indented into the loop?"
            ).made_by(_pass_over(lambda n, size: [(0, size)])),
        ],
    ),
    Exercise(
        my_falling_rates,
        returns="a list or array with one rate for each step",
        cases=[(0.6, 2, 2), (0.1, 3, 4), (0.25, 4, 3)],
        hints=[
            "There are passes * steps_per_pass steps in all, and k counts through them from 0.",
            "One loop over k is enough. Append first_rate / (1 + k / steps_per_pass) each time.",
        ],
        mistakes=[
            Mistake(
                "schedule_reset",
                "Your rate jumps back up at the start of each pass. Does k start again from 0?",
            ).made_by(_rates_counting(lambda k, steps: k % steps)),
            Mistake(
                "falls_by_pass", "Your rate falls once a pass. It should fall at every step."
            ).made_by(_rates_counting(lambda k, steps: k - k % steps)),
            Mistake(
                "off_by_one", "The first step should use first_rate itself: k starts at 0."
            ).made_by(_rates_counting(lambda k, steps: k + 1)),
        ],
    ),
    Exercise(
        my_momentum_step,
        returns="two numbers, the next (w, velocity)",
        parts=("w", "velocity"),
        cases=[(5.0, 2.0, 4.0, 0.1, 0.8), (-1.5, -6.0, 2.5, 0.03, 0.9), (0.4, 0.0, -7.0, 0.2, 0.3)],
        hints=[
            "Update the velocity first, and then move w with the new velocity.",
            "The new velocity is beta * velocity + gradient. Use it in place of the gradient.",
        ],
        mistakes=[
            Mistake(
                "old_velocity", "w moves with the old velocity. Which line comes first?"
            ).made_by(lambda w, v, g, rate, beta: (w - rate * v, beta * v + g)),
            Mistake("velocity_unused", "Your velocity is right, but w does not use it.").made_by(
                lambda w, v, g, rate, beta: (w - rate * g, beta * v + g)
            ),
            Mistake(
                "other_convention",
                "Some texts scale the gradient as it joins the velocity. That is a fair "
                "convention, but this course adds the gradient as it is.",
            ).made_by(
                lambda w, v, g, rate, beta: my_momentum_step(w, v, (1 - beta) * g, rate, beta),
                lambda w, v, g, rate, beta: my_momentum_step(w, v, rate * g, 1.0, beta),
                lambda w, v, g, rate, beta: my_momentum_step(w, v, -rate * g, -1.0, beta),
            ),
            common.UPHILL.made_by(
                lambda w, v, g, rate, beta: my_momentum_step(w, v, g, -rate, beta)
            ),
            common.SWAPPED.made_by(lambda *case: my_momentum_step(*case)[::-1]),
        ],
    ),
]
