"""The panels that show a descent. For each, one function draws the backdrop and one the marks."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, NullLocator
from numpy.typing import ArrayLike

from helpers.explore.engine.picture import Panel
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, Points
from helpers.plots.contours import is_inside, until_gone
from helpers.plots.scatter import draw_points, padded
from helpers.plots.style import LINE, MINIMUM, PATH, label_axes

MOST_DOTS, MOST_POINTS = 60, 200
SMALL_LEGEND: dict[str, Any] = {"fontsize": 10, "borderpad": 0.2, "labelspacing": 0.2}
COST_ABOVE_START, COST_BELOW_START = 1e2, 1e-10  # how far the cost axis reaches


def line_backdrop(ax: Axes, points: Points, labels: tuple[str, str], *lines: Array) -> None:
    """The data with the first of `lines`, the best one, dashed. There is room for the others."""
    x = points.x[:, 0]
    ends = padded(x)
    if 0 <= x.min() <= np.ptp(x):  # with x = 0 in view, b can be read off
        ends[0] = min(ends[0], 0.0)
    draw_points(ax, x, points.y)
    ax.plot(ends, np.polyval(lines[0], ends), "--", color=MINIMUM, lw=1.5, label="best line")
    ax.plot([], [], color=LINE, label="line now")
    heights = [np.polyval(line, ends) for line in lines]
    ax.set(xlim=ends, ylim=padded([points.y.min(), points.y.max(), *np.ravel(heights)]))
    ax.set_title("The line")
    label_axes(ax, *labels)
    ax.locator_params(nbins=4)
    ax.legend(loc="upper left" if lines[0][0] >= 0 else "upper right", **SMALL_LEGEND)


def line_marks(panel: Panel, line: Array) -> str:
    heights = line[0] * panel.x_limits + line[1]
    low, high = panel.y_limits
    if heights.max() >= low and heights.min() <= high and np.ptp(heights) < 50 * (high - low):
        return panel.line(panel.x_limits, heights, LINE, 2.5)
    return panel.note("the line is off the chart")


def path_marks(panel: Panel, path: Array, runs_away: bool) -> str:
    """A path on the map. `path` has a row of two parameters for each step."""
    marks = path_line(panel, path, runs_away) + panel.landmarks
    if is_inside(path[-1], panel.window):
        return marks + panel.marker(path[-1, 0], path[-1, 1], PATH)
    return marks + panel.note("the path has left the map" if runs_away else "now off this map")


def path_line(
    panel: Panel, path: Array, runs_away: bool, colour: str = PATH, dashes: str = "none"
) -> str:
    """The line of a path, with a dot at each early step if the line is solid."""
    m, b = (until_gone(path, panel.window) if runs_away else path).T
    line = panel.line(m, b, colour, 1.4 if dashes == "none" else 2, dashes)
    return line + panel.dots(m[:MOST_DOTS], b[:MOST_DOTS], colour) if dashes == "none" else line


def spaced_out(panel: Panel, x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Which points of a long curve to draw: its ends, and others evenly along what is in view."""
    seen = np.clip(np.column_stack([x, y]), *panel.window.T)
    moves = np.diff(panel.place(*seen.T), axis=0)
    # A little for each step too, or the part that is out of view would be lost altogether.
    along = np.append(0, np.cumsum(np.minimum(np.hypot(*moves.T), 12) + 0.05))
    return np.unique(np.searchsorted(along, np.linspace(0, along[-1], MOST_POINTS)))


def step_axis(ax: Axes, most: int) -> None:
    """Steps on a logarithmic scale that has room for step 0."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set(xlim=(-0.2, 1.3 * most), xlabel="step (log scale)")
    powers = int(np.log10(most)) + 1
    ticks = [10**power for power in range(powers)][:: 1 if powers <= 4 else 2 if powers <= 5 else 3]
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(FixedLocator([10**power for power in range(powers)]))


def cost_backdrop(ax: Axes, bowl: Bowl, start: Array, depth: float = COST_BELOW_START) -> None:
    """The cost above its minimum, on a logarithmic scale."""
    first = float(bowl.excess(start)) or bowl.y_scale**2
    perfect_fit = bowl.cost(bowl.minimum) < 1e-3 * depth * first
    cost_axis(ax, depth * first, COST_ABOVE_START * first, above_lowest=not perfect_fit)


def cost_axis(ax: Axes, bottom: float, top: float, above_lowest: bool) -> None:
    """A logarithmic scale for any cost."""
    ax.set(yscale="log", ylim=(bottom, top), title="The cost")
    ax.set_ylabel("cost − lowest cost" if above_lowest else "cost")
    ax.locator_params(axis="y", numticks=5)
    ax.yaxis.set_major_formatter(lambda value, _: f"{value:g}")
    ax.yaxis.set_minor_locator(NullLocator())
    ax.grid(color="#e8e8e8")


def cost_marks(
    panel: Panel, steps: np.ndarray, excess: Array, colour: str = PATH, dashes: str = "none"
) -> str:
    """If the cost falls off the scale, its marker waits at the bottom edge."""
    bottom = panel.y_limits[0]
    curve = panel.line(steps, np.maximum(excess, bottom / 1000), colour, 2, dashes)
    return curve + panel.marker(steps[-1], np.maximum(excess[-1], bottom), colour)
