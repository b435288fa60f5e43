"""Descent on the cross-entropy: an S-curve among answers that are yes or no."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import limit_below, number, state
from helpers.explore.parts import panels
from helpers.explore.parts.start_sliders import MOVABLE, StartSliders
from helpers.maths.inputs import Array, as_positive
from helpers.maths.logistic import Logistic, sigmoid
from helpers.maths.walk import walk
from helpers.plots.any_cost_map import draw_terrain
from helpers.plots.contours import label_map
from helpers.plots.scatter import draw_points, one_feature, sweep_of
from helpers.plots.style import FAINT, LINE, MINIMUM, label_axes, name_of
from helpers.plurals import counted

MOST_STEPS, MOST_ROWS = 300, 2000
START = np.zeros(2)
ALT = (
    "Three views of one descent: an S-curve among points at heights 0 and 1, "
    "the path on a contour map of the cross-entropy, and the cost at each step."
)


def classifier(x: ArrayLike, y: ArrayLike, *, learning_rate: float = 0.3) -> Explorer:
    """Fit ``sigmoid(m * x + b)`` by descent. m and b are those of the standardised x.

    Click or drag on the map to move the start.

    Parameters
    ----------
    x : list, array or Series
        One feature, in its own units: at most 2,000 values.
    y : list, array or Series
        1 or True for yes, and 0 or False for no.
    learning_rate : float
        Where that slider begins.
    """
    points, opening = one_feature(x, y), as_positive(learning_rate, "learning_rate")
    xs = points.x[:, 0]
    if set(points.y) != {0, 1}:
        raise ValueError("y must be 1 for yes and 0 for no, with some of each and nothing else.")
    if np.ptp(xs) == 0:
        raise ValueError("Every x is the same, so x cannot tell yes from no. Choose another.")
    if len(xs) > MOST_ROWS:
        raise ValueError(f"This explorer is limited to {MOST_ROWS:,} rows. Give it a sample.")
    mean, spread = xs.mean(), xs.std()
    model = Logistic((xs - mean) / spread, points.y)
    best = model.minimum
    lowest = 0.0 if best is None else float(model.cost(best))
    sweep = sweep_of(xs, 0.05)

    def s_curve(w: Array) -> Array:
        return sigmoid(w[0] * (sweep - mean) / spread + w[1])

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["curve", "map", "cost"]])
        draw_points(axes["curve"], xs, points.y)
        axes["curve"].axhline(0.5, color=FAINT, linestyle=":", lw=1)
        if best is not None:
            axes["curve"].plot(sweep, s_curve(best), "--", color=MINIMUM, lw=1.5, label="best")
        axes["curve"].plot([], [], color=LINE, label="now")
        axes["curve"].set(xlim=sweep[[0, -1]], yticks=[0, 0.5, 1], title="The S-curve")
        label_axes(axes["curve"], name_of(x, "x"), "probability of yes")
        corner = (0, 0.9) if model.gradient(*START)[0] < 0 else (0, 0.45)
        axes["curve"].legend(
            loc="upper left", bbox_to_anchor=corner, handlelength=1.2, **panels.SMALL_LEGEND
        )
        _draw_map(axes["map"], model)
        panels.cost_axis(axes["cost"], 1e-4 if best is None else 1e-8, 30, best is not None)
        panels.step_axis(axes["cost"], MOST_STEPS)
        return axes

    picture = Picture(draw_backdrop)
    curve, bare_map, cost = picture.panels.values()

    @lru_cache(maxsize=1)
    def whole_run(start: tuple[float, float], rate: float, iterations: int) -> tuple[Array, Array]:
        path = walk(model.gradient, np.array(start), rate, iterations)
        return path, model.cost(path.T)

    def draw(
        rate: float, iterations: int, tick: int, start_across: float, start_up: float
    ) -> Frame:
        run = whole_run((start_across, start_up), rate, iterations)
        path, costs = (part[: controls.step_at(tick, iterations) + 1] for part in run)
        chart = bare_map.with_start(path[0])
        end, steps = path[-1].round(12), np.arange(len(path))
        marks = (
            curve.clipped(curve.line(sweep, s_curve(end), LINE, 2.5))
            + chart.clipped(panels.path_marks(chart, path, runs_away=False))
            + cost.clipped(panels.cost_marks(cost, steps, costs - lowest))
        )
        wrong = np.sum((end[0] * model.x + end[1] > 0) != model.y)
        sorting = f"It gets {wrong} of the {len(xs):,} answers wrong"
        if end[0]:
            boundary = number(mean - spread * end[1] / end[0])
            sorting += f", with the boundary at {name_of(x, 'x')} = {boundary}"
        words = [state(len(path) - 1, rate, end, costs[-1]), f"{sorting}."]
        return Frame(picture, marks, [*words, _verdict(model, rate, path[0], end, costs)])

    rate = controls.rate_slider(opening, [0.01, 200])
    steps = controls.iterations_slider(30, MOST_STEPS)
    start = StartSliders(bare_map, START)
    play = controls.play_button(steps, rate, *start.by_name.values())
    return Explorer(
        draw,
        {"rate": rate, "iterations": steps, "tick": play, **start.by_name},
        ALT,
        rows=[rate, controls.row(steps, play), start.side_by_side()],
        start=MOVABLE,
    )


def _draw_map(ax: Axes, model: Logistic) -> None:
    """The map holds the minimum or, where there is none, a long run."""
    minima = [] if model.minimum is None else [model.minimum]
    far = minima[0] if minima else walk(model.gradient, START, 3.0, MOST_STEPS)[-1]
    radius = 1.3 * max(np.abs(far).max(), 1.0)
    window = far[:, np.newaxis] + [-radius, radius]
    draw_terrain(ax, model.cost, window, detail=61)
    label_map(ax, window, None, minima)
    ax.set_title("The path on the cost map")


def _verdict(model: Logistic, rate: float, start: Array, end: Array, costs: Array) -> str:
    best = model.minimum
    if best is None:
        return "No minimum: the yeses and noes do not overlap, so the curve steepens for ever."
    limit = 2 / np.linalg.eigvalsh(model.curvature(best))[-1]
    if rate > limit and any(model.gradient(*start)):  # even if it is passing through the minimum
        return f"Bouncing: at a rate above {limit_below(rate, limit, 3)}, the run can never settle."
    if np.abs(end - best).max() <= 1e-3 * max(np.abs(best).max(), 1e-3):
        return "Arrived: the run is at the minimum."
    if rises := int(np.sum(np.diff(costs) > 1e-12)):
        return f"Overshooting: the cost has risen on {counted(rises, 'step')}. Not at the minimum."
    return "On the way: no step has gone uphill, but the run is not yet at the minimum."
