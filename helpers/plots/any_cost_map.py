"""A contour map of any cost of two parameters, from its heights on a grid."""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.maths.checked_functions import cost_at
from helpers.maths.inputs import Array, as_finite
from helpers.plots.contours import CONTOUR, LEVELS, SHADE, as_path, draw_path, label_map


def cost_map(
    cost: Callable[[Array], Any],
    across: tuple[float, float],
    up: tuple[float, float],
    path: ArrayLike | None = None,
    *,
    minima: ArrayLike | None = None,
) -> None:
    """Draw any cost of two parameters as a contour map, darker where it is lower.

    Parameters
    ----------
    cost : function
        ``cost(w)`` takes an array of two parameters, and returns one number.
    across, up : (low, high)
        The values of ``w[0]`` and of ``w[1]`` to show.
    path : list of pairs, or a run's history, optional
        Steps to draw on the map.
    minima : list of pairs, optional
        Places to mark with a star.
    """
    window, steps, ax = as_finite([across, up], "across and up"), as_path(path), plt.gca()
    if window.shape != (2, 2) or np.any(window[:, 0] >= window[:, 1]):
        raise ValueError("across and up must each be a pair (low, high), such as (-2, 2).")
    stars = np.empty((0, 2)) if minima is None else np.atleast_2d(as_finite(minima, "minima"))
    if stars.shape[1:] != (2,):
        raise ValueError("minima must be a list of pairs, such as [(0, 1), (0, -1)].")
    draw_terrain(ax, lambda places: np.array([cost_at(cost, w) for w in places.T]), window)
    label_map(ax, window, steps[0] if len(steps) else None, list(stars), ("w[0]", "w[1]"))
    draw_path(ax, steps, window)


def draw_terrain(
    ax: Axes, costs: Callable[[Array], Array], window: Array, detail: int = 101
) -> None:
    """`costs` gives the cost of each column of an array. Where it is not finite, none is drawn."""
    across, up = (np.linspace(low, high, detail) for low, high in window)
    with np.errstate(all="ignore"):
        rows = [costs(np.array([across, np.full(detail, level)])) for level in up]
    heights = np.ma.masked_invalid(rows)
    if heights.count() == 0:
        raise ValueError("The cost is not a number anywhere on this map. Choose another part.")
    # Each contour holds a set share of the map, so that any cost shows its shape.
    shares = np.geomspace(0.004, 0.85, LEVELS)
    levels = np.unique(np.quantile(heights.compressed(), shares))
    levels = levels[(levels > heights.min()) & (levels < heights.max())]
    for level in levels:
        ax.contourf(across, up, heights, [heights.min(), level], colors=[SHADE])
    if len(levels):
        ax.contour(across, up, heights, levels, colors=CONTOUR, linewidths=0.7, linestyles="-")
