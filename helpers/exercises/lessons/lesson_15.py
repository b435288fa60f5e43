"""Backpropagation by hand: along a path, where paths meet, over many points, and on a tape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick
from helpers.exercises.common import NUDGE, Pair, pair
from helpers.maths.inputs import Array

Tape = Sequence[tuple[int, int, float]]  # each arrow's source, result and local slope
ONE_POINT = [(3.0, 12.0, 2.0, 1.5), (-2.0, 5.0, 0.7, 4.0), (5.0, -1.0, -1.3, -0.6)]


@advice(
    local_slope_left_out="A slope passes back through a product unchanged. Should it?",
    own_value="Going back through a product, you multiply by the very number that is nudged. "
    "When a grows by h, how much does a × c grow?",
    slopes_added="You add a local slope to the slope that arrives. What do slopes do along a path?",
    local_slope_only="That is how fast the next box changes. How fast does the cost change?",
)
def through_product(slope: Any, own: Any, other: Any, part: str) -> Any:
    """The slope along `own`, where `slope` is the slope along own × other."""
    return pick(
        slope * other,
        part,
        local_slope_left_out=slope,
        own_value=slope * own,
        slopes_added=slope + other,
        local_slope_only=other,
    )


def my_chain_slopes(x: float, y: float, m: float, b: float, v: float) -> tuple[float, ...]:
    line = m * x + b
    prediction = v * line
    residual = y - prediction

    d_residual = 2 * residual
    d_prediction = d_residual * -1
    d_line = d_prediction * v
    return d_line * x, d_line, d_prediction * line


@Exercise(
    my_chain_slopes,
    cases=[(*case, v) for case, v in zip(ONE_POINT, [0.5, -3.0, 2.5], strict=True)],
    returns="three numbers, (dm, db, dv)",
    hints=[
        "Each box's slope is the slope of the box after it, times the local slope between them.",
        "The prediction is taken away from y, so d_prediction is d_residual * -1. "
        "The prediction is a product, so its local slope along line is the other number, v.",
        "m and b lead into line, so their slopes come from d_line. "
        "v leads straight into the prediction, so its slope comes from d_prediction.",
    ],
)
@advice(
    sign_flipped="The sign is wrong. When the prediction goes up, which way does the residual go?",
    residual_left_out="Your slopes stop at the residual. Each should carry d_residual with it.",
    wrong_box="A slope comes from the wrong box. Which box does that parameter's arrow lead into?",
    sum_as_product="Your db has an extra factor. b is added: when it grows by h, so does the line.",
    swapped="Your three slopes are in another order. Return dm, then db, then dv.",
)
def chain_slopes(x: float, y: float, m: float, b: float, v: float) -> Any:
    line = m * x + b
    d_prediction = pick(2 * (y - v * line), residual_left_out=1) * pick(-1, sign_flipped=1)
    d_line = through_product(d_prediction, line, v, "d_line")
    dm = through_product(pick(d_line, "dm", wrong_box=d_prediction), m, x, "dm")
    db = pick(d_line, "db", wrong_box=d_prediction) * pick(1, sum_as_product=Either(b, m * x))
    dv = through_product(pick(d_prediction, "dv", wrong_box=d_line), v, line, "dv")
    return pick((dm, db, dv), swapped=Either((dv, dm, db), (dv, db, dm), (db, dm, dv)))


def my_savings_slopes(x: float, y: float, m: float, b: float) -> Pair:
    first = m * x + b
    second = m * first + b

    d_second = -2 * (y - second)
    dm, db = d_second * first, d_second
    d_first = d_second * m
    return dm + d_first * x, db + d_first


def broken_savings_slopes(x: float, y: float, m: float, b: float) -> Pair:
    first = m * x + b
    second = m * first + b

    d_second = -2 * (y - second)
    dm, db = d_second * first, d_second
    d_first = d_second
    dm, db = d_first * x, d_first
    return dm, db


@Exercise(
    my_savings_slopes,
    broken=broken_savings_slopes,
    cases=ONE_POINT,
    returns="two numbers, (dm, db)",
    hints=[
        "Sketch the boxes. How many arrows leave m? What is the local slope from first to second?",
        "second is m * first + b, so a nudge to first is multiplied on its way there.",
        "The second line that sets dm throws away what the first one found, and so for db. "
        "Where paths meet, slopes add.",
    ],
)
@advice(
    overwritten="Only one of the two years counts. A parameter that is used twice has two paths "
    "to the cost: does the second slope to arrive join the first, or replace it?",
    paths_not_added="You do not add the two paths. The cost feels both changes in full.",
)
def savings_slopes(x: float, y: float, m: float, b: float) -> Any:
    first = m * x + b
    d_second = -2 * (y - (m * first + b))
    d_first = through_product(d_second, first, m, "d_first")

    def joined(late: float, early: float, part: str) -> Any:
        others = Either(late * early, (late + early) / 2, late - early)
        return pick(late + early, part, overwritten=Either(early, late), paths_not_added=others)

    return pair(joined(d_second * first, d_first * x, "dm"), joined(d_second, d_first, "db"))


@advice(
    divided_twice="The number of points divides twice. Once, on the way back, is enough.",
    paths_not_added="You still have a slope for each point. What happens where their paths meet?",
)
def over_points(slopes: Array, part: str) -> Any:
    return pick(np.sum(slopes), part, divided_twice=np.mean(slopes), paths_not_added=slopes)


def my_fading_slopes(x: Array, y: Array, a: float, k: float) -> Pair:
    exponent = k * x
    fraction = np.exp(exponent)
    prediction = a * fraction

    d_prediction = -2 * (y - prediction) / len(y)
    d_fraction = d_prediction * a
    d_exponent = d_fraction * fraction
    da = np.sum(d_prediction * fraction)
    dk = np.sum(d_exponent * x)
    return da, dk


@Exercise(
    my_fading_slopes,
    cases=[
        ([0, 2, 3], [3.0, 1.0, 0.5], 2.0, -0.5),
        ([0.5, 1.5, 2.5, 4.0], [1.2, 2.0, -0.7, 0.4], 0.7, 0.3),
        ([-1.0, 0.2, 1.1, 1.9, 3.0], [-0.5, 0.6, 1.5, 0.3, -1.3], -1.4, -0.9),
    ],
    returns="two numbers, (da, dk)",
    hints=[
        "Go back one box at a time, keeping one slope for each point. Use np.sum only when you "
        "reach a parameter, because that is where the points' paths meet.",
        "The prediction is a product, a * fraction. So d_fraction is d_prediction times the other "
        "number, a. In the same way, each point sends d_prediction * fraction back to a.",
        "The local slope of np.exp is its own result, so d_exponent is d_fraction * fraction. "
        "The exponent is another product, k * x, so each point sends d_exponent * x back to k.",
    ],
)
@advice(
    exp_left_out="A slope passes back through np.exp unchanged. It has a local slope too.",
    input_for_output="You use the exponent as the local slope of np.exp. "
    "Which number did the nudging match: what went in, or what came out?",
    exp_taken_twice="You take np.exp of the fraction, which is the result of np.exp already.",
    wrong_box="Your da comes from the wrong box. Which box does the arrow from a lead into?",
)
def fading_slopes(x: Array, y: Array, a: float, k: float) -> Any:
    fraction = np.exp(k * x)
    d_prediction = -2 * (y - a * fraction) / len(y)
    d_fraction = through_product(d_prediction, fraction, a, "d_fraction")
    local = pick(fraction, exp_left_out=1, input_for_output=k * x, exp_taken_twice=np.exp(fraction))
    da = through_product(pick(d_prediction, wrong_box=d_fraction), a, fraction, "da")
    dk = through_product(d_fraction * local, k, x, "dk")
    return pair(over_points(da, "da"), over_points(dk, "dk"))


def my_backward(tape: Tape, box_count: int) -> Array:
    slopes = np.zeros(box_count)
    slopes[-1] = 1
    for source, result, local_slope in reversed(tape):
        slopes[source] += local_slope * slopes[result]
    return slopes


# These tapes are tuples. As lists they would become arrays, and a box's number a float.
@Exercise(
    my_backward,
    cases=[
        (((0, 1, 3), (1, 2, -2), (0, 3, 4), (2, 3, 5)), 4),
        (((0, 2, 1.5), (1, 2, -0.4), (2, 3, 0.7), (2, 3, 0.7), (3, 4, 2.5)), 5),
        (((1, 2, -2), (1, 3, 0.3), (2, 4, 6), (3, 5, 9), (3, 6, -1.2), (4, 6, 0.5)), 7),
    ],
    returns="an array, with one slope for each box",
    hints=[
        "Start with a slope of 0 in every box but the last. The last is the cost, whose slope "
        "is 1. Then loop over the arrows, from the last to the first.",
        "for source, result, local_slope in reversed(tape): gives you one arrow at a time. "
        "The box that it leads into has the slope slopes[result].",
        "Each arrow sends local_slope * slopes[result] back to its source. Add that to "
        "slopes[source], because another arrow may already have sent something there.",
    ],
)
@advice(
    played_forward="You play the tape from its start, so arrows are followed back from boxes "
    "that have no slope yet. Which arrow should come first?",
    overwritten="Where two arrows leave one box, only one of them counts. Does the second slope "
    "to arrive join the first, or replace it?",
    local_slope_only="Each box gets only its arrows' local slopes. What should multiply them?",
    local_slope_left_out="Slopes pass back along the arrows unchanged. What should multiply them?",
    slopes_added="You add a local slope to the slope that arrives. What do slopes do along a path?",
    all_start_at_one="Every box starts with a slope of 1. Only the cost should.",
)
def backward(tape: Tape, box_count: int) -> Array:
    slopes = np.full(box_count, pick(0.0, all_start_at_one=1.0))
    slopes[-1] = 1
    for source, result, local_slope in pick(tape[::-1], played_forward=tape):
        arriving = pick(
            slopes[result] * local_slope,
            local_slope_only=local_slope,
            local_slope_left_out=slopes[result],
            slopes_added=slopes[result] + local_slope,
        )
        slopes[source] = pick(slopes[source], overwritten=0) + arriving
    return slopes


def my_divide_slopes(a: float, c: float) -> Pair:
    along_a = 1 / c
    along_c = -a / c**2
    return along_a, along_c


@Exercise(
    my_divide_slopes,
    cases=[(6.0, 2.5), (-3.0, 4.0), (0.7, -5.0), (9.0, 0.3)],
    returns="two numbers, (along_a, along_c)",
    hints=[
        "a / c is the product of a and 1 / c, and the table has the local slope of a product.",
        "Over the denominator c × (c + h), the top is a × c − a × (c + h), which is −a × h.",
        "Divide by h, and you have −a ÷ (c × (c + h)). What is left when h is too small to count?",
    ],
    error_causes=NUDGE,
)
@advice(
    as_for_a_product="Along a, you have the slope of a × c. What is a multiplied by in a / c?",
    sign_flipped="Along c, the sign is wrong. Share 6 among more people: does each get more?",
    not_squared="Along c, your denominator is short of a factor. What does c × (c + h) become?",
    numerator_lost="Along c, your slope ignores a. What if a were twice as large?",
    wrong_brackets="Along c, check what is squared, and what is divided by what.",
    estimated="Your slopes are close, but estimated from a nudge. Let h shrink to nothing.",
)
def divide_slopes(a: float, c: float) -> Any:
    below = pick(c * (c + pick(0, estimated=Either(0.01, 1e-3, 1e-4, 1e-5, 1e-6))), not_squared=c)
    size = pick(pick(a, numerator_lost=1) / below, wrong_brackets=Either(a, (a / c) ** 2))
    return pair(pick(1 / c, as_for_a_product=c), pick(-size, sign_flipped=size))
