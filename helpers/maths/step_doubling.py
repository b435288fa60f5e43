"""Many full-batch steps at once.

On a bowl the gradient is a straight-line function of the parameters, so one step is

    state = state + change @ state

for a fixed matrix, ``change``. Two steps together have the same form, with the matrix
``2 * change + change @ change``. Doubling again gives 4 steps, then 8, and twenty
doublings give a million. These are the textbook loop's own steps: nothing here knows
where the minimum is.

The state is [slopes..., b, velocities..., 1], with velocities only under momentum.
Keeping the change apart from the identity saves the digits of very small steps.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array

LONGEST_LEAP = 8192


def every_step(bowl: Bowl, start: Array, rate: float, momentum: float) -> Iterator[Array]:
    """Yield the parameters after steps 1, 2, 3... without end, in blocks of columns."""
    change, state = _one_step(bowl, start, rate, momentum)
    known = state[:, np.newaxis]
    while True:
        following = known + change @ known
        yield following[: len(start)]
        if known.shape[1] < LONGEST_LEAP:
            known, change = np.hstack([known, following]), _doubled(change)
        else:
            known = following


def chosen_steps(
    bowl: Bowl, start: Array, rate: float, steps: NDArray[np.int64], momentum: float = 0.0
) -> Array:
    """The parameters after each of `steps`, as columns, skipping the steps between.

    Step 13 is a leap of 1, then of 4, then of 8: the binary digits of 13.
    """
    change, state = _one_step(bowl, start, rate, momentum)
    states = np.repeat(state[:, np.newaxis], len(steps), axis=1)
    for digit in range(int(steps.max()).bit_length()):
        np.add(states, change @ states, out=states, where=(steps & (1 << digit)) > 0)
        change = _doubled(change)
    return states[: len(start)]


def _one_step(bowl: Bowl, start: Array, rate: float, momentum: float) -> tuple[Array, Array]:
    """The matrix of one step, and the starting state."""
    size = len(start)
    gradient_at_zero = bowl.gradient(np.zeros(size))
    if momentum == 0:
        change = -rate * np.column_stack([bowl.curvature, gradient_at_zero])
        state = np.append(start, 1.0)
    else:
        velocity = np.column_stack([bowl.curvature, momentum * np.eye(size), gradient_at_zero])
        old_velocity = np.eye(size, 2 * size + 1, k=size)
        change = np.vstack([-rate * velocity, velocity - old_velocity])
        state = np.concatenate([start, np.zeros(size), [1.0]])
    return np.vstack([change, np.zeros(len(state))]), state


def _doubled(change: Array) -> Array:
    return 2 * change + change @ change
