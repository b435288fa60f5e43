"""A network's forward pass, backward pass and training loop, and more practice with its units."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick
from helpers.exercises.common import moved, turns
from helpers.exercises.lessons.lesson_15 import over_points, through_product
from helpers.maths.inputs import Array

Triple = tuple[Any, Any, Any]
POINTS = [
    ([-1.0, 0.5, 2.0], [0.4, -1.1, 0.9]),
    ([-1.6, -0.3, 0.8, 1.4], [1.2, 0.2, -0.7, 2.0]),
    ([0.2, -0.9, 1.1, 1.9, -2.0], [-0.5, 0.6, 1.5, 0.3, -1.3]),
]


def _on_points(*parameters: tuple[float, ...]) -> list[tuple[Any, ...]]:
    return [(*points, *numbers) for points, numbers in zip(POINTS, parameters, strict=True)]


def my_hill(x: Array, left: float, right: float, height: float, m: float) -> Array:
    up = height / 2 * np.tanh(m * x - m * left)
    down = -height / 2 * np.tanh(m * x - m * right)
    return up + down


@Exercise(
    my_hill,
    cases=[
        ([0.0, 1.0, 2.0, 3.5], 1.0, 3.0, 5.0, 4.0),
        ([-2.0, -1.2, 0.1, 0.6, 1.0], -1.5, 0.4, 0.8, 2.5),
        ([-4.0, -2.5, 1.0], -3.0, -2.0, 3.0, 0.7),
    ],
    returns="an array, with the hill's height at each x",
    hints=[
        "A unit is halfway along its ramp where its line is 0. Solve m × left + b = 0 for b.",
        "tanh runs from −1 to 1, so a ramp's height is twice its v.",
        "One unit is height / 2 * np.tanh(m * x - m * left). The other falls, at right.",
    ],
)
@advice(
    wrong_side="A ramp is on the wrong side of 0. Which sign does its b need?",
    b_not_scaled="Your b takes no account of m. Which b makes m × x + b zero at a ramp's middle?",
    twice_as_high="Your ramps are twice too high. How far is it from tanh's bottom to its top?",
    both_rise="Your ramps go the same way, like a staircase. One should undo the other.",
    upside_down="You have made a hollow. Which unit should rise, and which fall?",
)
def hill(x: Array, left: float, right: float, height: float, m: float) -> Array:
    def unit(place: float, part: str) -> Array:
        b = -place * pick(m, part, b_not_scaled=Either(1, 1 / m)) * pick(1, part, wrong_side=-1)
        return pick(height / 2, twice_as_high=height) * np.tanh(m * x + b)

    up, down = unit(left, "the left unit"), unit(right, "the right unit")
    return pick(up - down, both_rise=up + down, upside_down=down - up)


@advice(
    bend_left_out="A slope passes back through a tanh unchanged. The bend has a local slope too.",
    bent_twice="You take tanh of the bend's output. The local slope needs that output as it is.",
    input_for_output="You find the bend's local slope from its input. The rule uses its output.",
    not_squared="Check the bend's local slope against the rule: what is squared, and what is not?",
    added_too_soon="The points' slopes are added up at a bend. That waits until a parameter.",
)
def through_tanh(slope: Array, line: Array, part: str) -> Any:
    hidden = np.tanh(line)
    output = pick(hidden, part, bent_twice=np.tanh(hidden), input_for_output=line)
    local = pick(1 - output**2, part, not_squared=Either(1 - output, (1 - output) ** 2))
    return pick(slope * local, part, bend_left_out=slope, added_too_soon=np.sum(slope * local))


# No case has as many units as points, so a table that lies the wrong way round cannot pass.
NETWORKS = [
    ([[1.0, -0.5], [0.2, 0.7], [2.0, -1.5]], *POINTS[0]),
    ([[0.8, -1.2, 0.3], [-0.4, 0.5, 1.1], [1.5, 0.6, -0.9]], *POINTS[1]),
    ([[-0.7], [0.3], [1.8]], *POINTS[2]),
    ([[0.4, -0.9, 1.3, 0.6], [1.0, 0.1, -0.6, -1.4], [-0.8, 1.1, 0.5, 2.0]], [1, -2], [0.5, 3.0]),
]
MATMUL = (
    "The two sides of an @ do not fit. A table needs one column for each entry of the vector. "
    "Print both shapes. The transpose, .T, turns a table's rows into columns."
)


def my_network_forward(w: Array, x: Array) -> tuple[Array, Array]:
    m, b, v = w
    line = x[:, None] * m + b
    hidden = np.tanh(line)
    prediction = hidden @ v
    return hidden, prediction


@Exercise(
    my_network_forward,
    cases=[(w, x) for w, x, _ in NETWORKS],
    returns="a table and an array, (hidden, prediction)",
    hints=[
        "line needs a row for each point and a column for each unit. Stand x up as a column, "
        "and multiply it by the row m.",
        "line is x[:, None] * m + b. np.tanh bends every entry of a table at once.",
        "Each prediction is one row of hidden, multiplied by v and added up. "
        "That is a matrix times a vector, as in lesson 07: hidden @ v.",
    ],
    error_causes={
        "could not be broadcast": "Two arrays do not fit together. Print the shape of each. Are "
        "they the two that you meant? Only a column of x pairs every x with every m.",
        "matmul": MATMUL,
    },
)
@advice(
    intercept_left_out="b has no effect on your lines. Each unit's line is m × x + b.",
    intercept_outside="You add b after the bend. It belongs to the line, inside the tanh.",
    bend_left_out="Your hidden values are the straight lines. What bends them?",
    table_turned="Your hidden has a row for each unit. It should have a row for each point.",
    line_returned="You return the lines. The backward pass needs hidden, which is after the bend.",
    weights_left_out="v has no effect on your prediction. Each unit's output has its own weight.",
    units_not_added="Your prediction still has a column for each unit. What adds up each row?",
    wrong_sum="Your prediction adds up over the points. Each point needs its own prediction, "
    "added up over the units.",
    mean_not_sum="Your prediction is the mean of the units' parts. It should be their sum.",
    swapped="Your two results are in the other order. Return hidden, and then prediction.",
)
def network_forward(w: Array, x: Array) -> Any:
    m, b, v = w
    product = x[:, None] * m
    line = product + pick(b, intercept_left_out=0)
    hidden = pick(np.tanh(line), bend_left_out=line, intercept_outside=np.tanh(product) + b)
    parts = hidden * pick(v, weights_left_out=1)
    prediction = pick(
        parts.sum(axis=1),
        units_not_added=parts,
        wrong_sum=Either(parts.sum(), parts.sum(axis=0)),
        mean_not_sum=parts.mean(axis=1),
    )
    table = pick(hidden, table_turned=hidden.T, line_returned=line)
    return pick((table, prediction), swapped=(prediction, table))


def my_network_backward(w: Array, x: Array, y: Array, hidden: Array, prediction: Array) -> Triple:
    m, b, v = w
    d_prediction = -2 * (y - prediction) / len(y)
    d_hidden = d_prediction[:, None] * v
    d_line = d_hidden * (1 - hidden**2)
    dm = d_line.T @ x
    db = d_line.sum(axis=0)
    dv = hidden.T @ d_prediction
    return dm, db, dv


@advice(
    divided_twice="The number of points divides twice. d_prediction has divided by it already.",
    paths_not_added="You still have a slope for each point. What happens where their paths meet?",
    units_added="You add up the slopes of different units. Each unit has its own parameters, "
    "so add up each column by itself, over the points.",
)
def down_columns(table: Array, part: str) -> Any:
    """A slope for each unit, from a table of what each point sends back to each unit."""
    return pick(
        table.sum(axis=0),
        part,
        divided_twice=table.mean(axis=0),
        paths_not_added=table,
        units_added=Either(table.sum(), table.sum(axis=1)),
    )


@Exercise(
    my_network_backward,
    cases=[(w, x, y, *my_network_forward(np.array(w), np.array(x))) for w, x, y in NETWORKS],
    whole_numbers=False,  # once rounded, hidden and prediction would not belong to w and x
    returns="three arrays, (dm, db, dv), each with one slope for each unit",
    hints=[
        "Take one row of the lesson's table at a time. d_hidden pairs every point's d_prediction "
        "with every unit's v, just as line paired every x with every m.",
        "d_hidden is d_prediction[:, None] * v. Behind the bend, d_line is "
        "d_hidden * (1 - hidden**2). Adding up each column of d_line gives db.",
        "For dm, multiply each column of d_line by x and add it up: d_line.T @ x. "
        "dv is the same, with the columns of hidden and the vector d_prediction.",
    ],
    error_causes={
        "could not be broadcast": "Two arrays do not fit together. Print the shape of each. Are "
        "they the two that you meant? An array with an entry for each point can multiply a table "
        "only as a column, with [:, None].",
        "matmul": MATMUL,
    },
)
@advice(
    taken_too_soon="m or b gets its slope before that slope has passed back through the bend.",
    wrong_box="Your dv comes from the wrong box. Which box does the arrow from v lead into?",
    input_left_out="Your dm is the same as db. What is m multiplied by in the line?",
    swapped="Your three slopes are in another order. Return dm, then db, then dv.",
)
def network_backward(w: Array, x: Array, y: Array, hidden: Array, prediction: Array) -> Any:
    m, b, v = w
    d_prediction = (-2 * (y - prediction) / len(y))[:, None] * np.ones_like(hidden)
    d_hidden = through_product(d_prediction, hidden, v, "d_hidden")
    d_line = through_tanh(d_hidden, x[:, None] * m + b, "d_line")
    into_m = pick(d_line, "dm", taken_too_soon=d_hidden)
    into_b = pick(d_line, "db", taken_too_soon=d_hidden)
    into_v = pick(d_prediction, wrong_box=Either(d_hidden, d_line))
    dm = down_columns(into_m * pick(x[:, None], input_left_out=1), "dm")
    db = down_columns(into_b, "db")
    dv = down_columns(through_product(into_v, v, hidden, "dv"), "dv")
    return pick((dm, db, dv), swapped=Either((dv, dm, db), (dv, db, dm), (db, dm, dv)))


def gradient(w: Array, x: Array, y: Array) -> Array:
    return np.array(my_network_backward(w, x, y, *my_network_forward(w, x)))


def my_network_training(
    gradient: Callable[..., Array],
    w: Array,
    x: Array,
    y: Array,
    learning_rate: float,
    iterations: int,
) -> list[Array]:
    path = [w]
    for _ in range(iterations):
        w = w - learning_rate * gradient(w, x, y)
        path.append(w)
    return path


@Exercise(
    my_network_training,
    cases=[
        (gradient, *network, rate, count)
        for network, rate, count in zip(NETWORKS, [0.1, 0.05, 0.2, 0.03], [2, 4, 9, 5], strict=True)
    ],
    whole_numbers=False,  # the lesson's w always holds floats
    returns="a list, with w at the start and then w after each step",
    hints=[
        "Begin a list with the start in it. On each turn of a loop, take one step and append "
        "the new w to the list. Return the list after the loop.",
        "gradient(w, x, y) has the same shape as w, so one subtraction moves every parameter.",
        "Inside the loop: w = w - learning_rate * gradient(w, x, y), and then path.append(w).",
    ],
)
@advice(
    sign_flipped="Your steps go uphill. Should a parameter move with its slope, or against it?",
    start_left_out="Your path begins after the first step. Its first entry should be the start.",
    only_the_end="You return only the last w. The path is a list of every w along the way.",
    one_array="Your path holds the last w again and again. w -= ... changes the array that is "
    "already in the list. w = w - ... makes a new one.",
    appended_after_loop="Your path holds only the start and the end. Is append inside the loop?",
    appended_too_soon="Your path holds the start twice, and lacks the end. Step, and then append.",
    off_by_one="Your path has one entry too many or too few. "
    "It should hold the start, and then one entry for each step.",
)
def network_training(
    gradient: Callable[..., Array], w: Array, x: Array, y: Array, rate: float, iterations: int
) -> Any:
    path = [w]
    for _ in turns(iterations):
        slopes = gradient(pick(path[-1], stale_gradient=w), x, y)
        path.append(moved(path[-1], pick(slopes, sign_flipped=-slopes), rate))
    end = path[-1]
    return pick(
        path,
        start_left_out=path[1:],
        only_the_end=end,
        one_array=Either([end] * len(path), [w] + [end] * (len(path) - 1)),
        appended_after_loop=[w, end],
        appended_too_soon=[w, *path[:-1]],
    )


def my_deep_gradient(x: Array, y: Array, m1: float, m2: float, v: float) -> Triple:
    line1 = m1 * x
    first = np.tanh(line1)
    line2 = m2 * first
    second = np.tanh(line2)

    d_prediction = -2 * (y - v * second) / len(y)
    d_second = d_prediction * v
    d_line2 = d_second * (1 - second**2)
    d_first = d_line2 * m2
    d_line1 = d_first * (1 - first**2)
    return np.sum(d_line1 * x), np.sum(d_line2 * first), np.sum(d_prediction * second)


@Exercise(
    my_deep_gradient,
    cases=_on_points((0.8, -1.5, 2.0), (-0.6, 0.7, 1.3), (1.2, 1.7, -0.4)),
    returns="three numbers, (dm1, dm2, dv)",
    hints=[
        "Sketch the chain: line1, first, line2, second, the prediction. Go back a box at a "
        "time, with one slope for each point, and add them up only when you reach a parameter.",
        "d_second is d_prediction * v. Behind the bend, d_line2 is d_second * (1 - second**2).",
        "line2 is m2 * first, a product. So dm2 is np.sum(d_line2 * first), and d_first is "
        "d_line2 * m2. One more bend and one more product lead to m1.",
    ],
)
@advice(
    wrong_bend="A bend is given the other unit's output. Each local slope comes from its own.",
    taken_too_soon="A parameter gets its slope before that has passed back through its own bend.",
    wrong_input="Your dm2 uses x. What does m2 multiply?",
    path_cut_short="Your dm1 skips the second unit. A nudge to m1 has to pass through it.",
    swapped="Your three slopes are in another order. Return dm1, then dm2, then dv.",
)
def deep_gradient(x: Array, y: Array, m1: float, m2: float, v: float) -> Any:
    first = np.tanh(m1 * x)
    second = np.tanh(m2 * first)
    d_prediction = -2 * (y - v * second) / len(y)
    d_second = through_product(d_prediction, second, v, "the slope along second")
    lines = m1 * x, m2 * first
    line1, line2 = pick(lines, wrong_bend=Either(lines[::-1], lines[:1] * 2, lines[1:] * 2))
    d_line2 = through_tanh(d_second, line2, "the second bend")
    d_first = through_product(d_line2, first, m2, "the slope along first")
    d_line1 = through_tanh(pick(d_first, path_cut_short=d_second), line1, "the first bend")
    into_m1 = pick(d_line1, "dm1", taken_too_soon=d_first)
    into_m2 = pick(d_line2, "dm2", taken_too_soon=d_second)
    dm1 = over_points(through_product(into_m1, m1, x, "dm1"), "dm1")
    dm2 = over_points(through_product(into_m2, m2, pick(first, wrong_input=x), "dm2"), "dm2")
    dv = over_points(through_product(d_prediction, v, second, "dv"), "dv")
    return pick((dm1, dm2, dv), swapped=Either((dv, dm2, dm1), (dm2, dm1, dv)))


def my_relu_step(x: Array, y: Array, m: float, b: float, v: float, learning_rate: float) -> Triple:
    line = m * x + b
    hidden = np.maximum(line, 0)
    d_prediction = -2 * (y - v * hidden) / len(y)
    d_line = d_prediction * v * (line > 0)
    dm, db, dv = np.sum(d_line * x), np.sum(d_line), np.sum(d_prediction * hidden)
    return m - learning_rate * dm, b - learning_rate * db, v - learning_rate * dv


def broken_relu_step(
    x: Array, y: Array, m: float, b: float, v: float, learning_rate: float
) -> Triple:
    line = m * x + b
    hidden = np.maximum(line, 0)

    d_prediction = -2 * (y - v * hidden) / len(y)
    v = v - learning_rate * np.sum(d_prediction * hidden)
    d_line = d_prediction * v
    m = m - learning_rate * np.sum(d_line * x)
    b = b - learning_rate * np.sum(d_line)
    return m, b, v


@Exercise(
    my_relu_step,
    broken=broken_relu_step,
    cases=_on_points((1.0, -0.8, 2.0, 0.1), (-0.6, 0.3, 1.3, 0.2), (1.2, 1.5, -0.4, 0.05)),
    returns="three numbers, the next (m, b, v)",
    hints=[
        "If line is negative and you nudge it, how far does hidden move? And if it is positive?",
        "ReLU's local slope is (line > 0). For the other fault: which v does d_line use?",
        "As in lesson 03, measure every slope first, and only then move.",
    ],
)
@advice(
    bend_left_out=("Slopes still pass where ReLU is flat.", "hidden ?>=", "Can hidden be < 0?"),
    moved_too_soon="v moves before the slope passes back through it. Measure first, then move.",
    value_for_slope="You multiply by the line's height. Where ReLU is not flat, how steep is it?",
    other_bend="You use the local slope of tanh, and this bend is ReLU. How steep is it?",
    wrong_test="You stop the slope at the wrong points. Which number does ReLU compare with 0?",
)
def relu_step(x: Array, y: Array, m: float, b: float, v: float, rate: float) -> Any:
    line = m * x + b
    hidden = np.maximum(line, 0)
    d_prediction = -2 * (y - v * hidden) / len(y)
    new_v = moved(v, over_points(d_prediction * hidden, "v"), rate, "v")
    d_hidden = d_prediction * pick(v, moved_too_soon=new_v)
    local = pick(line > 0, other_bend=Either(1 - hidden**2, 1 - np.tanh(line) ** 2))
    values, others = Either(hidden, line), Either(line < 0, x > 0, d_hidden > 0)
    d_line = d_hidden * pick(local, bend_left_out=1, value_for_slope=values, wrong_test=others)
    new_m = moved(m, over_points(d_line * x, "m"), rate, "m")
    return new_m, moved(b, over_points(d_line, "b"), rate, "b"), new_v
