"""Judge how a run ended, and say so in a sentence."""

from typing import Literal

import numpy as np

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array

Status = Literal["diverged", "converged", "stalled", "unfinished"]

COST_TOLERANCE = 1e-10  # of the variance of y
PARAMETER_TOLERANCE = 1e-3  # of the parameter's best value
NEGLIGIBLE = 1e-5  # of the spread of y
BLOW_UP = 100  # times the starting cost


def past_limit(rate: float, limit: float) -> bool:
    """Whether the rate is at or past the limit, which is itself known only to rounding."""
    return rate >= limit * (1 - 1e-14)


def blew_up(bowl: Bowl, first_cost: float, last_cost: float) -> bool:
    """Whether a mini-batch run diverged. Such runs have no sharp limit on the rate."""
    return last_cost >= BLOW_UP * max(first_cost, COST_TOLERANCE * bowl.y_scale**2)


def at_minimum(bowl: Bowl, parameters: Array) -> bool:
    """Whether the cost is the least possible and each parameter is right.

    The cost alone would not do: in a narrow valley, b can be far off at almost no cost.
    """
    if bowl.excess(parameters) > COST_TOLERANCE * bowl.y_scale**2:
        return False
    best = bowl.nearest_minimum(parameters)
    errors = np.abs(parameters - best)
    close = errors <= PARAMETER_TOLERANCE * np.abs(best)
    negligible = errors * np.append(bowl.x_scales, 1.0) <= NEGLIGIBLE * bowl.y_scale
    return bool(np.all(close | negligible))


def explain(status: Status, rate_limit: float | None) -> str:
    """One sentence on what a status means and what to try. Mini-batches have no `rate_limit`."""
    if status == "converged":
        return "This is the best line, and more steps would not improve it."
    if status == "stalled":
        return (
            "The cost changed so little that the run stopped short of the minimum, "
            "so try a smaller tolerance, or scale x."
        )
    if rate_limit is None:
        if status == "diverged":
            return f"The cost grew {BLOW_UP} times or more, so try a smaller learning rate."
        return (
            "The run ended away from the minimum, so try more iterations or, "
            "if the cost only jitters, a smaller learning rate or larger batches."
        )
    if status == "diverged":
        return f"The steps overshoot for ever, so try a learning rate below {rate_limit:.6g}."
    return (
        "The iterations ran out before the minimum, so try more of them, "
        f"or another learning rate below {rate_limit:.6g}, or scale x."
    )
