"""Fit a line by hand, with each residual drawn as a square."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.maths.inputs import as_number
from helpers.plots.contours import drawable_bowl
from helpers.plots.scatter import draw_points, one_feature, padded
from helpers.plots.style import LINE, MINIMUM, label_axes, name_of

MOST_SQUARES = 60
ALT = (
    "Points, a line, and a square on the gap between each point and the line. "
    "Beside them is one square of their mean area, which is the MSE."
)


def line(x: ArrayLike, y: ArrayLike, *, m: float = 0.0, b: float | None = None) -> Explorer:
    """Move m and b by hand, and watch the squared residuals grow and shrink.

    Parameters
    ----------
    x, y : list, array or Series
        The data, with one feature.
    m, b : float, optional
        Where the sliders begin. By default the line is flat, at the mean of y.
    """
    points = one_feature(x, y)
    bowl = drawable_bowl(points)
    xs, ys = points.x[:, 0], points.y
    least = float(bowl.cost(bowl.minimum))
    heights = padded(ys, 0.25)

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["line", "mean"]], width_ratios=[2.4, 1])
        draw_points(axes["line"], xs, ys)
        axes["line"].set(
            xlim=padded(xs) + [0, 0.25 * np.ptp(xs)], ylim=heights, title="Each residual, squared"
        )
        label_axes(axes["line"], name_of(x, "x"), name_of(y, "y"))
        axes["mean"].set(xlim=(-0.2, 1), ylim=heights, title="The mean square: the MSE")
        axes["mean"].fill([], [], color=LINE, alpha=0.4, label="your line")
        axes["mean"].fill([], [], color=MINIMUM, alpha=0.4, label="best line (the small one)")
        axes["mean"].legend(loc="lower right")
        axes["mean"].set_axis_off()
        return axes

    picture = Picture(draw_backdrop)
    data, mean = picture.panels["line"], picture.panels["mean"]
    some = slice(None, None, -(-len(xs) // MOST_SQUARES))
    floor = heights[0] + 0.3 * np.ptp(heights)

    def draw(m: float, b: float) -> Frame:
        cost = float(bowl.cost(np.array([m, b])))
        marks = data.clipped(
            data.squares(xs[some], ys[some], m * xs[some] + b, LINE),
            panels.line_marks(data, np.array([m, b])),
        ) + mean.clipped(
            mean.squares([0], [floor], [floor + np.sqrt(cost)], LINE),
            mean.squares([0], [floor], [floor + np.sqrt(least)], MINIMUM),
        )
        words = [f"m = {m + 0.0:,.15g}, b = {b + 0.0:,.15g}: MSE = {number(cost)}"]
        if least > 1e-12 * bowl.y_scale**2:
            words.append(f"That is {cost / least:,.2f} times the lowest possible MSE.")
        return Frame(picture, marks, words)

    # The best values lie off centre, so that the sliders do not give them away.
    best_m, best_b = bowl.minimum
    m_reach = bowl.y_scale / bowl.x_scales[0]
    b_reach = m_reach * abs(xs.mean()) + 2 * bowl.y_scale
    first_b = (
        round(ys.mean(), 2 - math.floor(math.log10(b_reach))) if b is None else as_number(b, "b")
    )
    sliders = {
        "m": controls.linear_slider("m", as_number(m, "m"), best_m - m_reach, best_m + m_reach / 2),
        "b": controls.linear_slider("b", first_b, best_b - b_reach / 2, best_b + b_reach),
    }
    return Explorer(draw, sliders, ALT)
