"""Gradient descent on the mean squared error, with a history and a truthful status."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.maths import history, minibatch, step_doubling
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, Points, as_count, as_number, as_points, as_positive
from helpers.maths.iteration_limits import as_iterations
from helpers.maths.status import Status, describe_run, judge_batch_run, judge_plain_run

MOST_ITERATIONS = 10_000_000
MOST_BATCH_ITERATIONS = 1_000_000
FEWER_STEPS = "If descent needs more, scale x (lesson 06) or use helpers.fit."


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """Where a descent ended, and how it got there.

    Attributes
    ----------
    m, b, cost
        The last line and its cost. For a table, `m` has one slope for each column.
    steps : int
        How many steps were taken.
    status : str
        "diverged", "converged", "stalled" or "unfinished".
    history : DataFrame
        The line and its cost at each step. Row 0 is the start.
    """

    m: Any
    b: float
    cost: float
    steps: int
    status: Status
    history: pd.DataFrame
    _explanation: str

    def __repr__(self) -> str:
        line = describe_line(self.m, self.b, self.cost)
        return describe_run(self.steps, line, self.status, self._explanation)


def descend(
    x: ArrayLike,
    y: ArrayLike,
    learning_rate: float,
    iterations: int,
    *,
    start: tuple[ArrayLike, float] | None = None,
    intercept: bool = True,
    tolerance: float | None = None,
    momentum: float = 0.0,
    batch_size: int | None = None,
    seed: int | None = 0,
) -> Run:
    """Run gradient descent on the mean squared error of the line ``m * x + b``.

    It takes the same steps as the loop in lesson 03, only faster.

    Parameters
    ----------
    x, y : list, array, Series or DataFrame
        The data, paired by position. `x` may be a table, with a column for each feature.
    learning_rate : float
        Each step is this number times the gradient.
    iterations : int
        How many steps to take: at most 10 million, or 1 million with mini-batches.
    start : (m, b), optional
        The first line. All zeros by default.
    intercept : bool
        If False, b stays 0.
    tolerance : float, optional
        Stop when a step changes the cost by no more than this share, as in `math.isclose`.
    momentum : float
        The share of the velocity that carries over to the next step, from 0 to below 1.
    batch_size : int, optional
        Use this many rows for each step, reshuffling at each pass. All rows by default.
    seed : int or None
        The same seed gives the same shuffles. None gives new ones each time.

    Returns
    -------
    Run
        With `m`, `b`, `cost`, `steps`, `status` and `history`.

    Examples
    --------
    >>> descend([1, 2, 3, 4, 5], [5, 7, 9, 11, 13], 0.08, 10_000).status
    'converged'
    """
    points = as_points(x, y)
    rate = as_positive(learning_rate, "learning_rate")
    first = starting_line(points, start, intercept)
    momentum = as_momentum(momentum)
    if tolerance is not None and as_number(tolerance, "tolerance") < 0:
        raise ValueError(f"tolerance must be 0 or more, not {tolerance}.")
    seed = None if seed is None else as_count(seed, "seed")
    size = len(points.y) if batch_size is None else as_count(batch_size, "batch_size", least=1)
    in_batches = size < len(points.y)
    most = MOST_BATCH_ITERATIONS if in_batches else MOST_ITERATIONS
    advice = f"Without mini-batches it is higher. {FEWER_STEPS}" if in_batches else FEWER_STEPS
    iterations = as_iterations(iterations, most, points.features + 2, advice)

    bowl = Bowl.of(points, intercept)
    if in_batches:
        blocks = minibatch.batch_steps(
            points,
            first,
            rate,
            momentum,
            intercept=intercept,
            batch_size=size,
            seed=seed,
            steps=iterations,
        )
    else:
        blocks = step_doubling.every_step(bowl, first, rate, momentum)
    with np.errstate(all="ignore"):
        columns, settled = history.record(bowl, first, blocks, iterations, tolerance)
        last, cost, steps = columns[:-1, -1], float(columns[-1, -1]), columns.shape[1] - 1
        cut_short: Status = "stalled" if settled else "diverged"
        ending = cut_short if settled or steps < iterations else "unfinished"
        if in_batches:
            status, advice = judge_batch_run(bowl, columns, rate, momentum, ending)
        else:
            status, advice = judge_plain_run(bowl, last, rate, momentum, ending)
    return Run(*points.unpack(last), cost, steps, status, history.as_table(columns, points), advice)


def starting_line(points: Points, start: Any, intercept: bool = True) -> Array:
    """Check `start`, and pack it as [slopes..., b]."""
    if start is None:
        return np.zeros(points.features + 1)
    try:
        m, b = start
    except (TypeError, ValueError):
        raise TypeError(f"start must be a pair (m, b), such as (0, 0), not {start!r}.") from None
    line = points.parameters(m, b)
    if not intercept and line[-1] != 0:
        raise ValueError(f"With intercept=False, b stays 0, so start cannot have b = {b}.")
    return line


def as_momentum(value: Any) -> float:
    momentum = as_number(value, "momentum")
    if not 0 <= momentum < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {value}.")
    return momentum


def describe_line(m: Any, b: float, cost: float) -> str:
    slopes = ", ".join(f"{slope:.6g}" for slope in np.atleast_1d(m))
    return f"m = {f'[{slopes}]' if np.ndim(m) else slopes}, b = {b:.6g}, cost = {cost:.6g}"
