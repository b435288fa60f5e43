"""Held-out data: an honest test, when to stop, and a penalty's gradient."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick, slipped
from helpers.exercises.common import NUDGE
from helpers.exercises.lessons.lesson_01 import mse
from helpers.maths import cost, exact
from helpers.maths.inputs import Array

# The two functions below are written as in the notebook. Importing the package itself here
# would be a circular import, so this stands in for it.
helpers = SimpleNamespace(least_squares=exact.least_squares, mse=cost.mse)


def my_held_out_cost(x: Array, y: Array, count: int) -> float:
    m, b = helpers.least_squares(x[:count], y[:count])
    return helpers.mse(x[count:], y[count:], m, b)


def broken_held_out_cost(x: Array, y: Array, count: int) -> float:
    m, b = helpers.least_squares(x, y)
    return helpers.mse(x[count:], y[count:], m, b)


@Exercise(
    my_held_out_cost,
    broken=broken_held_out_cost,
    cases=[
        ([1.0, 2, 4, 5, 7, 8, 9], [3.0, 4, 9, 8, 15, 11, 20], 4),
        ([-2, 0.5, 3, 1, -1, 6, 2, 4], [7, 3.5, -4, 0, 2, -6, 1, -9], 3),
        ([30.0, 10, 50, 20, 60, 40, 5, 70], [0.9, 0.2, 1.1, 0.7, 1.8, 0.6, 0.5, 1.2], 5),
    ],
    returns="one number, the MSE on the held-out points",
    hints=[
        "Which points does the line learn from? Which should it learn from?",
        "x[count:] is every point from position count onward. x[:count] is those before it.",
    ],
    error_causes={"x has .* y has": "Slice y as you slice x.", r"is \(\)": "Is a : missing?"},
)
@advice(
    trained_on_all="Your line learns from every point, so it is tested on points that it trained "
    "on. Which points should it learn from?",
    trained_on_held_out="Your line learns from the held-out points, and is then tested on those "
    "same points. Which points come before count?",
    scored_on_training="You test the line on the very points that it trained on. "
    "Which points has it not seen?",
    scored_on_all="You test the line on all the points, and it trained on some of them.",
    sets_overlap="Your two sets of points can overlap, so the line is tested on points that it "
    "trained on. Print both sets: the second should begin just where the first ends.",
    sets_swapped="You train on the later points and test on the first. It is the other way round.",
    off_by_one="Your split is out by one point. x[:count] and x[count:] share none, and miss none.",
    counted_from_the_end="You hold out the last count points. count is how many to train on.",
)
def held_out_cost(x: Array, y: Array, count: int) -> Any:
    training, held, every = slice(count), slice(count, None), slice(None)
    one_more, one_fewer = slice(count + 1), slice(count - 1)
    from_earlier, from_later = slice(count - 1, None), slice(count + 1, None)
    last_ones, all_but_last_ones = slice(-count, None), slice(-count)
    learned, scored = pick(
        (training, held),
        trained_on_all=Either(
            *((every, part) for part in [held, training, every, last_ones]),
            *((every, part) for part in [one_more, one_fewer, from_earlier, from_later]),
        ),
        trained_on_held_out=(held, held),
        scored_on_training=Either(*((part, part) for part in [training, one_more, one_fewer])),
        scored_on_all=Either((training, every), (held, every), (one_more, every)),
        sets_overlap=Either(
            *((training, part) for part in [from_earlier, last_ones, all_but_last_ones]),
            *((training, part) for part in [one_more, one_fewer, slice(1, None), slice(-1)]),
            *((part, held) for part in [one_more, last_ones, all_but_last_ones, slice(-1)]),
            (one_more, from_earlier),
            *((held, part) for part in [one_more, from_earlier, from_later]),
        ),
        sets_swapped=(held, training),
        off_by_one=Either(
            (one_fewer, held),
            (training, from_later),
            (one_more, from_later),
            (one_fewer, from_earlier),
        ),
        counted_from_the_end=(all_but_last_ones, last_ones),
    )
    return mse(x[scored], y[scored], *np.polyfit(x[learned], y[learned], 1))


def my_stopping_step(held_costs: Array, patience: int) -> int:
    best = 0
    for step in range(1, len(held_costs)):
        if held_costs[step] < held_costs[best]:
            best = step
        elif step - best == patience:
            break
    return best


@Exercise(
    my_stopping_step,
    cases=[
        ([9.0, 5, 6, 4, 7, 8, 1], 2),
        ([8.0, 6, 7, 9, 5.5, 6, 7, 8, 9, 2], 3),
        ([7, 3, 6, 5, 4, 2.5], 3),
        ([0.9, 0.7, 0.4, 0.5], 4),
        ([2.0, 3, 4, 1], 2),
        ([6.0, 4, 4, 4, 3], 2),
        ([5000.0, 6000, 4000, 4500, 3000, 3500, 2000], 2),
        ([5, 3, 3.5, 1], 1),
        ([8.0, 6, 7, 9, 5, 9, 9, 9, 1], 3),
        ([4.0, 5, 3, 6, 6, 6], 3),
        ([9.0, 7, 8, 8.5, 9.5, 6], 3),
    ],
    returns="one whole number, the step to go back to",
    hints=[
        "As you go through the steps, remember the number of the best one so far. It begins as 0.",
        "A step whose cost is lower than the best one's becomes the best.",
        "step - best counts the failures in a row. When it reaches patience, leave with break.",
    ],
    error_causes={"no attribute 'index'": "held_costs is an array. np.argmin gives a position."},
)
@advice(
    never_gives_up="You find the lowest cost of all, even where patience ran out before it.",
    count_restarts="You give up only when patience is 1. Does your count of failures pass 1?",
    no_patience="You give up at the first step that fails. How many in a row may fail?",
    off_by_one="You give up one step too soon or too late. Follow the example by hand.",
    count_not_reset="Your count of failures carries on after a new best. They must be in a row.",
    compared_with_last="A cost that beats the one before satisfies you. It must beat them all.",
    level_counts="A cost that only equals the lowest has not beaten it.",
    cost_returned="You returned the cost itself. Which step has that cost?",
    last_step_returned="You returned the step at which you stopped. Which one do you go back to?",
    counts_from_one="Your steps count from 1. held_costs[0] is step 0.",
    first_cost_fails="Step 0 counts as a failure, as if it had to beat itself. Should it?",
    first_cost_skipped="Step 0 is never your best, though its cost may be the lowest.",
)
def stopping_step(costs: Array, patience: int) -> Any:
    near = Either(patience + 1, max(patience - 1, 1))
    patience = pick(patience, never_gives_up=len(costs), no_patience=1, off_by_one=near)
    best, failures = pick(0, first_cost_skipped=1), pick(0, first_cost_fails=1)
    if failures >= patience:
        return best
    for step in range(best + 1, len(costs)):
        rival = pick(best, compared_with_last=step - 1)
        if pick(costs[step] < costs[rival], level_counts=costs[step] <= costs[rival]):
            failures = failures if slipped("count_not_reset") else 0
            lowest = step if costs[step] <= costs[best] else best
            best = pick(lowest, compared_with_last=Either(lowest, step))
        else:
            failures = pick(failures, count_restarts=0) + 1
        if failures >= patience:
            break
    return pick(best, cost_returned=costs[best], last_step_returned=step, counts_from_one=best + 1)


def my_penalty_gradient(w: Array, penalty: float) -> Array:
    slopes = 2 * penalty * w
    slopes[-1] = 0  # the intercept goes free
    return slopes


@Exercise(
    my_penalty_gradient,
    cases=[([3.0, -1, 7], 0.2), ([-0.5, 4], 3.0), ([10, 0.25, -6, 1.5, -2], 0.01)],
    returns="an array with one slope for each entry of w",
    hints=[
        "When one weight grows by h, only its own square changes, by (w + h)**2 - w**2.",
        "Multiply that out, divide by h, and let h shrink to nothing. The penalty multiplies it.",
        "The intercept is not in the charge, so its slope is 0. slopes[-1] is the last entry.",
    ],
    error_causes=NUDGE,
)
@advice(
    intercept_charged="Your last slope is not 0. Does the charge change when the intercept does?",
    intercept_dropped="You have no slope for the intercept. It needs one, even if that is 0.",
    first_is_free="You let the first entry go free. In this course, the intercept is the last.",
    intercept_kept="Your last entry is the intercept itself. What is the slope along it?",
    missing_two="Has a 2 gone missing? Multiply out (w + h)**2 again. Some texts halve the "
    "penalty to remove it, but this lesson does not.",
    missing_penalty="The penalty has no effect on your slopes. What does it multiply?",
    sign_flipped="The sign is wrong. When a positive weight grows, does the charge rise or fall?",
    sign_lost="Your slopes lose their signs. If a negative weight rises, does its square?",
    still_squared="You use the squares themselves. How fast does each change with its weight?",
    weights_combined="You combined the weights. A nudge to one changes only its own square.",
    divided_by_count="In effect, you divide by the number of weights. "
    "The charge is a sum, not a mean.",
    estimated="Your slopes are close, but estimated from a nudge. Let the nudge shrink to nothing.",
)
def penalty_gradient(w: Array, penalty: float) -> Any:
    sizes = pick(w, sign_lost=abs(w), still_squared=Either(w**2 / 2, w**2), sign_flipped=-w)
    nudge = pick(0, estimated=Either(0.01, 1e-3, 1e-4, 1e-5, 1e-6))
    slopes = (pick(2, missing_two=1) * sizes + nudge) * pick(penalty, missing_penalty=1)
    slopes = slopes / pick(1, divided_by_count=Either(len(w), len(w) - 1))
    slopes = pick(
        np.append(slopes[:-1], 0),
        intercept_charged=slopes,
        intercept_dropped=slopes[:-1],
        first_is_free=np.append(0, slopes[1:]),
        intercept_kept=np.append(slopes[:-1], w[-1]),
    )
    return pick(slopes, weights_combined=slopes.sum())
