"""Record a run block by block, until it stops."""

import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, Points

LARGEST_COST = 1e300  # a run ends here, before floats overflow
QUIET_SECONDS = 2.0  # a longer run shows its progress


def record(
    bowl: Bowl, start: Array, blocks: Iterator[Array], iterations: int, tolerance: float | None
) -> tuple[Array, bool]:
    """Return a column [slopes..., b, cost] for each step, and whether `tolerance` ended the run."""
    columns = np.empty((len(start) + 1, iterations + 1))
    columns[:, 0] = np.append(start, bowl.cost(start))
    if not columns[-1, 0] < LARGEST_COST:
        raise ValueError("The cost at the start is too large to compute. Start nearer to 0.")

    progress, done = _Progress(iterations), 0
    try:
        while done < iterations:
            block = next(blocks)[:, : iterations - done]
            end = done + block.shape[1]
            columns[:-1, done + 1 : end + 1] = block
            columns[-1, done + 1 : end + 1] = bowl.cost(block)
            if stop := _first_stop(columns[-1, done : end + 1], tolerance):
                steps, settled = stop
                return columns[:, : done + steps + 1].copy(), settled
            done = end
            progress.show(done)
    finally:
        progress.clear()
    return columns, False


def as_table(columns: Array, points: Points) -> pd.DataFrame:
    """Name the columns of a recorded run."""
    names = points.names or range(points.features)
    slopes = ["m"] if points.flat else [f"m_{name}" for name in names]
    steps = pd.RangeIndex(columns.shape[1], name="step")
    return pd.DataFrame(columns.T, index=steps, columns=[*slopes, "b", "cost"], copy=False)


def _first_stop(costs: Array, tolerance: float | None) -> tuple[int, bool] | None:
    """How many steps after ``costs[0]`` the run stops, and whether the cost settled there."""
    usable = costs < LARGEST_COST
    good = costs if usable.all() else costs[: usable.argmin()]
    if tolerance is not None:
        settled = np.abs(np.diff(good)) <= tolerance * np.maximum(good[:-1], good[1:])
        if settled.any():
            return int(settled.argmax()) + 1, True
    return (len(good) - 1, False) if len(good) < len(costs) else None


class _Progress:
    """A line of text that appears only when a run is long enough to wait for."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.due = time.monotonic() + QUIET_SECONDS
        self.line = ""

    def show(self, done: int) -> None:
        if time.monotonic() >= self.due:
            self.line = f"step {done:,} of {self.total:,}"
            print(f"\r{self.line}", end="", flush=True)
            self.due = time.monotonic() + 0.25

    def clear(self) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", flush=True)
