"""The same data in three forms, and the bowl that each one makes."""

from dataclasses import replace

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls, wording
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Picture
from helpers.explore.parts import panels
from helpers.explore.parts.descent_view import Trail
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Points
from helpers.plots.contours import draw_map, drawable_bowl, square_window
from helpers.plots.scatter import one_feature
from helpers.plots.style import name_of

MOST_STEPS = 10_000
START = np.zeros(2)
ALT = (
    "The line, the contour map and the cost of a descent, for x as it is, centred or "
    "standardised. The map goes from a long thin valley to an oval to a circle."
)


def scaling(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Compare descent on x as it is, centred, and standardised.

    Each form has its own limit, so the learning rate is set as a share of that limit.

    Parameters
    ----------
    x, y : list, array or Series
        The data, with one feature.
    """
    points = one_feature(x, y)
    drawable_bowl(points)
    centred = points.x - points.x.mean()
    forms = {"raw": points.x, "centred": centred, "standardised": centred / centred.std()}
    views = {
        form: _view(replace(points, x=values), (name_of(x, "x"), name_of(y, "y")), form)
        for form, values in forms.items()
    }

    def draw(form: str, share: float, iterations: int) -> Frame:
        bowl, picture = views[form]
        line, chart, cost = picture.panels.values()
        rate = float(f"{share * bowl.rate_limit:.12g}")
        trail = Trail.of(bowl, START, rate, iterations)
        end = trail.path[-1]
        marks = (
            line.clipped(panels.line_marks(line, end))
            + chart.clipped(panels.path_marks(chart, trail.path, trail.runs_away))
            + cost.clipped(panels.cost_marks(cost, trail.steps, trail.excess))
        )
        words = [
            wording.state(iterations, float(f"{rate:.4g}"), end, float(bowl.cost(end))),
            wording.behaviour(bowl, START, rate, end),
            "Sharpest curvature ÷ gentlest: "
            + wording.number(bowl.curvatures[0] / bowl.curvatures[1], 3),
        ]
        return Frame(picture, marks, words)

    choice = widgets.ToggleButtons(options=[(f"{form} x", form) for form in forms])
    share = controls.linear_slider("rate ÷ limit", 0.2, 0.01, 1.1)
    steps = controls.iterations_slider(10, MOST_STEPS)
    return Explorer(draw, {"form": choice, "share": share, "iterations": steps}, ALT)


def _view(points: Points, labels: tuple[str, str], form: str) -> tuple[Bowl, Picture]:
    bowl = Bowl.of(points)

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["line", "map", "cost"]])
        panels.line_backdrop(
            axes["line"], points, (f"{labels[0]}, {form}", labels[1]), bowl.minimum, START
        )
        draw_map(axes["map"], bowl, square_window(bowl, START), START)
        axes["map"].set(aspect="equal", title="The map, at equal scales")
        panels.cost_backdrop(axes["cost"], bowl, START)
        panels.step_axis(axes["cost"], MOST_STEPS)
        return axes

    return bowl, Picture(draw_backdrop)
