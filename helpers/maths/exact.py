"""Answers that algebra gives with no descent: the best line, and the limit on the rate."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Points, as_floats, as_points


def least_squares(x: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> tuple[Any, float]:
    """Return the exact ``(m, b)`` with the least mean squared error.

    Parameters
    ----------
    x, y : list, array, Series or DataFrame
        The data. If `x` is a table, ``m`` has one slope for each column.
    intercept : bool
        If False, the line goes through the origin and ``b`` is 0.

    Raises
    ------
    ValueError
        If many lines tie for best, as they do when `x` never changes.
    """
    points = as_points(x, y)
    bowl = Bowl.of(points, intercept)
    require_one_best_line(points, bowl, least_independence=1e-12)
    return points.unpack(bowl.minimum)


def learning_rate_limit(x: ArrayLike, *, intercept: bool = True) -> float:
    """Return the learning rate below which descent on the mean squared error converges.

    It is 2 divided by the largest curvature of the cost, and does not depend on y.

    Parameters
    ----------
    x : list, array, Series or DataFrame
        The inputs: flat, or a table with one column for each feature.
    intercept : bool
        If False, the limit for a line through the origin.
    """
    any_y = np.zeros(as_floats(x, "x").shape[:1])
    return Bowl.of(as_points(x, any_y), intercept).rate_limit


def require_one_best_line(points: Points, bowl: Bowl, least_independence: float) -> None:
    """Raise, naming the cause, unless the data single out one line.

    Independence is the smallest singular value of the scaled columns over the largest:
    1 for unrelated columns, 0 when one can be computed from the others.
    """
    unknowns = points.features + bowl.intercept
    if len(points.y) < unknowns:
        raise ValueError(
            f"Too few rows: finding {unknowns} parameters takes at least {unknowns} "
            f"complete rows, and the data has {len(points.y)}."
        )

    spreads = np.abs(bowl.slope_columns).max(axis=0)
    rounding = np.finfo(float).eps * np.abs(bowl.rows[0, :-1])
    for label, constant in zip(points.labels, spreads <= rounding, strict=True):
        if constant:
            raise ValueError(
                f"The slope cannot be found, because {label} is constant: it has the same "
                "value in every row. Use a column that varies."
            )

    _, sizes, directions = np.linalg.svd(bowl.slope_columns / bowl.x_scales)
    if sizes[-1] < least_independence * sizes[0]:
        shares = np.abs(directions[-1])
        names = points.names or range(points.features)
        tied = [repr(names[index]) for index in np.flatnonzero(shares > 1e-3 * shares.max())]
        raise ValueError(
            f"Columns {', '.join(tied)} of x are duplicates or nearly dependent: one can be "
            "computed from the rest, so their slopes cannot be told apart. Leave one out."
        )
