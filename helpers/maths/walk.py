"""The steps of `minimise` on two parameters, in plain floats, to keep up with a slider."""

from collections.abc import Callable, Sequence

import numpy as np

from helpers.maths.inputs import Array
from helpers.maths.methods import METHODS

Gradient = Callable[[float, float], Sequence[float]]

GONE = 1e12  # a parameter this large has blown up


def walk(
    gradient: Gradient, start: Array, rate: float, steps: int, method: str = "descent"
) -> Array:
    """A row for the start and for each step. It is cut short only if the run blows up."""
    m_direction, b_direction = METHODS[method]().direction, METHODS[method]().direction
    m, b = path = start.tolist()
    for _ in range(steps):
        dm, db = gradient(m, b)
        m, b = m - rate * m_direction(dm), b - rate * b_direction(db)
        if not abs(m) + abs(b) < GONE:
            break
        path += m, b
    return np.reshape(path, (-1, 2))
