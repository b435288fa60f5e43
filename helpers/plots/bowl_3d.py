"""The bowl in three dimensions."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from helpers.plots.contours import as_path, drawable_bowl
from helpers.plots.scatter import one_feature
from helpers.plots.style import MINIMUM_MARKER, PATH, START_MARKER


def bowl(x: ArrayLike, y: ArrayLike, path: ArrayLike | None = None) -> None:
    """Draw the cost as a surface over m and b, in a new figure.

    Parameters
    ----------
    x, y : list, array or Series
        The data.
    path : list of (m, b), or a run's history, optional
        Steps to draw on the surface.
    """
    shape, steps = drawable_bowl(one_feature(x, y)), as_path(path)
    start = steps[0] if len(steps) else np.zeros(2)

    # Rings of equal cost, up to a rim a little above the start.
    rim = 1.08 * np.sqrt(shape.excess(start) or shape.y_scale**2)
    radius, angle = np.meshgrid(np.linspace(0, rim, 9), np.linspace(0, 2 * np.pi, 61))
    circles = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    _, steepness, directions = np.linalg.svd(shape.rows, full_matrices=False)
    m, b = np.moveaxis(shape.minimum + (circles / steepness) @ directions, -1, 0)
    least = shape.cost(shape.minimum)

    figure = plt.figure(figsize=(8, 3.8), layout="none")
    ax: Any = figure.add_axes((0, 0.1, 1, 0.82), projection="3d", computed_zorder=False)
    ax.plot_surface(m, b, least + radius**2, color="#b8c7d6", alpha=0.35, lw=0, shade=False)
    for ring in range(1, radius.shape[1]):
        height = least + radius[:, ring] ** 2
        ax.plot(m[:, ring], b[:, ring], height, color="#62758a", linewidth=0.7)
    ax.plot(*steps.T, shape.cost(steps.T), ".-", color=PATH, linewidth=1.2, zorder=3)
    ax.plot(*start, shape.cost(start), **START_MARKER, zorder=4, label="start")
    ax.plot(*shape.minimum, least, **MINIMUM_MARKER, zorder=4, label="minimum")
    ax.set(xlabel="m", ylabel="b", zlabel="cost")
    ax.locator_params(nbins=4)
    ax.set_zlim(0, None)
    ax.view_init(elev=24, azim=-66)
    ax.set_box_aspect((2, 1.6, 1.1), zoom=1.2)
    for artist in ax.get_children():  # the bowl is wider than the square that Matplotlib gives it
        artist.set(clip_on=False)
    ax.legend(loc="center right", bbox_to_anchor=(-0.25, 0.85))
