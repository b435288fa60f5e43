"""The pieces that many models are built from. Each brings its slips with it."""

from typing import Any

import numpy as np

from helpers.checker.run.slips import Either, advice, pick
from helpers.maths.inputs import Array

Pair = tuple[float, float]
Number = float | np.floating
CONVENTION = "That is a fair convention, but this course asks for the plain MSE."
HALF_GRADIENT = f"Has a 2 gone missing? Some texts halve the cost, which removes it. {CONVENTION}"
STALE = "Every step uses the slope from the start. Is it measured afresh, at the newest values?"
LOOP = r"\b(for|while)\b"
EARLY_RETURN = (r"\n {8,}return ", "Is the return indented into the loop?")
NUDGE = {"name 'h'": "h belongs to the working on paper. What is left as it shrinks to nothing?"}
WRONG_SIGN = "The sign is wrong. Is each residual y minus its prediction, and is every minus there?"


@advice(
    sum_not_mean="In effect, you add the points up and never divide by their number.",
    divided_twice=("The number of points divides twice.", "mean", "A mean does it once already."),
    last_row_only=("Only the last point counts.", LOOP, "Does each turn replace the total?"),
    first_row_only=("Only the first point counts.", *EARLY_RETURN),
    no_mean="You still have a value for each point. What turns them into one number?",
    wrong_count="In effect, you divide by one less than the number of points.",
)
def mean(terms: Array, part: str = "", axis: int | None = None) -> Any:
    total, n = terms.sum(axis), len(terms)
    count = n
    if axis is None and terms.ndim > 1:  # np.mean counts a whole table, and len its rows
        count = pick(terms.size, broadcast=Either(terms.size, terms.size, n, n))
    return pick(
        total / count,
        part,
        sum_not_mean=total,
        divided_twice=total / count / n,
        last_row_only=Either(terms[-1] / n, terms[-1]),
        first_row_only=Either(terms[0] / n, terms[0]),
        no_mean=Either(terms, terms / n),
        wrong_count=total / (n - 1),
    )


@advice(
    broadcast="Every prediction was compared with every y, not only with its own. That happens "
    "when a column meets a flat array, when one loop runs inside another, or when one value "
    "meets a whole array. The arrays arrive flat."
)
def misses(y: Array, predictions: Array) -> Array:
    if column := pick("", broadcast=Either("y", "predictions", "y", "predictions")):
        return y[:, None] - predictions if column == "y" else y - predictions[:, None]
    return y - predictions


@advice(
    missing_rate="The learning rate has no effect on your step. What should it multiply?",
    step_only="That is the step alone, as if from 0. Which variable holds where it begins?",
    wrong_brackets__step="The learning rate multiplies the old value too. What should it scale?",
)
def moved(value: Any, slope: Any, rate: float, part: str = "") -> Any:
    step = rate * slope
    return pick(
        value - step,
        part,
        missing_rate=value - slope,
        step_only=Either(-step, step),
        wrong_brackets__step=(value - slope) * rate,
    )


@advice(
    returns_in_loop="Your result is that of a single step. Is there a loop, does each turn go on "
    "from the last, and does the return wait until it ends?",
    off_by_one="You take one step too many or too few. Count the turns of your loop.",
    stale_gradient=STALE,
)
def turns(count: int) -> range:
    return range(pick(count, returns_in_loop=1, off_by_one=Either(count - 1, count + 1)))


@advice(swapped="Two values have changed places. Check the order in which you return and use them.")
def pair(first: Any, second: Any, key: str = "swapped") -> Any:
    return pick((first, second), **{key: (second, first)})


@advice(
    cost_returned="You returned the cost itself. Which value has that cost?",
    position_returned="You returned the winner's position in the array. Which value sits there?",
    highest_cost="You picked the highest cost. A lower cost is better.",
    lowest_not_kept="You picked the last value that beats the first. Is it the lowest of all?",
    smallest_w="You picked the smallest value. Which value has the smallest cost?",
)
def winner(values: Array, costs: Array) -> Any:
    last = max(np.flatnonzero(costs < costs[0]), default=0)
    best = pick(
        costs.argmin(),
        highest_cost=costs.argmax(),
        smallest_w=values.argmin(),
        lowest_not_kept=last,
    )
    return pick(values[best], cost_returned=costs[best], position_returned=best)
