"""Mistakes that turn up in more than one lesson. Each is described here, once."""

import numpy as np

from helpers.exercises.definitions import Function, Mistake

SUM_NOT_MEAN = Mistake(
    "sum_not_mean",
    "Your {quantity} is exactly {n} times too large, and this case has {n} points. "
    "Did you take the mean?",
)
DIVIDED_TWICE = Mistake(
    "divided_twice",
    "Your {quantity} is exactly {n} times too small, and this case has {n} points. "
    "Do you divide by {n} twice? A mean has already done it once.",
)
LAST_ROW_ONLY = Mistake(
    "last_row_only",
    "Only the last point counts in your {quantity}. "
    "Does each turn of your loop add to the total, or replace it?",
)
HALF_MSE = Mistake(
    "half_mse",
    "Your cost is exactly half of the expected one. Some texts halve the cost. "
    "That is a fair convention, but this course asks for the plain MSE.",
)
HALF_GRADIENT = HALF_MSE.saying(
    "Your gradient is exactly half of the expected one. Has a 2 gone missing? Some texts halve "
    "the cost, which removes it. That is a fair convention, but this course asks for the plain MSE."
)
BROADCAST = Mistake(
    "broadcast",
    "Every prediction was compared with every y, not only with its own. That happens when a "
    "column meets a flat array. x and y arrive flat: does either need reshaping?",
)
MISSING_INTERCEPT = Mistake(
    "missing_intercept", "Your predictions take no notice of b. Where does it enter the line?"
)
MISSING_BRACKETS = Mistake(
    "missing_brackets",
    "b enters your residuals with the wrong sign. "
    "Do you take away the whole prediction, or only its first part? Look at your brackets.",
)
NOT_SQUARED = Mistake(
    "not_squared",
    "Positive and negative values cancel in your mean. What would make them all count?",
)
ABSOLUTE_ERROR = Mistake(
    "absolute_error",
    "You used the mean absolute error. It is a fair cost, but this one uses squares.",
)
SQUARED_ERROR = Mistake(
    "squared_error", "You used the mean squared error. Nothing is squared in this cost."
)
SQUARED_AFTER_MEAN = Mistake(
    "squared_after_mean",
    "You added the values up first and squared afterwards, so some of them cancelled. "
    "Look at where your brackets close.",
)
RESIDUAL_REVERSED = Mistake(
    "sign_flipped",
    "Your {quantity} has the right size and the wrong sign. A residual is the real y minus "
    "the prediction: check that order, and each minus sign.",
)
UPHILL = Mistake(
    "sign_flipped",
    "Your step goes uphill. The slope points to where the cost rises: "
    "should a step add it, or take it away?",
)
MISSING_RATE = Mistake(
    "missing_rate", "The learning rate has no effect on your step. What should it multiply?"
)
SWAPPED = Mistake(
    "swapped", "Two values have changed places. Check the order in which you return and use them."
)
OFF_BY_ONE = Mistake(
    "off_by_one", "You take one step too many or too few. Count the turns of your loop."
)
RETURNS_IN_LOOP = Mistake(
    "returns_in_loop",
    "Your result is that of a single step. Is the return indented into the loop, "
    "or does each turn begin again from the start?",
)
STALE_GRADIENT = Mistake(
    "stale_gradient",
    "Every step uses the slope from the start, though the slope changes as you move. "
    "Which lines belong inside the loop?",
)
COST_RETURNED = Mistake(
    "cost_returned", "You returned the lowest cost itself. Which value has that cost?"
)
POSITION_RETURNED = Mistake(
    "position_returned", "You returned the winner's position in the array. Which value sits there?"
)
HIGHEST_COST = Mistake("highest_cost", "You picked the highest cost. A lower cost is better.")
NOT_CENTRED = Mistake(
    "not_centred",
    "The spread is right, but the mean of your result is not 0. What comes before dividing?",
)
VARIANCE_FOR_SPREAD = Mistake(
    "variance_for_spread", "You divided by the variance, which is the square of the spread."
)


def averaging_mistakes(terms: Function) -> list[Mistake]:
    """The ways to spoil a mean. `terms` gives what is averaged: points on the last axis."""

    def reduced(reduce: Function) -> Function:
        return lambda *arguments: reduce(np.asarray(terms(*arguments)))

    return [
        SUM_NOT_MEAN.made_by(reduced(lambda values: values.sum(axis=-1))),
        DIVIDED_TWICE.made_by(reduced(lambda values: values.mean(axis=-1) / values.shape[-1])),
        LAST_ROW_ONLY.made_by(
            reduced(lambda values: values[..., -1] / values.shape[-1]),
            reduced(lambda values: values[..., -1]),
        ),
    ]


def times(factor: float, function: Function) -> Function:
    """A function whose result is `factor` times the result of `function`."""
    return lambda *arguments: factor * np.asarray(function(*arguments))
