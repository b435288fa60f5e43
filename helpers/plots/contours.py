"""The bowl seen from above. Every contour of the MSE is an ellipse, and is drawn as one."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from helpers.maths.bowl import Bowl
from helpers.maths.exact import require_one_best_line
from helpers.maths.inputs import Array, Points, as_floats
from helpers.plots.scatter import one_feature, padded
from helpers.plots.style import (
    LANDMARK,
    MINIMUM_MARKER,
    NAME_OFFSET,
    NAME_SIZE,
    PATH,
    START_MARKER,
    label_axes,
)

LEVELS = 11
SHADE, CONTOUR = "#4a62780e", "#9aa7b3"  # each contour adds a coat of shade to all that it holds
LONGEST_RADIUS = 200  # in windows; a longer ellipse looks the same, and upsets renderers


def contour_map(
    x: ArrayLike, y: ArrayLike, path: ArrayLike | None = None, *, equal_scales: bool = False
) -> None:
    """Draw the cost over m and b as a contour map, darker where it is lower.

    Parameters
    ----------
    x, y : list, array or Series
        The data.
    path : list of (m, b), or a run's history, optional
        Steps to draw on the map.
    equal_scales : bool
        If True, a unit of m is as long as a unit of b, which shows the bowl's true shape.
    """
    bowl, ax = drawable_bowl(one_feature(x, y)), plt.gca()
    steps = as_path(path)
    start = steps[0] if len(steps) else np.zeros(2)
    if equal_scales:
        window = square_window(bowl, start)
    else:
        window = window_around(bowl, [start, 2 * bowl.minimum - start], 0.25)
    draw_map(ax, bowl, window, start)
    if equal_scales:
        ax.set_aspect("equal")
    draw_path(ax, steps, window)


def drawable_bowl(points: Points) -> Bowl:
    """The bowl of data that has one minimum to draw."""
    bowl = Bowl.of(points)
    require_one_best_line(points, bowl, least_independence=0)
    return bowl


def as_path(path: Any) -> Array:
    """One row (m, b) for each step."""
    if path is None:
        return np.empty((0, 2))
    if hasattr(path, "columns"):
        path = path[["m", "b"]] if "m" in path else path.drop(columns="cost", errors="ignore")
    steps = as_floats(path, "path")
    if steps.ndim != 2 or steps.shape[1] != 2:
        raise ValueError("path must be a list of (m, b) pairs, or the history of a run.")
    return steps


# A window is the part of the map in view: [[lowest m, highest m], [lowest b, highest b]].


def descent_window(bowl: Bowl, start: Array) -> Array:
    """A window on the start, the minimum, and the longest first step that still converges."""
    overshoot = start - bowl.rate_limit * bowl.gradient(start)
    return window_around(bowl, [start, bowl.minimum, overshoot], 0.16)


def square_window(bowl: Bowl, start: Array) -> Array:
    """A window centred on the minimum, as wide in m as in b."""
    radius = 1.45 * (np.linalg.norm(start - bowl.minimum) or 1.0)
    return bowl.minimum[:, np.newaxis] + [-radius, radius]


def window_around(bowl: Bowl, places: list[Array], margin: float) -> Array:
    # Where the places share an m or a b, show a stretch over which the cost visibly changes.
    height = max(float(bowl.excess(places[0])), 1e-6 * bowl.y_scale**2)
    reach = np.sqrt(height / np.diag(bowl.curvature))
    return np.array(
        [
            padded(values, margin)
            if np.ptp(values) > 1e-3 * far
            else padded([values[0] - far, values[0] + far], 0)
            for values, far in zip(np.transpose(places), reach, strict=True)
        ]
    )


def is_inside(steps: Array, window: Array) -> Any:
    return np.all((steps >= window[:, 0]) & (steps <= window[:, 1]), axis=-1)


def until_gone(steps: Array, window: Array) -> Array:
    """Cut a path soon after it leaves the window for good. Drawn whole, it paints a band."""
    inside = np.flatnonzero(is_inside(steps, window))
    kept = steps[: inside[-1] + 4] if len(inside) else steps[:12]
    return kept[np.logical_and.accumulate(np.isfinite(kept).all(axis=1))]


def draw_path(ax: Axes, steps: Array, window: Array) -> None:
    ax.plot(*until_gone(steps, window).T, ".-", color=PATH, linewidth=1.2)


def draw_map(ax: Axes, bowl: Bowl, window: Array, start: Array | None = None) -> None:
    """Draw the contours, and mark and name the minimum and any start."""
    for ellipse in _ellipses(bowl, window):
        ax.add_artist(PathPatch(ellipse, facecolor=SHADE, edgecolor=CONTOUR, lw=0.7))
    label_map(ax, window, start, [bowl.minimum])


def label_map(
    ax: Axes,
    window: Array,
    start: Array | None,
    minima: Sequence[Array],
    names: tuple[str, str] = ("m", "b"),
) -> None:
    """Name the axes, the start and the minima. The names point away from each other."""
    ax.set(xlim=window[0], ylim=window[1])
    label_axes(ax, *names)
    if len(ax.get_xticks()):
        ax.locator_params(nbins=4)
    sides = [1 if start is None or minimum[1] >= start[1] else -1 for minimum in minima]
    for minimum, side in zip(minima, sides, strict=True):
        _landmark(ax, window, "minimum", minimum, MINIMUM_MARKER, side)
    if start is not None:
        _landmark(ax, window, "start", start, START_MARKER, -sides[0] if sides else -1)


def _landmark(
    ax: Axes, window: Array, name: str, place: Array, marker: dict[str, Any], side: int
) -> None:
    if is_inside(place, window):
        ax.plot(*place, **marker, zorder=4)
        ax.annotate(
            name,
            (place[0], place[1]),
            (0, NAME_OFFSET * side),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=NAME_SIZE,
            in_layout=False,
            gid=LANDMARK,
        )


def _ellipses(bowl: Bowl, window: Array) -> list[Path]:
    """Contours whose heights above the minimum grow by equal factors, the largest first."""
    size = window[:, 1] - window[:, 0]
    _, steepness, directions = np.linalg.svd(bowl.rows * size, full_matrices=False)
    steepness = np.maximum(steepness, 1e-12 * steepness[0])
    corners = np.array([[m, b] for m in window[0] for b in window[1]])
    largest = np.sqrt(bowl.excess(corners.T).max())
    # The innermost contour is short beside the window, but wide enough to be seen.
    smallest = max(0.08 * steepness[1], 0.004 * steepness[0])
    ellipses = []
    for root_height in np.geomspace(largest, min(smallest, largest / 4), LEVELS):
        radii = np.minimum(root_height / steepness, LONGEST_RADIUS)
        stretch = size[:, np.newaxis] * directions.T * radii
        matrix = np.vstack([np.column_stack([stretch, bowl.minimum]), [0, 0, 1]])
        ellipses.append(Path.unit_circle().transformed(Affine2D(matrix)))
    return ellipses
