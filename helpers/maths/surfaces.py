"""Costs of two parameters, each with its gradient, its minima and a place to start."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array
from helpers.maths.walk import Gradient


@dataclass(frozen=True, eq=False)
class Surface:
    excess: Callable[[Array], Array]  # the cost above its lowest, for each column
    gradient: Gradient
    start: Array
    minima: Array  # a row for each


def surface_of(bowl: Bowl) -> Surface:
    """The cost of a line, with a gradient in plain floats, as `walk` needs."""
    (mm, mb), (_, bb) = bowl.curvature.tolist()
    dm, db = bowl.gradient(np.zeros(2)).tolist()
    return Surface(
        bowl.excess,
        lambda m, b: (dm + mm * m + mb * b, db + mb * m + bb * b),
        start=np.zeros(2),
        minima=np.array([bowl.minimum]),
    )


BANANA = Surface(
    lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2,
    lambda a, b: (2 * (a - 1) - 400 * a * (b - a * a), 200 * (b - a * a)),
    start=np.array([-1.2, 1]),
    minima=np.array([[1.0, 1.0]]),
)
SADDLE = Surface(
    lambda w: w[0] ** 2 + (w[1] ** 2 - 1) ** 2 / 4,
    lambda a, b: (2 * a, b**3 - b),
    start=np.array([1, 1e-6]),
    minima=np.array([[0.0, 1.0], [0.0, -1.0]]),
)
