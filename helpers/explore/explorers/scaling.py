"""The same data in three forms, and the bowl that each one makes."""

from dataclasses import replace

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from helpers.explore.engine import controls, wording
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.parts.descent_view import DescentView, Trail
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Points
from helpers.plots.contours import drawable_bowl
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
        form: _view(replace(points, x=values), (f"{name_of(x, 'x')}, {form}", name_of(y, "y")))
        for form, values in forms.items()
    }

    def draw(form: str, share: float, iterations: int) -> Frame:
        view, bowl = views[form], views[form].bowl
        rate = float(f"{share * bowl.rate_limit:.12g}")
        trail = Trail.of(bowl, START, rate, iterations)
        end = trail.path[-1]
        words = [
            wording.state(iterations, float(f"{rate:.4g}"), end, float(bowl.cost(end))),
            wording.behaviour(bowl, START, rate, end),
            "Sharpest curvature ÷ gentlest: "
            + wording.number(bowl.curvatures[0] / bowl.curvatures[1], 3),
        ]
        return Frame(view.picture, view.marks(trail), words)

    choice = widgets.ToggleButtons(options=[(f"{form} x", form) for form in forms])
    share = controls.linear_slider("rate ÷ limit", 0.2, 0.01, 1.1)
    steps = controls.iterations_slider(10, MOST_STEPS)
    return Explorer(draw, {"form": choice, "share": share, "iterations": steps}, ALT)


def _view(points: Points, labels: tuple[str, str]) -> DescentView:
    return DescentView(points, labels, Bowl.of(points), START, MOST_STEPS, equal_scales=True)
