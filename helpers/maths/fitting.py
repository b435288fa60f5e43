"""Descent with nothing to tune: scale, pick the rate, descend, and scale back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.maths.bowl import Bowl
from helpers.maths.descent import describe_line
from helpers.maths.exact import require_one_best_line
from helpers.maths.inputs import Array, as_floats, as_points, refuse_bad_values
from helpers.maths.status import CONVERGED, Status, at_minimum
from helpers.plurals import counted

# Below this the curvatures differ more than 1e12 times, and rounding drowns the flattest.
LEAST_INDEPENDENCE = 1e-6


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """A fitted line, in the units of the data.

    Attributes
    ----------
    m, b, cost
        The line and its mean squared error. For a table, `m` has one slope for each column.
    status : str
        "converged", or "stalled" if rounding stopped the descent short.
    skipped : int
        How many rows were left out for having a missing value.
    """

    m: Any
    b: float
    cost: float
    status: Status
    skipped: int
    _names: tuple[Any, ...] | None

    def predict(self, new_x: ArrayLike) -> Any:
        """Return ``m * new_x + b``: a float for one point, or an array for many.

        A DataFrame's columns, or one row's, are matched by name.
        A row with a missing value gives NaN.
        """
        if self._names is not None:
            new_x = _matched_by_name(new_x, list(self._names))
        values, slopes = as_floats(new_x, "new_x"), np.atleast_1d(self.m)
        refuse_bad_values(values, "new_x", allow_missing=True)
        if len(slopes) == 1 and values.ndim < 2:
            values = values[..., np.newaxis]
        if values.ndim > 2 or values.shape[-1:] != slopes.shape:
            raise ValueError(
                f"new_x needs {len(slopes)} value(s) in each row, one for each column of x, "
                f"but its shape is {values.shape}."
            )
        predictions = values @ slopes + self.b
        return predictions if predictions.ndim else float(predictions)

    def __repr__(self) -> str:
        lines = [describe_line(self.m, self.b, self.cost)]
        if self.status == "converged":
            lines.append(f"converged: {CONVERGED}")
        else:
            lines.append("stalled: Rounding stopped the descent short, so try fewer columns.")
        if self.skipped:
            lines.append(f"Left out {counted(self.skipped, 'row')} with a missing value.")
        return "\n".join(lines)


def fit(x: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Model:
    """Find the best line by gradient descent, with no settings to choose.

    Parameters
    ----------
    x, y : list, array, Series or DataFrame
        The data, paired by position. `x` may be a table, with a column for each feature.
        Rows with a missing value are left out, and counted in ``skipped``.
    intercept : bool
        If False, the line goes through the origin.

    Returns
    -------
    Model
        With `m`, `b`, `cost`, `status`, `skipped` and `predict`.

    Raises
    ------
    ValueError
        If the data do not single out one line: too few rows, or a constant, duplicate or
        nearly dependent column.
    """
    points = as_points(x, y, skip_missing=True)
    bowl = Bowl.of(points, intercept)
    require_one_best_line(points, bowl, LEAST_INDEPENDENCE)

    scaled = standardised(bowl)
    end = _descend_to_the_end(scaled)
    status: Status = "converged" if at_minimum(scaled, end) else "stalled"
    cost = float(scaled.cost(end)) * bowl.y_scale**2
    m, b = points.unpack(in_original_units(bowl, end))
    return Model(m, b, cost, status, points.skipped, points.names)


def _matched_by_name(new_x: Any, names: list[Any]) -> Any:
    """Pick the model's columns from a DataFrame, or from a Series that is one of its rows."""
    if isinstance(new_x, pd.Series) and len(names) == 1:
        # It is a row if it has the column's name among its labels, and otherwise a column.
        is_row = isinstance(names[0], str) and names[0] in new_x.index.tolist()
        return new_x[names[0]] if is_row else new_x
    if not isinstance(new_x, pd.Series | pd.DataFrame):
        return new_x
    for name in names:
        if name not in new_x:
            raise ValueError(f"new_x has no column {name!r}, which the model needs.")
    return new_x[names]


def standardised(bowl: Bowl) -> Bowl:
    """The bowl after x and y are centred (given an intercept) and divided by their spreads."""
    rows, targets = bowl.rows / np.append(bowl.x_scales, 1.0), bowl.targets / bowl.y_scale
    if bowl.intercept:
        rows[0, :-1] = targets[0] = 0.0
    return Bowl(rows, targets, bowl.intercept)


def in_original_units(bowl: Bowl, scaled: Array) -> Array:
    """Convert a line found on ``standardised(bowl)`` into a line on `bowl`."""
    slopes = scaled[:-1] * bowl.y_scale / bowl.x_scales
    if not bowl.intercept:
        return np.append(slopes, 0.0)
    b = bowl.targets[0] + scaled[-1] * bowl.y_scale - bowl.rows[0, :-1] @ slopes
    return np.append(slopes, b)


def _descend_to_the_end(bowl: Bowl) -> Array:
    """Take 1 step, then 2, then 4..., until more could change nothing but the rounding.

    N steps in a row move the parameters by ``-reach @ gradient``, where ``reach`` starts as
    the learning rate and doubles as in `step_doubling`. A fresh gradient before each leap mends the
    rounding of the leaps before it.
    """
    steepest, flattest = bowl.curvatures[0], bowl.curvatures[-1]
    parameters = np.zeros(bowl.rows.shape[1])
    reach = np.eye(len(parameters)) / steepest  # half the limit: the fastest with no zig-zag
    # Each step leaves at most (1 - flattest / steepest) of the distance, and e**-40 < 1e-17.
    steps_needed = 40 * steepest / flattest
    for _ in range(int(np.log2(steps_needed)) + 3):
        parameters = parameters - reach @ bowl.gradient(parameters)
        reach = 2 * reach - reach @ bowl.curvature @ reach
    return parameters
