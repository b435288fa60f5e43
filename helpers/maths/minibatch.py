"""Mini-batch steps. Each one sees different rows, so they are taken one at a time."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from helpers.maths.inputs import Array, Points

NUMBERS_AT_A_TIME = 100_000  # between two looks at the cost
STEPS_AT_A_TIME = 256


def batch_steps(
    points: Points,
    start: Array,
    rate: float,
    momentum: float,
    *,
    intercept: bool,
    batch_size: int,
    seed: int | None,
    steps: int,
) -> Iterator[Array]:
    """Yield the parameters after steps 1, 2, 3..., in blocks of columns, for at least `steps`."""
    block_size = max(1, min(steps, STEPS_AT_A_TIME, NUMBERS_AT_A_TIME // (batch_size * len(start))))
    batches = _batches(points, intercept, batch_size, np.random.default_rng(seed))
    parameters, velocity = start, np.zeros(len(start))
    while True:
        block = []
        for x, y in islice(batches, block_size):
            gradient = (x.dot(parameters) - y).dot(x) * (2 / len(y))
            velocity = momentum * velocity + gradient
            parameters = parameters - rate * velocity
            block.append(parameters)
        yield np.array(block).T


def _batches(
    points: Points, intercept: bool, batch_size: int, random: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Deal out every row once a pass, in a new order each time. The last batch may be short."""
    count = len(points.y)
    table = np.column_stack([points.x, np.full(count, float(intercept))])
    while True:
        order = random.permutation(count)
        x, y = table[order], points.y[order]
        for first in range(0, count, batch_size):
            yield x[first : first + batch_size], y[first : first + batch_size]
