"""Numbers and runs, in words."""

import math

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array
from helpers.maths.status import at_minimum, past_limit

CRAWL = 1 / 20  # of the limit


def number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "too large to compute"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value + 0.0:,.{digits}g}"  # adding 0.0 turns -0.0 into 0.0


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def state(step: int, rate: float, line: Array, cost: float) -> str:
    when = f"After {counted(step, 'step')} at learning rate {rate:.9g}"
    if not math.isfinite(cost):
        return f"{when}, the cost is too large to compute."
    return f"{when}: m = {number(line[0])}, b = {number(line[1])}, cost = {number(cost)}"


def behaviour(bowl: Bowl, rate: float, end: Array) -> str:
    """One sentence on the kind of run that a learning rate gives."""
    limit = bowl.rate_limit
    if past_limit(rate, limit):
        return (
            f"Diverging: the rate is not below the limit of {limit:.6g}, "
            "so the steps overshoot and never settle."
        )
    arrived = at_minimum(bowl, end)
    if rate > limit / 2 * (1 + 1e-9):
        kind = "Zig-zag: each step overshoots by less than the last"
    elif rate < limit * CRAWL:
        kind = "Crawling: the steps are safe but very small"
    else:
        kind = "Smooth: the steps go downhill without overshooting"
    return f"{kind}, and the run has {'reached' if arrived else 'not yet reached'} the minimum."
