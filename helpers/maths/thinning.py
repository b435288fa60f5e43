"""Choose which steps of a long run to draw."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

EVERY_STEP_UP_TO = 60
LATER_PAIRS = 45
EVEN_PAIRS = 150


@lru_cache(maxsize=4)
def steps_to_draw(last: int, *, evenly: bool = False) -> NDArray[np.int64]:
    """Every early step, then pairs of steps, and then `last`.

    A pair keeps both sides of a zig-zag. The pairs grow rarer, to suit a logarithmic axis of
    steps, unless `evenly` is True.
    """
    if last <= EVERY_STEP_UP_TO:
        return np.arange(last + 1)
    if evenly:
        later = np.linspace(EVERY_STEP_UP_TO, last - 1, EVEN_PAIRS)
    else:
        later = np.geomspace(EVERY_STEP_UP_TO, last - 1, LATER_PAIRS)
    even = later.astype(np.int64) // 2 * 2
    return np.unique(np.concatenate([np.arange(EVERY_STEP_UP_TO), even, even + 1, [last]]))
