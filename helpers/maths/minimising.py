"""The loop of the whole course, for any cost: find the gradient, take a step, repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.maths.checked_functions import Problem
from helpers.maths.inputs import Array, as_positive
from helpers.maths.iteration_limits import as_iterations
from helpers.maths.methods import METHODS, Adam, Descent
from helpers.maths.status import describe_run, judge_costs

MOST_ITERATIONS = 1_000_000
FEWER_STEPS = "Ask for fewer. To go further, start a new run from this one's w."


def minimise(
    cost: Callable[[Any], Any],
    gradient: Callable[[Any], Any],
    start: ArrayLike,
    learning_rate: float,
    iterations: int,
    method: str = "descent",
) -> "Outcome":
    """Go downhill on any cost.

    Parameters
    ----------
    cost : function
        ``cost(w)`` takes an array of parameters, and returns one number.
    gradient : function
        ``gradient(w)`` returns a slope for each parameter. It is called once for each step.
    start : list or array
        The first parameters.
    learning_rate : float
        Each step is this number times the method's direction.
    iterations : int
        How many steps to take: at most a million.
    method : "descent", "momentum" or "adam"
        Momentum has β = 0.9. Adam's constants are 0.9, 0.999 and 1e-8.

    Returns
    -------
    Outcome
        With `w`, `cost`, `steps`, `status` and `history`.

    Examples
    --------
    >>> minimise(lambda w: sum((w - 3) ** 2), lambda w: 2 * (w - 3), [0, 1], 0.25, 2).w
    array([2.25, 2.5 ])
    """
    learning_rate, stepper = as_positive(learning_rate, "learning_rate"), _stepper(method)
    with np.errstate(all="ignore"):  # a run that blows up says so in its status
        problem = Problem(cost, gradient, start)
        iterations = as_iterations(iterations, MOST_ITERATIONS, problem.start.size + 1, FEWER_STEPS)

        w = problem.start
        path, costs = [w], [problem.first_cost]
        for _ in range(iterations):
            w = w - learning_rate * stepper.direction(problem.gradient(w))
            new_cost = problem.cost(w)
            if not np.isfinite(new_cost):
                break
            path.append(w)
            costs.append(new_cost)

        status, explanation = judge_costs(np.array(costs), iterations, isinstance(stepper, Adam))
    last = path[-1] if problem.start.ndim else float(path[-1])
    return Outcome(last, costs[-1], len(path) - 1, status, _as_table(path, costs), explanation)


@dataclass(frozen=True, repr=False, eq=False)
class Outcome:
    """Where `minimise` ended, and how it got there.

    Attributes
    ----------
    w, cost
        The last parameters, in the shape of the start, and their cost.
    steps : int
        How many steps were taken. A run ends early if its cost can no longer be computed.
    status : str
        "diverged" or "finished". A finished run need not be at a minimum.
    history : DataFrame
        The columns ``w0``, ``w1``, ... and ``cost`` at each step. Row 0 is the start.
    """

    w: Any
    cost: float
    steps: int
    status: Literal["diverged", "finished"]
    history: pd.DataFrame
    _explanation: str

    def __repr__(self) -> str:
        numbers = np.array2string(
            np.asarray(self.w), separator=", ", threshold=8, formatter={"all": "{:.6g}".format}
        )
        result = f"w = {numbers}, cost = {self.cost:.6g}"
        return describe_run(self.steps, result, self.status, self._explanation)


def _stepper(method: Any) -> Descent:
    if not isinstance(method, str) or method.lower() not in METHODS:
        raise ValueError(f'method must be "descent", "momentum" or "adam", not {method!r}.')
    return METHODS[method.lower()]()


def _as_table(path: list[Array], costs: list[float]) -> pd.DataFrame:
    rows = np.reshape(path, (len(path), -1))
    table = pd.DataFrame(rows, columns=[f"w{i}" for i in range(rows.shape[1])], copy=False)
    table["cost"] = costs
    table.index.name = "step"
    return table
