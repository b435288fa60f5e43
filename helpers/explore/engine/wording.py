"""Numbers and runs, in words."""

import math

from helpers.explore.engine.number_box import in_full
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array
from helpers.maths.status import at_minimum, past_limit
from helpers.plurals import counted

CRAWL = 0.9  # a step that leaves more of the distance than this is a crawl
ROUNDING = 1e-9


def number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "too large to compute"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value + 0.0:,.{digits}g}"  # adding 0.0 turns -0.0 into 0.0


def limit_below(rate: float, limit: float, digits: int = 6) -> str:
    """A limit that `rate` is above, with as many more digits as it takes to see that."""
    while digits < 17 and float(f"{limit:.{digits}g}") >= rate:
        digits += 1
    return f"{limit:.{digits}g}"


def state(step: int, rate: float, line: Array, cost: float) -> str:
    when = f"After {counted(step, 'step')} at learning rate {in_full(rate)}"
    if not math.isfinite(cost):
        return f"{when}, the cost is too large to compute."
    return f"{when}: m = {number(line[0])}, b = {number(line[1])}, cost = {number(cost)}"


def behaviour(bowl: Bowl, start: Array, rate: float, end: Array) -> str:
    """One sentence on the kind of run that a learning rate gives, and on where `end` is.

    Along each axis of the bowl, a step multiplies the distance to the minimum by
    1 - rate × curvature. The steepest axis on which there is any distance decides.
    """
    limit, curvature = bowl.rate_limit, bowl.steepest_ahead(start)
    factor = 1 - rate * curvature
    if abs(factor + 1) <= ROUNDING:
        return "Bouncing: the rate is at the limit, so each step overshoots as far as the last."
    # Past the limit, a rounding error along the steepest axis is enough.
    if factor < -1 or (rate > limit and not bowl.excess(end) <= bowl.excess(start)):
        return (
            f"Diverging: the rate is above the limit of {limit_below(rate, limit)}, "
            "so each step overshoots by more than the last."
        )
    if past_limit(rate, limit):
        return (
            f"Balanced on an edge: the rate is not below the limit of {limit:.6g}. The start is "
            "exactly on the valley's floor, but from anywhere else the run would never settle."
        )
    if curvature == 0:
        return "Arrived: the start is already the minimum."
    if factor < -ROUNDING:
        kind = "Zig-zag: the steps begin by overshooting, each by less than the last"
    elif factor > CRAWL:
        kind = "Crawling: the steps are safe but very small"
    else:
        kind = "Smooth: the steps go downhill without overshooting"
    arrived = at_minimum(bowl, end)
    return f"{kind}, and the run has {'reached' if arrived else 'not yet reached'} the minimum."
