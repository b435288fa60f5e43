"""One parameter: W moves the line, the point on the cost curve and its tangent together."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.maths.bowl import Bowl
from helpers.maths.exact import require_one_best_line
from helpers.plots.scatter import draw_points, one_feature, padded
from helpers.plots.style import FAINT, INK, MINIMUM_MARKER, PATH, label_axes, name_of

ALT = (
    "On the left, the line W times x among the points. On the right, the cost for every W, "
    "a parabola, with a dot at the chosen W and a tangent that shows the slope there."
)


def slope(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Move W in the line ``W * x``, and watch the cost and its slope.

    Parameters
    ----------
    x, y : list, array or Series
        The data, with one feature.
    """
    points = one_feature(x, y)
    bowl = Bowl.of(points, intercept=False)
    require_one_best_line(points, bowl, least_independence=0)
    xs, best = points.x[:, 0], bowl.minimum[0]
    reach = np.hypot.reduce(bowl.targets) / bowl.x_scales[0] or 1.0
    sweep = np.linspace(best - 4 * reach, best + 4 * reach, 81)

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["line", "cost"]])
        draw_points(axes["line"], xs, points.y)
        tallest = 2.5 * reach * np.abs(xs).max()
        axes["line"].set(xlim=padded([0, xs.min(), xs.max()]), title="The line W × x")
        axes["line"].set_ylim(*padded(points.y.mean() + np.array([-tallest, tallest])))
        label_axes(axes["line"], name_of(x, "x"), name_of(y, "y"))
        axes["cost"].plot(sweep, bowl.cost(np.array([sweep, 0 * sweep])), color=FAINT)
        axes["cost"].plot(best, bowl.cost(bowl.minimum), **MINIMUM_MARKER, label="minimum")
        axes["cost"].plot([], [], "--", color=INK, label="tangent")
        axes["cost"].set(xlabel="W", ylabel="cost", title="The cost of every W")
        axes["cost"].margins(0.08)
        axes["cost"].legend(loc="upper center")
        return axes

    picture = Picture(draw_backdrop)
    data, chart = picture.panels["line"], picture.panels["cost"]

    def draw(W: float) -> Frame:
        line = np.array([W, 0.0])
        cost = _round_off(float(bowl.cost(line)), float(chart.y_limits[1]))
        rise = _round_off(float(bowl.gradient(line)[0]), float(chart.y_limits[1] / reach))
        along = np.array([-reach, reach])
        marks = data.clipped(panels.line_marks(data, line)) + chart.clipped(
            chart.line(W + along, cost + rise * along, INK, 2, "6 3"), chart.marker(W, cost, PATH)
        )
        if rise == 0:
            advice = "The slope is zero: this is the bottom."
        elif rise > 0:
            advice = "The slope is positive, so downhill is to the left: make W smaller."
        else:
            advice = "The slope is negative, so downhill is to the right: make W larger."
        state = f"W = {in_full(W)}: cost = {number(cost)}, slope = {number(rise)}"
        return Frame(picture, marks, [state, advice])

    slider = controls.linear_slider("W", float(f"{best + 3 * reach:.2g}"), sweep[0], sweep[-1])
    return Explorer(draw, {"W": slider}, ALT)


def _round_off(value: float, scale: float) -> float:
    """Zero in place of the rounding error that arithmetic leaves at the bottom."""
    return value if abs(value) > 1e-12 * scale else 0.0
