"""The cost of a line and its gradient, written as the lessons write them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, Points, as_points


def mse(x: ArrayLike, y: ArrayLike, m: ArrayLike, b: float) -> float:
    """Return the mean squared error of the line ``m * x + b``.

    Parameters
    ----------
    x : list, array, Series or DataFrame
        The inputs: flat, or a table with one column for each feature.
    y : list, array or Series
        The values to predict, paired with `x` by position.
    m : float or array
        The slope, or one slope for each column of `x`.
    b : float
        The intercept.

    Examples
    --------
    >>> mse([1, 2, 3, 4, 5], [5, 7, 9, 11, 13], m=0, b=0)
    89.0
    """
    return float(np.mean(_residuals(as_points(x, y), m, b) ** 2))


def gradient(x: ArrayLike, y: ArrayLike, m: ArrayLike, b: float) -> tuple[Any, float]:
    """Return ``(dm, db)``: how fast the mean squared error rises with m and with b.

    The parameters are those of `mse`. For a table, ``dm`` has one entry for each column.

    Examples
    --------
    >>> gradient([1, 2, 3, 4, 5], [5, 7, 9, 11, 13], m=0, b=0)
    (-62.0, -18.0)
    """
    points = as_points(x, y)
    residuals = _residuals(points, m, b)
    dm = -2 * (residuals @ points.x) / len(residuals)
    db = -2 * np.mean(residuals)
    return points.unpack(np.append(dm, db))


def _residuals(points: Points, m: ArrayLike, b: float) -> Array:
    line = points.parameters(m, b)
    return points.y - (points.x @ line[:-1] + line[-1])
